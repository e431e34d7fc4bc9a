import type { Change, FileEdit, Json } from "../../change.js";
import type { FormatName, Place, Table, TextForm } from "../../table.js";
import { checkRow, unknownField } from "../faults.js";
import { Patch } from "../patch.js";
import type { TextFile } from "../text-file.js";
import type { Neighbours } from "../values.js";
import { TreeColumn } from "./column.js";
import { type Tree, treeEdits } from "./edits.js";
import { addLeaves, follow } from "./paths.js";
import type { Records } from "./syntax.js";
import { toJson, type Value } from "./value.js";

/** Records that nest: JSON, JSON Lines, YAML and front matter. */
export class TreeTable implements Tree {
  readonly files: readonly string[];
  readonly rows: number;
  readonly documents: boolean;
  readonly form: TextForm;
  readonly #texts: Map<string, TextFile>;
  readonly #columns = new Map<string, TreeColumn>();
  #fields: string[] | undefined;

  constructor(
    readonly name: string,
    readonly format: FormatName,
    texts: readonly TextFile[],
    readonly records: Records,
    readonly neighbours: Neighbours,
  ) {
    this.#texts = new Map(texts.map((text) => [text.name, text]));
    this.files = [...this.#texts.keys()];
    this.rows = records.rows;
    this.documents = records.place !== undefined;
    this.form = (texts[0] as TextFile).form;
  }

  fields(): readonly string[] {
    if (this.#fields) return this.#fields;
    const leaves = new Set<string>();
    for (const row of this.#sampleRows()) addLeaves(this.records.at(row), leaves);
    // An object that is null or empty in some records is still no leaf.
    const parents = new Set([...leaves].flatMap((leaf) => this.#parentsOf(leaf, leaves)));
    this.#fields = [...leaves].filter((leaf) => !parents.has(leaf));
    return this.#fields;
  }

  column(field: string): TreeColumn {
    const column = this.#columns.get(field) ?? new TreeColumn(field, this.#keysOf(field), this);
    this.#columns.set(field, column);
    return column;
  }

  recordValue(row: number): Value {
    checkRow(this, row);
    const { syntax, node } = this.records.at(row);
    return syntax.value(node);
  }

  record(row: number): Json {
    return toJson(this.recordValue(row));
  }

  place(row: number): Place {
    return this.records.place?.(row) ?? { file: this.name, row };
  }

  span(row: number, field?: string): ReturnType<Table["span"]> {
    checkRow(this, row);
    const { syntax, node } = this.records.at(row);
    const range = field === undefined ? node : this.column(field).find(row)?.node;
    return range && syntax.file.span(range);
  }

  edits(changes: Iterable<Change>): FileEdit[] {
    return treeEdits(this, changes);
  }

  newPatch(): Patch {
    return new Patch(this, (file) => this.#texts.get(file)?.bytes);
  }

  #sampleRows(): Iterable<number> {
    return this.records.samples ?? Array.from({ length: this.rows }, (_, index) => index + 1);
  }

  #parentsOf(leaf: string, leaves: ReadonlySet<string>): string[] {
    const prefixes = [...leaf.matchAll(/\./g)].map(({ index }) => leaf.slice(0, index));
    if (!prefixes.some((prefix) => leaves.has(prefix))) return [];
    const { keys } = this.column(leaf);
    return keys.slice(1).map((_, index) => keys.slice(0, index + 1).join("."));
  }

  #keysOf(field: string): string[] {
    for (let row = 1; row <= this.rows; row++) {
      const { syntax, node } = this.records.at(row);
      const found = follow(syntax, node, field);
      if (found) return found.keys;
    }
    if (this.rows === 0) return [field];
    throw unknownField(this.name, field, this.fields());
  }
}
