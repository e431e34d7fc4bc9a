// The short account of a gate that did not simply pass: what is wrong, where, one example, and what to run.

import { requested, tableWords } from "../../base/text.js";
import { neverNamed } from "../../results/baseline/new-leaks.js";
import { isMeasured } from "../../results/gate.js";
import type { Finding, GateReport, MeasuredGate, Replay, Report } from "../../results/schema.js";
import { stoppedWords } from "../../results/stopped.js";
import { probeCommand, replayCommand } from "./commands.js";
import { blockerWords, editWords, gotThrough, spread } from "./defects.js";
import { whereWords } from "./definition.js";
import { detectionLimitNote, toleranceDoseNote } from "./dose-notes.js";
import { blindHere, ranked } from "./figures.js";
import {
  comparisonNote,
  decoyNote,
  findingNote,
  mayExpectWrongly,
  remedyNote,
  waiverNote,
} from "./gate-notes.js";
import { differenceNotes } from "./measured-with.js";
import { failureNotes, oneColumnNote } from "./misses.js";
import type { Note } from "./note.js";

function endingIn(notes: readonly Note[], command: string): Note[] {
  return notes.map((note) => (note === notes.at(-1) ? { ...note, command } : note));
}

/** A finding, without the figures that the gate's own line has just given. */
function findingNotes(finding: Finding, gate: MeasuredGate): Note[] {
  const note = findingNote(finding);
  const stopped = gate.stopped ? ` Of its misses, ${stoppedWords(gate.stopped)}.` : "";
  if (finding.code === "gate-blind" && gate.policy === "overall") {
    const text = `It must catch ${requested(gate.floor)}, so ${blindHere}.${stopped}`;
    return [{ ...note, text }];
  }
  if (finding.code === "blind-region")
    return (gate.blindRegions ?? []).map(({ description }) => ({ ...note, text: description }));
  // The run's closing lines say it once for all the gates.
  if (finding.code === "unattributed" && !finding.blocking) return [];
  return [note];
}

/** A miss of the commonest kind, from the middle of the file. */
function typicalMiss(gate: MeasuredGate, defects: readonly Replay[]): Replay | undefined {
  const [commonest] = ranked({ ...gate.misses, ...gate.errors });
  const alike = gotThrough(defects).filter(({ reason }) => reason === commonest?.[0]);
  return spread(alike, 1)[0];
}

/** What the validator said to a defect that it did not catch. */
function answerNotes(miss: Replay, gate: MeasuredGate, defects: readonly Replay[]): Note[] {
  const failure = failureNotes([miss, ...defects], 200);
  const expected = miss.blockers.find(({ code }) => code === gate.definition?.expect.code);
  const rejecting = miss.blockers.find(({ severity }) => severity !== "warning");
  const said = (miss.reason === "unenforced" ? expected : rejecting) ?? miss.blockers[0];
  if (!said) return failure;
  const labels = {
    unenforced: "The check saw it, but did not reject",
    narrowed: "The check fired, but not as `expect` says",
    other: "Another check fired",
  };
  const offTarget = said.code === gate.expect ? labels.narrowed : labels.other;
  const label = miss.reason === "unenforced" ? labels.unenforced : offTarget;
  return [{ label, text: blockerWords(said) }, ...failure];
}

function missNotes(gate: MeasuredGate, defects: readonly Replay[]): Note[] {
  const miss = typicalMiss(gate, defects);
  if (!miss) {
    const [leak] = gate.leaks ?? [];
    if (!leak) return [];
    return [{ label: "Missed", text: editWords(leak), command: replayCommand(leak.defect) }];
  }
  const isThrough = miss.reason === "silent";
  const notes: Note[] = [
    { label: isThrough ? "Got through" : "Not caught", text: editWords(miss) },
    ...answerNotes(miss, gate, defects),
  ];
  const remedy = remedyNote(gate);
  if (remedy?.command) return [...notes, remedy];
  if (mayExpectWrongly(gate)) {
    const text = "every miss drew that one code, so the gate's `expect` may be wrong.";
    return [...notes, { label: "Next", text, command: probeCommand(gate.id) }];
  }
  return endingIn(notes, replayCommand(miss.defect));
}

/** The example that shows the gate's worst finding, with its command. */
function exampleNotes(gate: MeasuredGate, report: Report, defects: readonly Replay[]): Note[] {
  const [difference] = differenceNotes(gate);
  if (difference) return [{ ...difference, text: difference.items?.[0] ?? "", items: [] }];
  const regression = report.baseline?.find(
    ({ gate: id, change }) => id === gate.id && change === "regressed",
  );
  const lost = regression?.defects?.find(({ now }) => now !== "hit");
  if (regression && lost) {
    const replay = defects.find(({ defect }) => defect === lost.defect);
    const [change = ""] = comparisonNote({ ...regression, defects: [lost] }, 1).items ?? [];
    const text = replay ? editWords(replay) : change;
    const notes = [
      { label: lost.was === neverNamed ? "Missed" : "No longer caught", text },
      ...(replay ? answerNotes(replay, gate, defects) : []),
    ];
    return endingIn(notes, replayCommand(lost.defect));
  }
  return missNotes(gate, defects);
}

export function briefNotes(gate: GateReport, report: Report, defects: readonly Replay[]): Note[] {
  if (!isMeasured(gate)) {
    const refusal = { label: gate.refusal.code, text: gate.refusal.message };
    return gate.status === "prevented" ? [refusal, ...gate.findings.map(findingNote)] : [refusal];
  }
  const place = [tableWords(gate.file), whereWords(gate)].filter(Boolean).join(" ");
  const tried = `${gate.corruptor} in ${place}, expecting ${gate.expect}`;
  const hasTolerance = gate.findings.some(({ code }) => code === "tolerance");
  return [
    { label: "Tried", text: tried },
    ...gate.findings.flatMap((finding) => findingNotes(finding, gate)),
    hasTolerance ? detectionLimitNote(gate) : undefined,
    toleranceDoseNote(gate),
    oneColumnNote(gate, report),
    gate.decoys?.fired ? decoyNote(gate, 1) : undefined,
    waiverNote(gate),
    ...exampleNotes(gate, report, defects),
  ].filter((note) => note !== undefined);
}
