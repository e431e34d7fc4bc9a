// Nested text as a table.
import type { Change, FileEdit, Json } from "../../change.js";
import { keyField } from "../../items/pattern.js";
import { isSmall } from "../../per-row.js";
import type { Capabilities, Place, Table, TextForm } from "../../table.js";
import { editsOf } from "../editor.js";
import { checkRow, UnknownField } from "../faults.js";
import { Patch } from "../patch.js";
import type { TextFile } from "../text-file.js";
import type { Neighbours } from "../values.js";
import { TreeColumn } from "./column.js";
import { type Tree, TreeEditor } from "./editor.js";
import { KeyColumn } from "./key-column.js";
import { addLeaves, follow } from "./paths.js";
import type { Records } from "./syntax.js";
import { toJson, type Value } from "./value.js";

/** What sets one format of nested text apart from the others. */
export interface TreeFormat extends Pick<Capabilities, "lines" | "brackets" | "lacksNull"> {
  name: Table["format"];
  /** It finds a cell by reading the whole record, and its nodes are plain places in the file. */
  remembersCells?: boolean;
}

/** In bytes, since counting a table's fields would mean reading it through. */
const largestRemembered = 1 << 20;

/** Records that nest: JSON, JSON Lines, YAML, TOML and front matter. */
export class TreeTable implements Tree {
  readonly format: Table["format"];
  readonly capabilities: Capabilities;
  readonly files: readonly string[];
  readonly rows: number;
  readonly documents: boolean;
  readonly form: TextForm;
  readonly keyed: boolean;
  withScalars?: () => Table;
  readonly #texts: Map<string, TextFile>;
  readonly #columns = new Map<string, TreeColumn>();
  readonly #remembers: boolean;
  #fields: string[] | undefined;

  constructor(
    readonly name: string,
    format: TreeFormat,
    texts: readonly TextFile[],
    readonly records: Records,
    readonly neighbours: Neighbours,
  ) {
    this.#texts = new Map(texts.map((text) => [text.name, text]));
    this.files = [...this.#texts.keys()];
    this.rows = records.rows;
    this.documents = records.place !== undefined;
    this.keyed = records.keys !== undefined;
    this.format = format.name;
    this.capabilities = {
      types: "cell",
      absentKeys: true,
      nesting: true,
      lines: format.lines && !this.documents,
      brackets: format.brackets,
      costlyEdits: false,
      ...(format.lacksNull && { lacksNull: true }),
    };
    const size = texts.reduce((sum, { bytes }) => sum + bytes.length, 0);
    this.#remembers =
      format.remembersCells === true && size <= largestRemembered && isSmall(this.rows, 1);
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

  column(field: string, row?: number): TreeColumn {
    const column = this.#columns.get(field) ?? this.#open(field, row);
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
    return editsOf(this, new TreeEditor(this), changes);
  }

  newPatch(): Patch {
    return new Patch(this, (file) => this.#texts.get(file)?.bytes);
  }

  #open(field: string, row: number | undefined): TreeColumn {
    const { keys } = this.records;
    // A field that is really named $key wins.
    if (field === keyField && keys && !this.fields().includes(field))
      return new KeyColumn(this, keys);
    if (row === undefined) return new TreeColumn(field, this.#keysOf(field), this, this.#remembers);
    checkRow(this, row);
    const { syntax, node } = this.records.at(row);
    return new TreeColumn(field, follow(syntax, node, field)?.keys ?? field.split("."), this);
  }

  #sampleRows(): Iterable<number> {
    return this.records.samples ?? Array.from({ length: this.rows }, (_, index) => index + 1);
  }

  #parentsOf(leaf: string, leaves: ReadonlySet<string>): string[] {
    const prefixes = [...leaf.matchAll(/\./g)].map(({ index }) => leaf.slice(0, index));
    if (!prefixes.some((prefix) => leaves.has(prefix))) return [];
    const keys = this.#findKeys(leaf);
    // It lies under a key that its record has twice, and the last one wins.
    if (!keys) return [leaf];
    return keys.slice(1).map((_, index) => keys.slice(0, index + 1).join("."));
  }

  #findKeys(field: string): string[] | undefined {
    for (let row = 1; row <= this.rows; row++) {
      const { syntax, node } = this.records.at(row);
      const found = follow(syntax, node, field);
      if (found) return found.keys;
    }
    return undefined;
  }

  #keysOf(field: string): string[] {
    const keys = this.rows === 0 ? [field] : this.#findKeys(field);
    if (keys) return keys;
    throw new UnknownField(this.name, field, this.fields());
  }
}
