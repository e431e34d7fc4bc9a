// The notes that every report gives on one gate.
import { counted, requested } from "../../base/text.js";
import { isMeasured } from "../../results/gate.js";
import { preventedWords } from "../../results/prevented.js";
import type {
  Comparison,
  Finding,
  GateReport,
  MeasuredGate,
  Report,
} from "../../results/schema.js";
import { probeCommand, replayCommand } from "./commands.js";
import { blockerWords, editWords, placeWords } from "./defects.js";
import { definitionNote } from "./definition.js";
import { detectionLimitNote, toleranceDoseNote } from "./dose-notes.js";
import { firstOf, outOf, ranked } from "./figures.js";
import { findingsOf, leadingFindings, toneOf } from "./gates.js";
import { differenceNotes } from "./measured-with.js";
import { oneColumnNote } from "./misses.js";
import type { Note } from "./note.js";
import { couldSetAsideNotes } from "./set-aside.js";

export function findingNote({ code, message, blocking }: Finding): Note {
  return { label: code, text: message, tone: blocking ? "bad" : "warn" };
}

function refusalNotes(gate: GateReport, most: number): Note[] {
  if (isMeasured(gate)) return [];
  const items =
    gate.status === "withheld" ? firstOf(gate.refusal.blockers.map(blockerWords), most) : [];
  const remedy = gate.status === "withheld" ? couldSetAsideNotes(gate.validator, gate.refusal) : [];
  return [
    { label: gate.refusal.code, text: gate.refusal.message, tone: toneOf(gate), items },
    ...remedy,
  ];
}

/** What is said before any figure: a refusal, or a reason to doubt the figures. A failed control is told once. */
export function openingNotes(
  gate: GateReport,
  mostBlockers = 10,
  shownGates: readonly GateReport[] = [],
): Note[] {
  const first = shownGates.find(
    ({ validator, corpus }) => validator === gate.validator && corpus === gate.corpus,
  );
  if (gate.status === "withheld" && first && first !== gate) {
    return [{ label: gate.refusal.code, text: `as for ${first.id}`, tone: "refused" }];
  }
  return [
    ...refusalNotes(gate, mostBlockers),
    ...leadingFindings(gate).map(findingNote),
    ...differenceNotes(gate),
  ];
}

function leakNote({ leaks = [], suspects, hits, replayed }: MeasuredGate): Note | undefined {
  // A sample with misses has examples of its own.
  if (!leaks[0] || !suspects || hits < replayed) return undefined;
  return {
    label: "Leaks",
    text: `${outOf(leaks.length, suspects.replayed)} suspects, which it did not name among many defects, were missed alone:`,
    items: firstOf(
      leaks.map((leak) => `${leak.defect}  ${editWords(leak)}`),
      3,
    ),
    command: replayCommand(leaks[0].defect),
  };
}

/** Every miss drew one and the same other code. */
export function mayExpectWrongly({ misses, offTarget }: MeasuredGate): boolean {
  const isOnlyReason = misses["off-target"] > 0 && misses.silent + misses.unenforced === 0;
  return isOnlyReason && Object.keys(offTarget).length === 1;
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
  if (!mayExpectWrongly(gate)) return { label: "Off-target", text };
  return {
    label: "Off-target",
    text: `${text} Every miss drew that one code, so the gate's "expect" may be wrong. See what the validator says:`,
    command: probeCommand(gate.id),
  };
}

/** What to try when the validator did speak, and was not heard or not heeded. */
export function remedyNote({ id, hits, replayed, misses, errors }: MeasuredGate): Note | undefined {
  if (errors["unreadable-output"] > 0 && hits === 0) {
    const text =
      "It rejected with no blocker that could be read. If it prints free text, say how to read it: output: text, or output: { format: regex, pattern: … }";
    return { label: "Unreadable output", text, command: probeCommand(id) };
  }
  if (misses.unenforced === 0 || misses.unenforced < replayed - hits) return undefined;
  return {
    label: "Unenforced",
    text: "The check sees these defects, but only warns or exits as if it had not. Make it reject.",
  };
}

