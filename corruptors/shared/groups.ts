// Groups records by a key, in little memory.
import { ValueSet } from "./value-set.js";

/** The records that share each key, as two numbers a row. */
interface Groups {
  /** The first row with this row's key; 0 for a row with no key. */
  first(row: number): number;
  /** The next row with this row's key; 0 after the last. */
  next(row: number): number;
  members(row: number): number[];
}

export function groupsOf(
  rows: number,
  hasKey: (row: number) => boolean,
  keyOf: (row: number) => string,
): Groups {
  const keys = new ValueSet(rows, String);
  const latest = new Uint32Array(keys.slots);
  const firsts = new Uint32Array(rows + 1);
  const nexts = new Uint32Array(rows + 1);
  const first = (row: number) => firsts[row] as number;
  const next = (row: number) => nexts[row] as number;
  for (let row = 1; row <= rows; row++) {
    if (!hasKey(row)) continue;
    const slot = keys.add(keyOf(row));
    const earlier = latest[slot] as number;
    if (earlier) nexts[earlier] = row;
    firsts[row] = first(earlier) || row;
    latest[slot] = row;
  }
  return {
    first,
    next,
    members(row) {
      const members = [];
      for (let member = first(row); member; member = next(member)) members.push(member);
      return members;
    },
  };
}
