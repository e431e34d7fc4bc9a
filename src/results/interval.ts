// The interval around a recall.
import type { GatePlan } from "../plan/schema.js";
import { unanimousBound } from "../plan/stages.js";
import type { Tally } from "./schema.js";

/** The normal quantiles that leave 2.5% in a tail, and the 1.5% that remain beside `stopRisk`. */
const oneLook = 1.959963984540054;
const lastLook = 2.17009037758456;

/** The 95% Wilson score interval. Its ends are exactly 0 and 1 where the formula gives those but for rounding. */
export function wilson({ hits, replayed }: Tally, z = oneLook): [number, number] {
  const centre = hits + (z * z) / 2;
  const spread = z * Math.sqrt((hits * (replayed - hits)) / replayed + (z * z) / 4);
  const scale = replayed + z * z;
  return [
    hits === 0 ? 0 : (centre - spread) / scale,
    hits === replayed ? 1 : (centre + spread) / scale,
  ];
}

/**
 * A gate's 95% interval, allowing for the looks at which it could have stopped. Every unbroken run of one outcome
 * begins with the shorter ones, so all the looks together spend `stopRisk` of an end only once.
 */
export function gateInterval(
  { stages = [], floor }: Pick<GatePlan, "stages" | "floor">,
  tally: Tally,
): [number, number] {
  const lastEarly = stages.at(-2);
  if (lastEarly === undefined) return wilson(tally);
  const plain = wilson(tally);
  const wider = wilson(tally, lastLook);
  const bound = unanimousBound(tally.replayed);
  // An end at which no stage could have stopped the gate has spent nothing.
  const couldPass = unanimousBound(lastEarly) >= floor;
  const couldFail = 1 - unanimousBound(lastEarly) < floor;
  const low = tally.hits === tally.replayed ? bound : wider[0];
  const high = tally.hits === 0 ? 1 - bound : wider[1];
  return [couldPass ? low : plain[0], couldFail ? high : plain[1]];
}
