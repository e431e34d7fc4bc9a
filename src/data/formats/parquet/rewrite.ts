// Gathers changes to Parquet records, and turns them into splices.
import type { Splice } from "../../change.js";
import { unsupported } from "../faults.js";
import type { Value } from "../tree/value.js";
import { editChunk, type NewRows } from "./chunk-edit.js";
import { Misfit, type Slot, shred } from "./dremel.js";
import type { Group, ParquetFile } from "./file.js";
import { cutOf, withFooter } from "./footer.js";
import { CHUNK, GROUP } from "./ids.js";
import type { Leaf, Shape } from "./schema.js";
import { withOptional } from "./schema-edit.js";
import { type Struct, types } from "./thrift.js";

function same(a: readonly Slot[], b: readonly Slot[]): boolean {
  const alike = (slot: Slot, other?: Slot): boolean =>
    slot.repetition === other?.repetition &&
    slot.definition === other.definition &&
    (!slot.bytes || slot.bytes.equals(other.bytes as Buffer));
  return a.length === b.length && a.every((slot, index) => alike(slot, b[index]));
}

function entryOf<K, V>(map: Map<K, V>, key: K, create: () => V): V {
  const entry = map.get(key) ?? create();
  map.set(key, entry);
  return entry;
}

/** Changes to the records of a Parquet file. Pages that none of them touches keep their bytes. */
export class Rewrite {
  readonly #changed = new Map<Group, Map<Leaf, NewRows>>();
  readonly #dropped = new Map<Group, number[]>();
  readonly #added = new Map<Leaf, Slot[]>();
  /** Required fields that were given a null. */
  readonly #madeOptional = new Set<Shape>();
  #addedRows = 0;

  constructor(private readonly file: ParquetFile) {}

  get isEmpty(): boolean {
    return this.#changed.size + this.#dropped.size + this.#addedRows === 0;
  }

  set(field: Shape, row: number, value: Value): void {
    const group = this.file.groupOf(row);
    const at = row - 1 - group.first;
    for (const [leaf, slots] of this.#shred(field, value)) {
      if (same(slots, this.file.chunk(group, leaf).slotsOf(at))) continue;
      const leaves = entryOf(this.#changed, group, () => new Map<Leaf, NewRows>());
      entryOf(leaves, leaf, (): NewRows => new Map()).set(at, slots);
    }
  }

  drop(row: number): void {
    const group = this.file.groupOf(row);
    entryOf(this.#dropped, group, (): number[] => []).push(row - 1 - group.first);
  }

  append(valueIn: (name: string) => Value): void {
    const { file } = this;
    if (file.rows === 0)
      throw unsupported(file.name, "it has no row group that a record could join");
    this.#addedRows++;
    for (const [name, field] of file.fields) {
      try {
        for (const [leaf, slots] of this.#shred(field, valueIn(name))) {
          const added = entryOf(this.#added, leaf, (): Slot[] => []);
          for (const slot of slots) added.push(slot);
        }
      } catch (error) {
        throw error instanceof Misfit
          ? unsupported(file.name, `the Parquet column "${name}" ${error.message}`, {
              cause: error,
            })
          : error;
      }
    }
  }

  splices(): Splice[] {
    if (this.isEmpty) return [];
    const splices: Splice[] = [];
    const groups = this.file.groups.flatMap((group) => this.#edited(group, splices) ?? []);
    return withFooter(this.file, withOptional(this.file, this.#madeOptional), groups, splices);
  }

  #shred(field: Shape, value: Value): Map<Leaf, Slot[]> {
    const slots = shred(field, value);
    if (value.type === "null" && field.level === 0) this.#madeOptional.add(field);
    return slots;
  }

  #edited(group: Group, splices: Splice[]): Struct | undefined {
    const { file } = this;
    const changed = this.#changed.get(group);
    const dropped = this.#dropped.get(group) ?? [];
    const added = group === file.groups.at(-1) ? this.#addedRows : 0;
    const optional = new Set([...this.#madeOptional].flatMap(({ leaves }) => leaves));
    if (!changed && dropped.length + added + optional.size === 0) return group.struct;
    const rows = group.rows - dropped.length + added;
    if (rows === 0) {
      splices.push(...group.metas.map(cutOf));
      return undefined;
    }
    const chunks = [...group.struct.list(GROUP.columns)];
    for (const leaf of [...file.fields.values()].flatMap(({ leaves }) => leaves)) {
      const newRows: NewRows = new Map(changed?.get(leaf));
      for (const row of dropped) newRows.set(row, []);
      if (newRows.size + added === 0 && !optional.has(leaf)) continue;
      const tail = added > 0 ? (this.#added.get(leaf) ?? []) : [];
      const edit = editChunk(
        file.chunk(group, leaf),
        group.metas[leaf.index] as Struct,
        newRows,
        tail,
        optional.has(leaf),
      );
      splices.push(...edit.splices);
      chunks[leaf.index] = (chunks[leaf.index] as Struct).with(CHUNK.meta, types.struct, edit.meta);
    }
    return group.struct
      .without(GROUP.sorting)
      .withList(GROUP.columns, chunks)
      .with(GROUP.rows, types.i64, rows);
  }
}
