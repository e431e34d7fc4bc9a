// Leaves out the scalars, such as `$schema`, that stand beside the records of an object.
import type { Patch } from "../patch.js";
import type { Range } from "../text-file.js";
import { type Held, isContainer, type NewRecord, type RecordKeys, type Records } from "./syntax.js";
import type { Value } from "./value.js";

class RecordsBesideScalars implements Records {
  readonly rows: number;
  readonly keys: RecordKeys;

  /** `kept` are the rows of `all` that count. A scalar among them has no `$key`, so its key is never a site. */
  constructor(
    private readonly all: Records,
    keys: RecordKeys,
    private readonly kept: readonly number[],
  ) {
    this.rows = kept.length;
    this.keys = {
      at: (row) => {
        const key = keys.at(this.#among(row));
        return isContainer(this.at(row).node) ? key : { ...key, key: "" };
      },
      repeats: (row) => keys.repeats?.(this.#among(row)) ?? [],
      spelled: (row, key) => keys.spelled(this.#among(row), key),
    };
  }

  at(row: number): Held {
    return this.all.at(this.#among(row));
  }

  extent(row: number): Range | undefined {
    return this.all.extent(this.#among(row));
  }

  written(value: Value): string {
    return this.all.written(value);
  }

  swap(patch: Patch, row: number, other: number): void {
    this.all.swap(patch, this.#among(row), this.#among(other));
  }

  edit(patch: Patch, dropped: ReadonlySet<number>, added: readonly NewRecord[]): void {
    this.all.edit(
      patch,
      new Set([...dropped].map((row) => this.#among(row))),
      added.map((one) => (one.copyOf ? { ...one, copyOf: this.#among(one.copyOf) } : one)),
    );
  }

  #among(row: number): number {
    return this.kept[row - 1] as number;
  }
}

interface Readings {
  withoutScalars: Records;
  withScalars: Records;
}

/** Undefined unless these are the values of an object, and scalars stand among its lists or objects. */
export function readingsOf(all: Records): Readings | undefined {
  if (!all.keys) return undefined;
  const isRecord = (row: number): boolean => isContainer(all.at(row).node);
  if (all.samples?.every(isRecord)) return undefined;
  const rows = Array.from({ length: all.rows }, (_, at) => at + 1);
  const kept = rows.filter(isRecord);
  if (kept.length === 0 || kept.length === all.rows) return undefined;
  return {
    withoutScalars: new RecordsBesideScalars(all, all.keys, kept),
    withScalars: new RecordsBesideScalars(all, all.keys, rows),
  };
}
