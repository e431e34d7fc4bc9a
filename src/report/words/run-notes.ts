import { counted } from "../../base/text.js";
import { isMeasured } from "../../results/gate.js";
import type { Provenance, Report } from "../../results/schema.js";
import { firstOf } from "./figures.js";
import { comparisonNote, findingNote, policyWords } from "./gate-notes.js";
import type { Note } from "./note.js";

const listed = (names: readonly string[], most: number): string => firstOf(names, most).join(", ");

/** One note for each different thing said, with the gates that it is said of unless that is all of them. */
function grouped(label: string, said: [gate: string, text: string | undefined][], most: number): Note[] {
  const groups = new Map<string, string[]>();
  for (const [gate, text] of said) if (text) groups.set(text, [...(groups.get(text) ?? []), gate]);
  return [...groups].map(([text, gates]) => ({
    label,
    text: gates.length === said.length ? text : `${text}, for ${listed(gates, most)}`,
  }));
}

/** Gates of the baseline that this run no longer has. */
export function goneNotes({ gates, baseline = [], findings = [] }: Report): Note[] {
  const told = new Set([...gates.map(({ id }) => id), ...findings.map(({ gate }) => gate)]);
  return [
    ...findings.map((finding) => ({ ...findingNote(finding), label: `${finding.gate}, ${finding.code}` })),
    ...baseline
      .filter(({ gate }) => !told.has(gate))
      .map((comparison) => ({ ...comparisonNote(comparison, 0), label: `${comparison.gate}, ${comparison.change}` })),
  ];
}

/** How the run was made, where that bears on its figures. */
export function runNotes(report: Report, most = 8): Note[] {
  const gates = report.gates.filter(isMeasured);
  const limit = (most?: number) =>
    most === undefined ? undefined : `left defects out: only the first ${most} of each instance were replayed`;
  const unchanged = report.baseline?.filter(({ change }) => change === "unchanged").length;
  const notes: (Note | undefined)[] = [
    ...grouped(
      "Policy",
      gates.map((gate) => [gate.id, policyWords(gate)]),
      most,
    ),
    ...grouped(
      "replayLimit",
      gates.map((gate) => [gate.id, limit(gate.replayLimit)]),
      most,
    ),
    unchanged === undefined ? undefined : { label: "Baseline", text: `${counted(unchanged, "gate")} unchanged` },
    report.skippedGates?.length
      ? { label: "Skipped gates", text: `${listed(report.skippedGates, most)} (not measured)`, tone: "warn" }
      : undefined,
    report.redacted && { label: "Redacted", text: "cell values and validators' messages are left out" },
  ];
  return notes.filter((note) => note !== undefined);
}

function coverageNotes({ coverage }: Report, most = 8): Note[] {
  return coverage.flatMap(({ corpus, files, untouchedFiles }) => {
    const partly = files.filter(({ untouchedFields }) => untouchedFields.length > 0);
    const items = firstOf(
      partly.map(({ file, untouchedFields }) => `${file}: ${listed(untouchedFields, most)}`),
      most,
    );
    if (untouchedFiles.length > 0) items.push(`whole files: ${listed(untouchedFiles, most)}`);
    return items.length > 0
      ? [{ label: `Unmeasured in ${corpus}`, text: "no measured gate put a defect in these", items }]
      : [];
  });
}

export function classWords({ validationClass, classAssumed }: Provenance): string {
  return classAssumed ? `${validationClass} (assumed)` : validationClass;
}

export function corpusNotes({ corpora }: Report): Note[] {
  return corpora.map((corpus) => ({
    label: `Corpus ${corpus.id}`,
    text: [
      classWords(corpus),
      corpus.sourceUrl && `, from ${corpus.sourceUrl}`,
      corpus.classAssumed && ". Set its `class` or `sourceUrl`.",
    ].join(""),
    items: corpus.contaminationCaveat ? [corpus.contaminationCaveat] : [],
  }));
}

export function doesNotMeasureNote({ doesNotMeasure }: Pick<Report, "doesNotMeasure">): Note {
  return { label: "The score does not measure", text: "", items: Object.values(doesNotMeasure) };
}

/** Everything that the figures rest on, and where they end. */
export function scopeNotes(report: Report): Note[] {
  return [...runNotes(report), ...coverageNotes(report), ...corpusNotes(report), doesNotMeasureNote(report)];
}
