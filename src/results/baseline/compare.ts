// Compares a run with its baseline.
import { digestOfValue } from "../../base/digest.js";
import { compareText, counted, percent, thousands } from "../../base/text.js";
import { follows } from "../../plan/edition.js";
import type { Plan } from "../../plan/schema.js";
import { fisherLess } from "../fisher.js";
import type { Comparison, Tally } from "../schema.js";
import { tallyOf } from "../tally.js";
import { mendedLeaks, newLeaks } from "./new-leaks.js";
import type { Baseline, Outcomes } from "./outcomes.js";
import { stillMissed } from "./owed.js";
import { definitionChanges, redefinition } from "./redefinition.js";
import { isStopped, lostHits, type SameDefects, sameDefects } from "./same-defects.js";
import { toleranceChange } from "./tolerance.js";

const level = 0.05;
/** Leaves room within `level` for the test against the best figure. */
const chainLevel = 0.03;
/** For a fall that is likelier to be luck: the former hits still hold, or the other figure was picked as the best. */
const strictLevel = 0.01;

/** `p` is there when the runs can only be compared by their recalls. */
type Tested = Comparison & { p?: number };

const recallOf = ({ hits, replayed }: Tally): number => hits / replayed;
const inWords = (tally: Tally): string =>
  `${percent(recallOf(tally))} (${thousands(tally.hits)} of ${thousands(tally.replayed)})`;
const drawOf = (run: Outcomes): string =>
  digestOfValue([run.data, run.defects.map(({ id }) => id)]);

/** Recalls say nothing across two definitions, nor of a gate that is judged by its doses. */
function hasComparableRecall(old: Outcomes, now: Outcomes): boolean {
  if (!follows(now, "strict-baselines")) return true;
  return now.terms?.policy !== "dosed" && definitionChanges(old, now).length === 0;
}

/** A staged gate may stop at another stage of the very same draw. */
function whatChanged(old: Outcomes, now: Outcomes): string {
  if (old.data !== now.data) return "corpus";
  const ids = new Set([...old.defects, ...now.defects].map(({ id }) => id));
  const isWithin = ids.size === Math.max(old.defects.length, now.defects.length);
  return isWithin ? "size of the sample" : "draw";
}

function compareRecalls(old: Outcomes, now: Outcomes, same: SameDefects): Omit<Tested, "gate"> {
  const then = tallyOf(old.defects);
  const today = tallyOf(now.defects);
  let message = `The ${whatChanged(old, now)} changed. Recall was ${inWords(then)}, and is ${inWords(today)}.`;
  let p = fisherLess(today, then);
  if (follows(now, "strict-baselines")) {
    const held = same.isProof ? same.pairs.filter(({ was }) => was === "hit").length : 0;
    message += ` Of ${counted(then.hits, "former hit")}, ${thousands(Math.min(held, then.hits))} could be tried again${held > 0 ? ", and held" : ""}.`;
    // Scaled, so that one correction serves every level.
    p *= level / (2 * held > then.hits ? strictLevel : chainLevel);
  }
  if (recallOf(today) < recallOf(then)) return { change: "inconclusive", message, p };
  return { change: fisherLess(then, today) <= level ? "improved" : "unchanged", message, p };
}

function compareGate(old: Outcomes, now: Outcomes): Tested {
  const { gate } = now;
  if (old.defects.length === 0 || now.defects.length === 0) {
    const when = now.defects.length === 0 ? "this run" : "the baseline";
    return { gate, change: "incomparable", message: `It was not measured in ${when}.` };
  }
  const same = sameDefects(old, now);
  const changed = same.pairs.filter((pair) => pair.was !== pair.now);
  const defects = changed.length > 0 ? changed : undefined;
  const concluded = (change: Comparison["change"], message: string): Comparison => ({
    gate,
    change,
    message,
    defects,
  });
  const lost = lostHits(same);
  const wasPrevented = changed.some(({ was }) => was === "prevented");
  if (lost > 0) {
    const how = wasPrevented ? "it caught or the database refused" : "it caught";
    return concluded("regressed", `It now misses ${counted(lost, "defect")} that ${how}.`);
  }
  if (tallyOf(now.defects).replayed === 0) {
    const change = changed.some(({ was }) => !isStopped(was)) ? "improved" : "unchanged";
    return concluded(change, "The database refuses every defect.");
  }
  if (tallyOf(old.defects).replayed === 0)
    return concluded(
      "unchanged",
      "The database refused every defect, so there is no recall to compare with.",
    );
  const leaks = newLeaks(old, now);
  if (leaks.length > 0) {
    const message = `It has ${counted(leaks.length, "leak")} that the baseline did not have.`;
    return { gate, change: "regressed", message, defects: [...changed, ...leaks] };
  }
  const missed = stillMissed(old, now);
  if (missed.length > 0) {
    const message = `It regressed since then, on a defect that cannot be made again. It misses ${counted(missed.length, "defect")} now, and missed none then.`;
    return { gate, change: "regressed", message, defects: missed };
  }
  const tolerance = toleranceChange(old, now);
  if (tolerance === "lost")
    return concluded("regressed", "It caught every dose above its tolerance, and no longer does.");
  if (tolerance === "gained")
    return concluded("improved", "It now catches every dose above its tolerance.");
  const compared = compareSamples(old, now, same, changed);
  const mended = follows(now, "compared-doses") ? mendedLeaks(old, now) : 0;
  if (compared.change === "unchanged" && mended > 0)
    return concluded("improved", `It now names ${counted(mended, "record")} that leaked.`);
  return { ...concluded(compared.change, compared.message), p: compared.p };
}

