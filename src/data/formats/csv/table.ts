// A CSV file as a table.
import type { Reading } from "../../../config/corpus-schema.js";
import type { Change, FileEdit, Json } from "../../change.js";
import { isSmall } from "../../per-row.js";
import type { Capabilities, Place, Table, TextForm } from "../../table.js";
import { editsOf } from "../editor.js";
import { checkRow } from "../faults.js";
import { distinct, indexOfField } from "../headers.js";
import type { TextFile } from "../text-file.js";
import type { Neighbours } from "../values.js";
import { CsvColumn } from "./column.js";
import { Decimals } from "./decimals.js";
import { CsvEditor } from "./editor.js";
import { Sheet } from "./sheet.js";

export class CsvTable implements Table {
  readonly format = "csv";
  readonly capabilities: Capabilities = {
    types: "none",
    absentKeys: false,
    nesting: false,
    lines: true,
    brackets: false,
    costlyEdits: false,
  };
  readonly documents = false;
  readonly name: string;
  readonly files: readonly string[];
  readonly rows: number;
  readonly form: TextForm;
  readonly reading: Reading;
  readonly sheet: Sheet;
  readonly #fields: readonly string[];
  readonly #decimals: Decimals;
  readonly #columns = new Map<string, CsvColumn>();

  constructor(
    file: TextFile,
    usualDelimiter: string,
    readonly neighbours: Neighbours,
  ) {
    this.name = file.name;
    this.files = [file.name];
    this.sheet = new Sheet(file, usualDelimiter);
    this.rows = this.sheet.records.length;
    const { delimiter, quote, escape: escaper } = this.sheet.scanner;
    this.form = { ...file.form, delimiter, quote, ...(escaper && { escape: escaper }) };
    const { header } = this.sheet;
    const headerRow = header ? file.lineOf(header.start) : 0;
    this.reading = { ...file.reading, delimiter, encoding: file.encoding, headerRow };
    this.#fields = distinct(this.sheet.names);
    this.#decimals = new Decimals(this.sheet);
  }

  fields(): readonly string[] {
    return this.#fields;
  }

  column(field: string): CsvColumn {
    const known = this.#columns.get(field);
    if (known) return known;
    const index = indexOfField(this.name, this.sheet.names, field);
    const remembers = isSmall(this.rows, this.#fields.length);
    const column = new CsvColumn(field, index, this, this.sheet, this.#decimals, remembers);
    this.#columns.set(field, column);
    return column;
  }

  columnAt(index: number): CsvColumn {
    const field = this.sheet.names[index] ?? "";
    return new CsvColumn(field, index, this, this.sheet, this.#decimals);
  }

  record(row: number): Json {
    checkRow(this, row);
    const cells = this.sheet.scanner.cellsOf(this.sheet.records.at(row));
    const fields = this.fields().slice(0, cells.length);
    return Object.fromEntries(
      fields.map((field, index) => [field, this.sheet.textAt(cells.at(index + 1))]),
    );
  }

  place(row: number): Place {
    return { file: this.name, row };
  }

  span(row: number, field?: string): ReturnType<Table["span"]> {
    checkRow(this, row);
    const range = field === undefined ? this.sheet.records.at(row) : this.column(field).cell(row);
    return range && this.sheet.file.span(range);
  }

  edits(changes: Iterable<Change>): FileEdit[] {
    return editsOf(this, new CsvEditor(this), changes);
  }
}
