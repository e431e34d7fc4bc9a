// The seeded choice of sites.
import seedrandom from "seedrandom";
import type { Draw } from "../data/corruptor.js";

export interface SiteDraw extends Draw {
  /** The rows drawn, in the order that they came. */
  rows: Uint32Array;
}

/**
 * Draws `count` different sites from a sorted list, by a partial Fisher-Yates shuffle.
 * Stored seeds must keep drawing the same defects, so the use of the random stream here can never change.
 */
export function drawSites(seed: string, sites: Uint32Array, count: number): SiteDraw {
  const random = seedrandom(seed);
  const pool = sites.slice();
  const drawn = new Uint8Array((sites.at(-1) ?? 0) + 1);
  for (let next = 0; next < count; next++) {
    const pick = next + Math.floor(random() * (pool.length - next));
    const row = pool[pick] as number;
    pool[pick] = pool[next] as number;
    pool[next] = row;
    drawn[row] = 1;
  }
  return { rows: pool.subarray(0, count), random, isDrawn: (row) => drawn[row] === 1 };
}