/** For a gate that lost nothing that it provably had. */
function compareSamples(
  old: Outcomes,
  now: Outcomes,
  same: SameDefects,
  changed: SameDefects["pairs"],
): Omit<Tested, "gate"> {
  if (drawOf(old) === drawOf(now)) {
    const gained = changed.filter(
      (defect) => isStopped(defect.now) && !isStopped(defect.was),
    ).length;
    if (gained === 0) return { change: "unchanged", message: "It catches the same defects." };
    const message = `It now catches ${counted(gained, "defect")} that it missed.`;
    return { change: "improved", message };
  }
  if (!hasComparableRecall(old, now))
    return { change: "unchanged", message: "Its recall is not compared with the baseline's." };
  return compareRecalls(old, now, same);
}

/** The gates whose fall is significant after Holm's correction. */
function significant(tests: readonly Tested[]): Set<string> {
  const sorted = tests
    .flatMap(({ gate, p }) => (p === undefined ? [] : { gate, p }))
    .sort((a, b) => a.p - b.p);
  const stop = sorted.findIndex(({ p }, rank) => p > level / (sorted.length - rank));
  return new Set(sorted.slice(0, stop < 0 ? undefined : stop).map(({ gate }) => gate));
}

function settled({ p: _p, ...comparison }: Tested, fallen: ReadonlySet<string>): Comparison {
  if (comparison.change !== "inconclusive") return comparison;
  if (!fallen.has(comparison.gate))
    return { ...comparison, message: `${comparison.message} The fall is inconclusive.` };
  const message = `${comparison.message} The fall is significant.`;
  return { ...comparison, change: "regressed", message };
}

/** How a gate has fallen from the best figure of the chain, if it has. */
function fallFromBest(old: Outcomes, now: Outcomes, gates: number): string | undefined {
  const { best } = old;
  const today = tallyOf(now.defects);
  if (!best || today.hits === today.replayed || !hasComparableRecall(old, now)) return undefined;
  if (best.flawless) return `It once caught every site, and its recall is now ${inWords(today)}.`;
  // The best of many runs is partly luck, so the level is shared among them, and among the gates.
  if (fisherLess(today, best) > strictLevel / best.runs / gates) return undefined;
  return `Its best recall in ${counted(best.runs, "run")} was ${inWords(best)}, and it is now ${inWords(today)}. The fall is significant.`;
}

function heldToChain(
  comparison: Comparison,
  old: Outcomes,
  now: Outcomes,
  run: { gates: number; accepted?: string[] },
): Comparison {
  let { change, message } = comparison;
  const fall = change === "regressed" ? undefined : fallFromBest(old, now, run.gates);
  if (fall) {
    change = "regressed";
    message = fall;
  }
  const redefined = redefinition(old, now, run.accepted);
  if (redefined && change !== "regressed" && now.defects.length > 0) {
    change = "redefined";
    message = redefined.message;
  }
  if (old.carried && old.defects.length > 0)
    message = `The baseline holds it to an earlier run of its chain. ${message}`;
  return { ...comparison, change, message, redefined };
}

function gone(gate: string, retired: readonly string[]): Comparison {
  if (retired.includes(gate))
    return { gate, change: "retired", message: "It is listed under `retired`." };
  const message = "It is in the baseline, and gone now. If that is meant, list it under `retired`.";
  return { gate, change: "removed", message };
}

/** Gate by gate, what changed since the baseline. A gate that `--gate` skipped is not gone. */
export function compareRuns(
  old: Baseline,
  now: Baseline,
  plan: Pick<Plan, "retired" | "skippedGates" | "accepted">,
): Comparison[] {
  const earlier = new Map(old.map((outcomes) => [outcomes.gate, outcomes]));
  const tested = now.map((outcomes): Tested => {
    const before = earlier.get(outcomes.gate);
    return before
      ? compareGate(before, outcomes)
      : { gate: outcomes.gate, change: "new", message: "It is new." };
  });
  const fallen = significant(tested);
  const kept = now.map((outcomes, index) => {
    const comparison = settled(tested[index] as Tested, fallen);
    const before = earlier.get(outcomes.gate);
    if (!before || !follows(outcomes, "strict-baselines")) return comparison;
    return heldToChain(comparison, before, outcomes, {
      gates: now.length,
      accepted: plan.accepted,
    });
  });
  const present = new Set([...now.map(({ gate }) => gate), ...plan.skippedGates]);
  const absent = [...earlier.keys()].filter((gate) => !present.has(gate));
  return [...kept, ...absent.map((gate) => gone(gate, plan.retired))].sort((a, b) =>
    compareText(a.gate, b.gate),
  );
}
