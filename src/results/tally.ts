// Counts hits among replays.
import type { Tally } from "./schema.js";

/** A defect that the database prevented was not replayed. */
export function tallyOf(replays: readonly { outcome: string }[]): Tally {
  const hits = replays.filter(({ outcome }) => outcome === "hit").length;
  return { replayed: replays.filter(({ outcome }) => outcome !== "prevented").length, hits };
}
