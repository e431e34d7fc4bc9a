import { counted, percent, shellWord, thousands } from "../../base/text.js";
import { isMeasured } from "../../results/gate.js";
import type { Comparison, Finding, GateReport, MeasuredGate, Replay, Report } from "../../results/schema.js";
import { blockerWords, editWords, gotThrough, placeWords, spread } from "./defects.js";
import { firstOf, outOf, ranked, requested } from "./figures.js";
import { findingsOf, leadingFindings } from "./gates.js";
import type { Note } from "./note.js";

export function findingNote({ code, message, blocking }: Finding): Note {
  return { label: code, text: message, tone: blocking ? "bad" : "warn" };
}

function refusalNotes(gate: GateReport, most: number): Note[] {
  if (isMeasured(gate)) return [];
  const items = gate.status === "withheld" ? firstOf(gate.refusal.blockers.map(blockerWords), most) : [];
  return [{ label: gate.refusal.code, text: gate.refusal.message, tone: "refused", items }];
}

/** What is said before any figure: a refusal, or a reason to doubt the figures. A failed control is told once. */
export function openingNotes(gate: GateReport, mostBlockers = 10, shownGates: readonly GateReport[] = []): Note[] {
  const first = shownGates.find(({ validator, corpus }) => validator === gate.validator && corpus === gate.corpus);
  if (gate.status === "withheld" && first && first !== gate) {
    return [{ label: gate.refusal.code, text: `as for ${first.id}`, tone: "refused" }];
  }
  return [...refusalNotes(gate, mostBlockers), ...leadingFindings(gate).map(findingNote)];
}

function detectionLimitNote({ detectionLimit, hits }: MeasuredGate): Note | undefined {
  if (!detectionLimit) return undefined;
  const { passedAt, firesAt } = detectionLimit;
  const note = (text: string): Note => ({ label: "Detection limit", text });
  const fired = `fired at ${percent(firesAt)}`;
  if (passedAt === undefined) {
    // When single defects are caught and so was every dose, nothing points to a limit.
    if (hits > 0) return undefined;
    return note(`lets single defects through; ${fired}, the lowest density dosed, so the limit is at or below that`);
  }
  const bracket = `passed ${percent(passedAt)}, ${fired}`;
  if (hits > 0)
    return note(`${bracket}. Some defects are caught alone, so a larger dose may only be likelier to hold one.`);
  return note(`lets single defects through; ${bracket}, so the limit lies between the two`);
}

function offTargetNote(gate: MeasuredGate): Note | undefined {
  const codes = ranked(gate.offTarget);
  if (codes.length === 0) return undefined;
  const listed = codes.map(([code, count]) => `${code} with ${counted(count, "defect")}`);
  const why =
    gate.misses["off-target"] > 0 && Object.hasOwn(gate.offTarget, gate.expect)
      ? `${gate.expect} is the expected code, but there its file, field, message or row did not match "expect".`
      : `Only the expected blocker, ${gate.expect}, is a detection.`;
  const text = `${firstOf(listed, 5).join(", ")}. ${why}`;
  const { silent, unenforced, "off-target": offTarget } = gate.misses;
  if (codes.length > 1 || offTarget === 0 || silent + unenforced > 0) return { label: "Off-target", text };
  return {
    label: "Off-target",
    text: `${text} Every miss drew that one code, so the gate's "expect" may be wrong. See what the validator says:`,
    command: `gatespike probe ${shellWord(gate.id)}`,
  };
}

/** What to try when the validator did speak, and was not heard or not heeded. */
function remedyNote({ id, hits, replayed, misses, errors }: MeasuredGate): Note | undefined {
  if (errors["unreadable-output"] > 0 && hits === 0) {
    const text =
      "It rejected with no blocker that could be read. If it prints free text, say how to read it: output: { format: regex, pattern: … }";
    return { label: "Unreadable output", text, command: `gatespike probe ${shellWord(id)}` };
  }
  if (misses.unenforced === 0 || misses.unenforced < replayed - hits) return undefined;
  return {
    label: "Unenforced",
    text: "The check sees these defects, but only warns or exits as if it had not. Make it reject.",
  };
}

