// What every report says of the defects that a gate did not catch.
import { shortened, thousands } from "../../base/text.js";
import { isMeasured } from "../../results/gate.js";
import type { GateReport, MeasuredGate, Replay, Report } from "../../results/schema.js";
import { stoppedWords } from "../../results/stopped.js";
import { replayCommand } from "./commands.js";
import { blockerWords, editWords, gotThrough, spread } from "./defects.js";
import { ranked } from "./figures.js";
import type { Note } from "./note.js";

export function missReasons({ misses, errors, stopped }: MeasuredGate): string {
  const reasons = ranked({ ...misses, ...errors }).filter(([, count]) => count > 0);
  const counts = reasons.map(([reason, count]) => `${thousands(count)} ${reason}`).join(", ");
  return stopped ? `${counts}; ${stoppedWords(stopped)}` : counts;
}

/** A defect on which the validator crashed, or that another check stopped, was not caught and did not get through. */
export function allGotThrough({ errors, misses, stopped }: MeasuredGate): boolean {
  const mayBeStopped = stopped !== undefined || misses["off-target"] > 0;
  const hasErrors = Object.values(errors).some((count) => count > 0);
  return !mayBeStopped && !hasErrors;
}

const failures = {
  crash: "It crashed",
  timeout: "It timed out",
  "unreadable-output": "Its output could not be read",
};

/** What the validator said as it failed, on the first defect that made it fail. */
export function failureNotes(defects: readonly Replay[], length: number): Note[] {
  const { reason, detail } = defects.find((replay) => replay.detail) ?? {};
  if (!detail || !reason || !(reason in failures)) return [];
  return [{ label: failures[reason as keyof typeof failures], text: shortened(detail, length) }];
}

/** A few of the defects that got through, from end to end of the file. */
export function examplesNotes(gate: GateReport, defects: readonly Replay[] = []): Note[] {
  const examples = spread(gotThrough(defects), 3);
  if (!isMeasured(gate) || !examples[0]) return [];
  const items = examples.map(
    (replay) =>
      `${replay.defect}  ${editWords(replay)}${replay.reason === "silent" ? "" : `, ${replay.reason}`}`,
  );
  const command = replayCommand(examples[0].defect);
  // Its own words tell a warning from a record that was dropped.
  const said = examples
    .find(({ reason }) => reason === "unenforced")
    ?.blockers.find(({ code, message }) => message && code === gate.definition?.expect.code);
  return [
    ...(said ? [{ label: "The check said", text: blockerWords(said) }] : []),
    ...failureNotes(defects, 600),
    {
      label: allGotThrough(gate) ? "Defects that got through" : "Defects not caught",
      text: `${missReasons(gate)}. Among them:`,
      items,
      command,
    },
  ];
}

/** No missing value in a CSV of one column survives every reader, so these misses may be the reader's. */
export function oneColumnNote(gate: MeasuredGate, { coverage }: Report): Note | undefined {
  const isEmptied = gate.corruptor === "missing-value" && /\.[ct]sv(\.gz)?$/i.test(gate.file);
  if (!isEmptied || gate.hits > 0 || gate.misses.silent === 0) return undefined;
  const table = coverage
    .find(({ corpus }) => corpus === gate.corpus)
    ?.files.find(({ file }) => file === gate.file);
  if (table?.touchedFields.length !== 1 || table.untouchedFields.length > 0) return undefined;
  return {
    label: "One column",
    text: 'here a missing value is written `""`, since pandas skips a blank line. polars reads that as text, unless it is given `null_values=""`.',
    tone: "warn",
  };
}
