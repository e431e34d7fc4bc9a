import { SettingError } from "../../../base/errors.js";
import { visible } from "../../../base/text.js";
import type { Change, FileEdit, Json } from "../../change.js";
import type { Place, Table, TextForm } from "../../table.js";
import { checkRow, unknownField } from "../faults.js";
import type { TextFile } from "../text-file.js";
import type { Neighbours } from "../values.js";
import { CsvColumn } from "./column.js";
import { Decimals } from "./decimals.js";
import { csvEdits } from "./edits.js";
import { Sheet } from "./sheet.js";

/** Columns that share a name get their place as well, so that each can still be named. */
function distinct(names: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return names.map((name, index) => (counts.get(name) === 1 ? name : `${name}#${index + 1}`));
}

export class CsvTable implements Table {
  readonly format = "csv";
  readonly documents = false;
  readonly name: string;
  readonly files: readonly string[];
  readonly rows: number;
  readonly form: TextForm;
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
    const { delimiter, quote } = this.sheet.scanner;
    this.form = { ...file.form, delimiter, quote };
    this.#fields = distinct(this.sheet.names);
    this.#decimals = new Decimals(this.sheet);
  }

  fields(): readonly string[] {
    return this.#fields;
  }

  column(field: string): CsvColumn {
    const column = this.#columns.get(field) ?? this.columnAt(this.#indexOf(field), field);
    this.#columns.set(field, column);
    return column;
  }

  columnAt(index: number, field = this.sheet.names[index] ?? ""): CsvColumn {
    return new CsvColumn(field, index, this, this.sheet, this.#decimals);
  }

  record(row: number): Json {
    checkRow(this, row);
    const cells = this.sheet.scanner.cellsOf(this.sheet.records.at(row));
    const fields = this.fields().slice(0, cells.length);
    return Object.fromEntries(fields.map((field, index) => [field, this.sheet.textAt(cells.at(index + 1))]));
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
    return csvEdits(this, changes);
  }

  #indexOf(field: string): number {
    const fields = this.fields();
    if (fields.includes(field)) return fields.indexOf(field);
    const bare = (name: string): string => name.trim().normalize();
    const alike = fields.filter((_, index) => bare(this.sheet.names[index] as string) === bare(field));
    if (alike.length === 1) return fields.indexOf(alike[0] as string);
    if (alike.length === 0) throw unknownField(this.name, field, fields);
    const choices = alike.map((name) => `"${name}"`).join(" or ");
    throw new SettingError(
      ["field"],
      visible(`${this.name} has ${alike.length} columns named "${field}". Write ${choices}.`),
    );
  }
}
