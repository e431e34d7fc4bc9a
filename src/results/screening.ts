// Chooses suspects among the records that a dose's answer did not name, and finds the leaks among them.
import { type Call, doseCall, replayCall, suspectCall } from "../plan/calls.js";
import type { Defect, GatePlan } from "../plan/schema.js";
import type { Answers, Screen } from "./answers.js";
import { isHit } from "./outcome.js";

/** All that a tool costs which only stops listing after so many errors. */
const firstSuspects = 3;
/** Once one has leaked, more are tried, to find what they share. */
export const mostSuspects = 8;

export interface ScreenedDose {
  seed: string;
  count: number;
  screen: Screen;
}

export interface Suspect {
  defect: Defect;
  call: Call;
  /** Its dose, and its place in that draw. */
  seed: string;
  position: number;
}

/** A set of positions in a dose, a bit for each, in base64. */
export function packed(positions: readonly number[]): string {
  const bits = Buffer.alloc(((positions.at(-1) ?? -1) >> 3) + 1);
  for (const at of positions) bits[at >> 3] = (bits[at >> 3] ?? 0) | (1 << (at & 7));
  return bits.toString("base64");
}

export function namedTest({ unnamed }: Pick<Screen, "unnamed">): (position: number) => boolean {
  const bits = Buffer.from(unnamed, "base64");
  return (at) => ((bits[at >> 3] ?? 0) & (1 << (at & 7))) === 0;
}

export function evenly<T>(items: readonly T[], most: number): T[] {
  if (items.length <= most) return [...items];
  const at = (pick: number): number => Math.floor(((pick + 0.5) * items.length) / most);
  return Array.from({ length: most }, (_, pick) => items[at(pick)] as T);
}

/**
 * So many of these, which are in the order of the file, from end to end. A record that was passed over on the way
 * to a later one is the likelier leak, since the list may simply have ended before the others.
 */
export function spreadSuspects<T extends { passedOver: boolean }>(
  unnamed: readonly T[],
  most: number,
): T[] {
  const passedOver = unnamed.filter((one) => one.passedOver);
  const beyond = unnamed.filter((one) => !one.passedOver);
  const first = evenly(passedOver, most - Math.min(beyond.length, Math.floor(most / 3)));
  return [...first, ...evenly(beyond, most - first.length)];
}

/** The doses whose answers named at least one of their records. */
export function screenedDoses(gate: GatePlan, answers: Answers): ScreenedDose[] {
  // A gate that is judged by its doses may miss any single defect.
  if (!gate.stages || gate.policy === "dosed") return [];
  return gate.arms.flatMap((arm) =>
    arm.instances.flatMap((instance) => {
      const entry = answers.entry(doseCall(gate, arm, instance));
      const screen = "judgement" in entry ? entry.screen : undefined;
      return screen ? { seed: instance.seed, count: arm.count, screen } : [];
    }),
  );
}

function isLeak({ call }: Suspect, answers: Answers): boolean {
  return answers.find(call) !== undefined && answers.judgement(call).outcome === "miss";
}

/** The suspects to replay, given the answers so far. A gate that catches nothing alone has none. */
export function suspectsOf(gate: GatePlan, answers: Answers): Suspect[] {
  const bySite = new Map<number, Suspect & { passedOver: boolean }>();
  for (const { seed, screen } of screenedDoses(gate, answers)) {
    for (const { position, passedOver, defect } of screen.suspects) {
      const call = suspectCall(gate, seed, position);
      if (!bySite.has(defect.site))
        bySite.set(defect.site, { defect, call, seed, position, passedOver });
    }
  }
  if (bySite.size === 0) return [];
  if (!gate.defects.some(({ id }) => isHit(answers.judgement(replayCall(gate, id))))) return [];
  const all = [...bySite.values()].sort((a, b) => a.defect.site - b.defect.site);
  const first = spreadSuspects(all, firstSuspects);
  if (!first.some((suspect) => isLeak(suspect, answers))) return first;
  const rest = all.filter((suspect) => !first.includes(suspect));
  return [...first, ...spreadSuspects(rest, mostSuspects - first.length)];
}

/** The suspects that were missed alone, in the order of the file. An error proves nothing. */
export function leaksOf(gate: GatePlan, answers: Answers): Suspect[] {
  return suspectsOf(gate, answers)
    .filter((suspect) => isLeak(suspect, answers))
    .sort((a, b) => a.defect.site - b.defect.site);
}
