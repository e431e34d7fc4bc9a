import type { Draw } from "../../src/plugin.js";
import { firstRow, once, perDraw, pick, rowsWhere } from "./rows.js";

interface Donors {
  /** Whether this row has a key, and another row a different one. */
  existFor(row: number): boolean;
  /** A row with a different key, at random. It is one that the instance did not draw, when there is one. */
  draw(row: number, draw: Draw): number;
}

type Pool = (key: string, draw: Draw) => number | undefined;

export function donorsOf(rows: number, hasKey: (row: number) => boolean, keyOf: (row: number) => string): Donors {
  const first = firstRow(rows, hasKey);
  const firstKey = first === undefined ? "" : keyOf(first);
  const varies = firstRow(rows, (row) => hasKey(row) && keyOf(row) !== firstKey) !== undefined;
  const everyone = once(() => poolOf(rowsWhere(rows, hasKey), keyOf));
  const undrawn = perDraw((draw) =>
    poolOf(
      rowsWhere(rows, (row) => !draw.isDrawn(row) && hasKey(row)),
      keyOf,
    ),
  );
  return {
    existFor: (row) => varies && hasKey(row),
    draw(row, draw) {
      const key = keyOf(row);
      for (let attempt = 0; attempt < 12; attempt++) {
        const donor = 1 + Math.floor(draw.random() * rows);
        if (!draw.isDrawn(donor) && hasKey(donor) && keyOf(donor) !== key) return donor;
      }
      return undrawn(draw)(key, draw) ?? (everyone()(key, draw) as number);
    },
  };
}

// Only one key can fill more than half of the pool, and a majority vote finds it. For any other, guessing soon works.
function poolOf(members: Uint32Array, keyOf: (row: number) => string): Pool {
  let [leader, lead] = ["", 0];
  for (const row of members) {
    const key = keyOf(row);
    if (lead === 0) leader = key;
    lead += key === leader ? 1 : -1;
  }
  const others = once(() => members.filter((row) => keyOf(row) !== leader));
  return (key, draw) => {
    const candidates = key === leader ? others() : members;
    while (candidates.length > 0) {
      const donor = pick(candidates, draw.random());
      if (keyOf(donor) !== key) return donor;
    }
    return undefined;
  };
}