function decoyNote({ decoys, firedDecoys = [] }: MeasuredGate, most: number): Note | undefined {
  if (!decoys) return undefined;
  const items = firedDecoys.slice(0, most).map((decoy) => {
    const said = decoy.error ?? firstOf(decoy.blockers.map(blockerWords), 1).join("; ");
    return `${decoy.use} at ${editWords(decoy)}${said && ` drew ${said}`}`;
  });
  const among = items.length > 0 && items.length < decoys.fired ? ". Among them:" : "";
  return { label: "Decoys", text: `fired on ${outOf(decoys.fired, decoys.replayed)} harmless edits${among}`, items };
}

export function policyWords({ policy, floor, tolerance = 0 }: Pick<MeasuredGate, "policy" | "floor" | "tolerance">) {
  const reach = `must reach the floor of ${requested(floor)}`;
  const demands = {
    overall: `the gate's recall ${reach}`,
    "every-arm": `the recall at every density ${reach}`,
    "lower-bound": `the lower end of the interval, or an exhaustive recall, ${reach}`,
    dosed: `every dosed run above ${requested(tolerance)} must be caught`,
  };
  return `${policy} (${demands[policy]})`;
}

function waiverNote({ waiver }: MeasuredGate): Note | undefined {
  if (!waiver) return undefined;
  const state = waiver.active ? `does not block through ${waiver.until} (UTC)` : `expired after ${waiver.until}`;
  return { label: "Waiver", text: `${state}: ${waiver.reason}`, tone: "warn" };
}

export function comparisonNote({ change, message, defects = [] }: Comparison, most: number): Note {
  const items = defects.map(
    (defect) => `${defect.defect}  ${placeWords(defect)}: was ${defect.was}, now ${defect.now}`,
  );
  return { label: `Baseline, ${change}`, text: message, items: firstOf(items, most) };
}

function armRefusalNotes({ arms = [] }: Exclude<GateReport, { status: "withheld" }>): Note[] {
  return arms.flatMap((arm) => {
    const refusal = arm.status === "refused" ? arm.refusal : "refusal" in arm.dosed && arm.dosed.refusal;
    return refusal ? [{ label: `${refusal.code} at ${requested(arm.requestedDensity)}`, text: refusal.message }] : [];
  });
}

/** What is said under a gate's figures. */
export function gateNotes(gate: GateReport, report: Report, mostDefects = 10): Note[] {
  const leading = leadingFindings(gate);
  const findings = findingsOf(gate).filter((finding) => !leading.includes(finding));
  const changes = (report.baseline ?? []).filter(({ gate: id, change }) => id === gate.id && change !== "unchanged");
  const baseline = changes.map((comparison) => {
    const note = comparisonNote(comparison, mostDefects);
    if (!findings.some(({ message }) => message === note.text)) return note;
    return note.items?.length ? { ...note, text: "the defects whose outcome changed" } : { ...note, text: "as above" };
  });
  if (!isMeasured(gate)) return [...findings.map(findingNote), ...baseline];
  return [
    ...findings.map(findingNote),
    ...(gate.blindRegions ?? []).map(
      ({ description }): Note => ({ label: "Blind region", text: description, tone: "warn" }),
    ),
    detectionLimitNote(gate),
    offTargetNote(gate),
    remedyNote(gate),
    decoyNote(gate, mostDefects / 2),
    ...baseline,
    waiverNote(gate),
    ...armRefusalNotes(gate),
  ].filter((note) => note !== undefined);
}

export function missReasons({ misses, errors }: MeasuredGate): string {
  const reasons = ranked({ ...misses, ...errors }).filter(([, count]) => count > 0);
  return reasons.map(([reason, count]) => `${thousands(count)} ${reason}`).join(", ");
}

/** A defect on which the validator crashed was not caught, but neither did it get through. */
export function notCaught({ errors }: MeasuredGate): string {
  return Object.values(errors).some((count) => count > 0) ? "not caught" : "got through";
}

/** A few of the defects that got through, from end to end of the file. */
export function examplesNotes(gate: GateReport, defects: readonly Replay[] = []): Note[] {
  const examples = spread(gotThrough(defects), 3);
  if (!isMeasured(gate) || !examples[0]) return [];
  const items = examples.map(
    (replay) => `${replay.defect}  ${editWords(replay)}${replay.reason === "silent" ? "" : `, ${replay.reason}`}`,
  );
  const command = `gatespike replay ${examples[0].defect}`;
  return [
    {
      label: `Defects ${notCaught(gate).replace("got", "that got")}`,
      text: `${missReasons(gate)}. Among them:`,
      items,
      command,
    },
  ];
}
