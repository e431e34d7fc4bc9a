// One sheet of a workbook as a table.
import type { Reading } from "../../../config/corpus-schema.js";
import type { Change, FileEdit, Json } from "../../change.js";
import type { Capabilities, Place, Table } from "../../table.js";
import { editsOf } from "../editor.js";
import { distinct, indexOfField } from "../headers.js";
import type { SourceFile } from "../reader.js";
import { toJson } from "../tree/value.js";
import type { Neighbours } from "../values.js";
import { valueIn } from "./cells.js";
import { XlsxColumn } from "./column.js";
import { XlsxEditor } from "./editor.js";
import { gridOf, type Layout, layoutOf } from "./layout.js";
import { Workbook } from "./workbook.js";

export class XlsxTable implements Table {
  readonly format = "xlsx";
  readonly capabilities: Capabilities = {
    types: "cell",
    absentKeys: false,
    nesting: false,
    lines: false,
    brackets: false,
    costlyEdits: true,
  };
  readonly documents = false;
  readonly name: string;
  readonly files: readonly string[];
  readonly bytes: Buffer;
  readonly rows: number;
  readonly layout: Layout;
  readonly reading: Reading;
  readonly #fields: readonly string[];
  readonly #columns = new Map<string, XlsxColumn>();

  constructor(
    { name, shownAs, bytes, reading }: SourceFile,
    readonly neighbours: Neighbours,
  ) {
    this.name = name;
    this.files = [name];
    this.bytes = bytes;
    this.layout = layoutOf(gridOf(new Workbook(shownAs, bytes), reading.sheet), reading);
    const { grid, header, names, records } = this.layout;
    this.rows = records.length;
    this.#fields = distinct(names);
    this.reading = {
      footerRows: 0,
      ...reading,
      sheet: grid.entry.name,
      headerRow: header?.number ?? 0,
    };
  }

  fields(): readonly string[] {
    return this.#fields;
  }

  column(field: string): XlsxColumn {
    const { left, names } = this.layout;
    const column =
      this.#columns.get(field) ??
      new XlsxColumn(field, left + indexOfField(this.name, names, field), this);
    this.#columns.set(field, column);
    return column;
  }

  record(row: number): Json {
    const { book } = this.layout.grid;
    return Object.fromEntries(
      this.#fields.map((field) => [field, toJson(valueIn(this.column(field).cell(row), book))]),
    );
  }

  place(row: number): Place {
    return { file: this.name, row };
  }

  span(): undefined {
    return undefined;
  }

  edits(changes: Iterable<Change>): FileEdit[] {
    return editsOf(this, new XlsxEditor(this), changes);
  }
}
