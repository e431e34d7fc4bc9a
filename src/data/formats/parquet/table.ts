// A Parquet file as a table.
import type { Change, FileEdit, Json } from "../../change.js";
import type { Capabilities, Place, Table } from "../../table.js";
import { editsOf } from "../editor.js";
import { checkRow, UnknownField } from "../faults.js";
import { toJson, type Value } from "../tree/value.js";
import type { Neighbours } from "../values.js";
import { ParquetColumn } from "./column.js";
import { type Parquet, ParquetEditor } from "./editor.js";
import { ParquetFile } from "./file.js";
import { leafPaths, resolve } from "./schema.js";

export class ParquetTable implements Parquet {
  readonly format = "parquet";
  readonly capabilities: Capabilities = {
    types: "column",
    absentKeys: false,
    nesting: true,
    lines: false,
    brackets: false,
    costlyEdits: true,
  };
  readonly documents = false;
  readonly files: readonly string[];
  readonly rows: number;
  readonly file: ParquetFile;
  readonly #fields: readonly string[];
  readonly #columns = new Map<string, ParquetColumn>();

  constructor(
    readonly name: string,
    shownAs: string,
    bytes: Buffer,
    readonly neighbours: Neighbours,
  ) {
    this.file = new ParquetFile(name, shownAs, bytes);
    this.files = [name];
    this.rows = this.file.rows;
    this.#fields = leafPaths(this.file.fields);
  }

  fields(): readonly string[] {
    return this.#fields;
  }

  column(field: string): ParquetColumn {
    const known = this.#columns.get(field);
    if (known) return known;
    const found = resolve((key) => this.file.fields.get(key), field);
    if (!found) throw new UnknownField(this.name, field, this.#fields);
    const column = new ParquetColumn(field, found.keys, found.shape, this);
    this.#columns.set(field, column);
    return column;
  }

  recordValue(row: number): Value {
    checkRow(this, row);
    const entries = new Map(
      Array.from(this.file.fields, ([name, field]) => [name, this.file.value(field, row)]),
    );
    return { type: "object", entries };
  }

  record(row: number): Json {
    return toJson(this.recordValue(row));
  }

  place(row: number): Place {
    return { file: this.name, row };
  }

  span(): ReturnType<Table["span"]> {
    return undefined;
  }

  edits(changes: Iterable<Change>): FileEdit[] {
    return editsOf(this, new ParquetEditor(this), changes);
  }
}
