// Draws the record that lends its value to a defect.
import type { Draw, Target } from "../../src/plugin.js";
import { groupsOf } from "./groups.js";
import { firstRow, once, oncePer, pick, rowsWhere, within } from "./rows.js";

interface Donors {
  /** Whether this row has a key, and another row a different one. */
  existFor(row: number): boolean;
  /** A row with a different key, at random. It is one that the instance did not draw, when there is one. */
  draw(row: number, draw: Draw): number;
}

type Pool = (key: string, draw: Draw) => number | undefined;

/** With `where`, donors come from within it: a check of those records does not see a clash with any other. */
export function donorsOf(
  rows: number,
  hasKey: (row: number) => boolean,
  keyOf: (row: number) => string,
  where?: Target["where"],
): Donors {
  const anywhere = donorsAmong(rows, hasKey, keyOf);
  if (!where) return anywhere;
  const isInside = within(where, hasKey);
  const inside = donorsAmong(rows, isInside, keyOf);
  const twinOf = once(() => {
    const groups = groupsOf(rows, hasKey, keyOf);
    const twins = new Uint32Array(rows + 1);
    for (const row of rowsWhere(rows, isInside)) twins[groups.first(row)] ||= row;
    return (row: number) => twins[groups.first(row)] as number;
  });
  const redraws = oncePer((draw: Draw) => new SideDraw(draw));
  return {
    existFor: inside.existFor,
    // A seed must keep its right defects. So the whole table is asked first, as the instance's stream
    // expects, and a donor from outside is replaced without taking more from that stream.
    draw(row, draw) {
      const donor = anywhere.draw(row, draw);
      if (isInside(donor)) return donor;
      const twin = twinOf()(donor);
      if (twin && !draw.isDrawn(twin)) return twin;
      return inside.draw(row, redraws(draw).stirredBy(row, donor));
    },
  };
}

/** An instance with a second stream, which follows from what its own has drawn. */
class SideDraw implements Draw {
  #state = 0;

  constructor(private readonly draw: Draw) {}

  stirredBy(row: number, donor: number): this {
    this.#state = Math.imul(this.#state ^ row, 0x01000193) ^ donor;
    return this;
  }

  isDrawn(row: number): boolean {
    return this.draw.isDrawn(row);
  }

  /** A counter, mixed as MurmurHash3 ends. */
  random(): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }
}

function donorsAmong(
  rows: number,
  hasKey: (row: number) => boolean,
  keyOf: (row: number) => string,
): Donors {
  const first = firstRow(rows, hasKey);
  const firstKey = first === undefined ? "" : keyOf(first);
  const varies = firstRow(rows, (row) => hasKey(row) && keyOf(row) !== firstKey) !== undefined;
  const everyone = once(() => poolOf(rowsWhere(rows, hasKey), keyOf));
  const undrawn = oncePer((draw: Draw) =>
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
  let leader = "";
  let lead = 0;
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
