import type { Tally } from "./schema.js";

const z = 1.959963984540054;

/** The 95% Wilson score interval. Its ends are exactly 0 and 1 where the formula gives those but for rounding. */
export function wilson({ hits, replayed }: Tally): [number, number] {
  const centre = hits + (z * z) / 2;
  const spread = z * Math.sqrt((hits * (replayed - hits)) / replayed + (z * z) / 4);
  const scale = replayed + z * z;
  return [hits === 0 ? 0 : (centre - spread) / scale, hits === replayed ? 1 : (centre + spread) / scale];
}
