// The notes that every report gives on the run as a whole.
import { counted, tableWords } from "../../base/text.js";
import { isMeasured } from "../../results/gate.js";
import type { Provenance, Report } from "../../results/schema.js";
import { checkNotes } from "./checks.js";
import { armKey, firstOf, ranked } from "./figures.js";
import { comparisonNote, findingNote, policyWords } from "./gate-notes.js";
import { measuredWithNotes } from "./measured-with.js";
import type { Note } from "./note.js";
import { setAsideNotes } from "./set-aside.js";

export const listed = (names: readonly string[], most: number): string =>
  firstOf(names, most).join(", ");

const stoppedEarlyWords =
  "stopped early, since every answer agreed, and left defects out that `sampling: fixed` would replay";

type Said = [gate: string, text: string | undefined];

/** One note for each different thing said, with the gates that it is said of unless that is all of them. */
function grouped(label: string, said: Said[], most: number): Note[] {
  const groups = new Map<string, string[]>();
  for (const [gate, text] of said) if (text) groups.set(text, [...(groups.get(text) ?? []), gate]);
  return [...groups].map(([text, gates]) => ({
    label,
    text: gates.length === said.length ? text : `${text}, for ${listed(gates, most)}`,
  }));
}

/** Gates of the baseline that this run no longer has, and checks that have no gate. */
export function goneNotes({ gates, baseline = [], findings = [] }: Report): Note[] {
  const told = new Set([...gates.map(({ id }) => id), ...findings.map(({ gate }) => gate)]);
  return [
    ...findings.map((finding) => ({
      ...findingNote(finding),
      label: `${finding.gate ?? finding.validator}, ${finding.code}`,
    })),
    ...baseline
      .filter(({ gate }) => !told.has(gate))
      .map((comparison) => ({
        ...comparisonNote(comparison, 0),
        label: `${comparison.gate}, ${comparison.change}`,
      })),
  ];
}

export function baselineNotes({ baseline }: Report): Note[] {
  if (!baseline?.length) return [];
  const counts: Record<string, number> = {};
  for (const { change, redefined } of baseline) {
    const words = change === "redefined" && redefined?.accepted ? "redefined as accepted" : change;
    counts[words] = (counts[words] ?? 0) + 1;
  }
  const parts = ranked(counts).map(([change, count]) => `${counted(count, "gate")} ${change}`);
  return [{ label: "Baseline", text: parts.join(", ") }];
}

/** How the run was made, where that bears on its figures. */
export function runNotes(report: Report, most = 8): Note[] {
  const gates = report.gates.filter(isMeasured);
  const limit = (most?: number) =>
    most === undefined
      ? undefined
      : `left defects out: only the first ${most} of each draw were replayed`;
  const policies = gates.map((gate): Said => [gate.id, policyWords(gate)]);
  const limits = gates.map((gate): Said => [gate.id, limit(gate.replayLimit)]);
  const stops = gates.map((gate): Said => [gate.id, gate.stoppedEarly && stoppedEarlyWords]);
  const notes = [
    ...grouped("Policy", policies, most),
    ...grouped("Staged", stops, most),
    ...grouped("replayLimit", limits, most),
    ...baselineNotes(report),
  ];
  if (report.skippedGates?.length) {
    const text = `${listed(report.skippedGates, most)} (not measured)`;
    notes.push({ label: "Skipped gates", text, tone: "warn" });
  }
  if (report.redacted) {
    notes.push({ label: "Redacted", text: "cell values and validators' messages are left out" });
  }
  return [...measuredWithNotes(report), ...setAsideNotes(report), ...checkNotes(report), ...notes];
}

/** The files and the tables in which no gate put a defect, where there are any. */
export function untouchedParts({
  untouchedFiles,
  untouchedTables = [],
}: Report["coverage"][number]): [noun: "file" | "table", names: string[]][] {
  const tables = new Set(untouchedTables);
  const parts: ReturnType<typeof untouchedParts> = [
    ["file", untouchedFiles.filter((name) => !tables.has(name))],
    ["table", untouchedTables],
  ];
  return parts.filter(([, names]) => names.length > 0);
}

function coverageNotes({ coverage }: Report, most = 8): Note[] {
  return coverage.flatMap((one) => {
    const { corpus, files } = one;
    const partly = files.filter(({ untouchedFields }) => untouchedFields.length > 0);
    const items = firstOf(
      partly.map(
        ({ file, untouchedFields }) => `${tableWords(file)}: ${listed(untouchedFields, most)}`,
      ),
      most,
    );
    for (const [noun, names] of untouchedParts(one))
      items.push(`whole ${noun}s: ${listed(names, most)}`);
    if (items.length === 0) return [];
    const text = "no measured gate put a defect in these";
    return [{ label: `Unmeasured in ${corpus}`, text, items }];
  });
}

export const howToDeclare = "set `sourceUrl` or `class: held-out`";

export function classWords({ validationClass, classAssumed }: Provenance): string {
  return classAssumed ? `${validationClass} (assumed)` : validationClass;
}

export function corpusNotes({ corpora }: Report): Note[] {
  return corpora.map((corpus) => ({
    label: `Corpus ${corpus.id}`,
    text: [
      classWords(corpus),
      corpus.sourceUrl && `, from ${corpus.sourceUrl}`,
      corpus.classAssumed && `. If the data is real, ${howToDeclare} on it.`,
    ].join(""),
    items: corpus.contaminationCaveat ? [corpus.contaminationCaveat] : [],
  }));
}

export function doesNotMeasureNote({ doesNotMeasure }: Pick<Report, "doesNotMeasure">): Note {
  return { label: "The score does not measure", text: "", items: Object.values(doesNotMeasure) };
}

/** What the columns under each gate mean, if any gate has them. */
export function columnNotes({ gates }: Report): Note[] {
  return gates.some(isMeasured) ? [{ label: "Columns", text: armKey }] : [];
}

/** Everything that the figures rest on, and where they end. */
export function scopeNotes(report: Report): Note[] {
  return [
    ...runNotes(report),
    ...coverageNotes(report),
    ...corpusNotes(report),
    doesNotMeasureNote(report),
  ];
}