export function decoyNote(
  { decoys, firedDecoys = [] }: MeasuredGate,
  most: number,
): Note | undefined {
  if (!decoys) return undefined;
  const items = firedDecoys.slice(0, most).map((decoy) => {
    const said = decoy.error ?? firstOf(decoy.blockers.map(blockerWords), 1).join("; ");
    return `${decoy.use} at ${editWords(decoy)}${said && ` drew ${said}`}`;
  });
  const among = items.length > 0 && items.length < decoys.fired ? ". Among them:" : "";
  return {
    label: "Decoys",
    text: `fired on ${outOf(decoys.fired, decoys.replayed)} harmless edits${among}`,
    items,
  };
}

export function policyWords({
  policy,
  floor,
  tolerance = 0,
}: Pick<MeasuredGate, "policy" | "floor" | "tolerance">) {
  const reach = `must reach the floor of ${requested(floor)}`;
  const demands = {
    overall: `the gate's recall ${reach}`,
    "every-arm": `the recall at every density ${reach}`,
    "lower-bound": `the lower end of the interval, or an exhaustive recall, ${reach}`,
    dosed: `defects in more than ${requested(tolerance)} of the data at once must be caught`,
  };
  return `${policy} (${demands[policy]})`;
}

export function waiverNote({ waiver }: MeasuredGate): Note | undefined {
  if (!waiver) return undefined;
  const state = waiver.active
    ? `does not block through ${waiver.until} (UTC)`
    : `expired after ${waiver.until}`;
  return { label: "Waiver", text: `${state}: ${waiver.reason}`, tone: "warn" };
}

export function comparisonNote({ change, message, defects = [] }: Comparison, most: number): Note {
  const items = defects.map(
    (defect) => `${defect.defect}  ${placeWords(defect)}: was ${defect.was}, now ${defect.now}`,
  );
  return { label: `Baseline, ${change}`, text: message, items: firstOf(items, most) };
}

function armRefusalNotes({ arms }: MeasuredGate): Note[] {
  return arms.flatMap((arm) => {
    const refusal =
      arm.status === "refused" ? arm.refusal : "refusal" in arm.dosed && arm.dosed.refusal;
    return refusal
      ? [{ label: `${refusal.code} at ${requested(arm.requestedDensity)}`, text: refusal.message }]
      : [];
  });
}

/** What is said under a gate's figures. */
export function gateNotes(gate: GateReport, report: Report, mostDefects = 10): Note[] {
  const leading = leadingFindings(gate);
  const findings = findingsOf(gate).filter((finding) => !leading.includes(finding));
  const changes = (report.baseline ?? []).filter(
    ({ gate: id, change }) => id === gate.id && change !== "unchanged",
  );
  const baseline = changes.map((comparison) => {
    const note = comparisonNote(comparison, mostDefects);
    if (!findings.some(({ message }) => message.startsWith(note.text))) return note;
    return note.items?.length
      ? { ...note, text: "the defects whose outcome changed" }
      : { ...note, text: "as above" };
  });
  if (!isMeasured(gate))
    return [...findings.map(findingNote), ...baseline, ...definitionNote(gate)];
  return [
    ...findings.map(findingNote),
    ...(gate.blindRegions ?? []).map(
      ({ description }): Note => ({ label: "Blind region", text: description, tone: "warn" }),
    ),
    leakNote(gate),
    gate.prevented && {
      label: "Prevented",
      text: `${preventedWords(gate.prevented)} No figure counts those.`,
    },
    detectionLimitNote(gate),
    toleranceDoseNote(gate),
    offTargetNote(gate),
    remedyNote(gate),
    oneColumnNote(gate, report),
    decoyNote(gate, mostDefects / 2),
    ...baseline,
    waiverNote(gate),
    ...armRefusalNotes(gate),
    ...definitionNote(gate),
  ].filter((note) => note !== undefined);
}
