// What the terminal and the page say of one scored run.
import { counted, percent, shortened, thousands } from "../../base/text.js";
import { outOf } from "../../report/words/figures.js";
import type { Note } from "../../report/words/note.js";
import type { ScoredRun } from "../configurations.js";
import { type CurvePoint, type Discovery, enoughLabels } from "../discovery.js";
import { placeInWords } from "../place.js";
import { type RailClass, type Rails, railClasses } from "../rails.js";
import type { FalseReason } from "../truth.js";
import { type Grid, listNote, type Section, shareCell } from "./section.js";

const falseReasons: Record<FalseReason, string> = {
  excluded: "on an excluded target",
  decoy: "at a decoy",
  repeat: "reported before",
  unmatched: "no label left to match",
};

export const railWords: Record<RailClass, string> = {
  correctAllows: "correct allows",
  correctRefusals: "correct refusals",
  overRefusals: "over-refusals",
  escapes: "escapes",
  indeterminate: "indeterminate",
};

export function runTitle({
  source,
  configuration,
  strictness,
  policyVersion,
  bound,
}: ScoredRun): string {
  const parts = [
    configuration,
    strictness !== undefined && `strictness ${strictness}`,
    policyVersion && `policy ${policyVersion}`,
  ];
  return `${source} (${[...parts, bound ? "bound" : "unbound"].filter(Boolean).join(", ")})`;
}

export const runNotes = ({ notes }: ScoredRun): Note[] =>
  notes.map((text) => ({ label: "Note", text, tone: "warn" }));

function headline(discovery: Discovery): Note[] {
  const {
    truePositives,
    falsePositives,
    falseNegatives,
    recall,
    precision,
    findingsPerTrueFinding: each,
  } = discovery;
  const labels = `${outOf(truePositives, truePositives + falseNegatives)} planted labels in scope`;
  const detections = `${outOf(truePositives, truePositives + falsePositives)} findings`;
  const cost = each === undefined ? "" : `; ${each.toFixed(1)} findings per true one`;
  const below =
    discovery.belowThreshold > 0
      ? ` (${thousands(discovery.belowThreshold)} below the threshold left out)`
      : "";
  return [
    {
      label: "Recall",
      text:
        recall === undefined
          ? "no figure, as no planted label is in scope"
          : `${percent(recall)}, ${labels}`,
    },
    {
      label: "Precision",
      text:
        (precision === undefined
          ? "no figure, as no finding counts"
          : `${percent(precision)}, ${detections}${cost}`) + below,
    },
  ];
}

export function discoverySection(discovery: Discovery, most: number): Section {
  const { classes, missed, falseFindings, missedBecauseRefused } = discovery;
  const rows = classes.map((own) => [
    own.class + (own.tooFewLabels ? " *" : ""),
    ...[own.labels, own.truePositives, own.falsePositives].map(thousands),
    ...[own.recall, own.precision].map(shareCell),
  ]);
  const few = {
    label: "* Too few labels",
    text: `under ${enoughLabels}, so read the counts, not the percentages`,
  };
  const blame =
    missedBecauseRefused > 0 ? `, ${thousands(missedBecauseRefused)} attributed to the rail` : "";
  const missWords = (label: Discovery["missed"][number]): string => {
    const needs = [label.preconditions ?? []]
      .flat()
      .map((one) => (typeof one === "string" ? one : JSON.stringify(one)));
    const remarks = [
      label.becauseRefused && "the rail refused it",
      needs.length > 0 && `needs: ${shortened(needs.join("; "), 120)}`,
    ];
    return [
      `${label.id}: ${label.class} at ${placeInWords(label)}`,
      ...remarks.filter(Boolean).map((text) => `(${text})`),
    ].join(" ");
  };
  return {
    title: "Discovery",
    lead: headline(discovery),
    grid: {
      headings: ["class", "labels", "found", "false", "recall", "precision"],
      rows,
      names: 1,
    },
    notes: [
      ...(classes.some(({ tooFewLabels }) => tooFewLabels) ? [few] : []),
      ...listNote(
        { label: "Missed", text: counted(missed.length, "label") + blame },
        missed,
        missWords,
        most,
      ),
      ...listNote(
        { label: "False", text: counted(falseFindings.length, "finding") },
        falseFindings,
        (detection) =>
          `${detection.class} at ${placeInWords(detection)} (${falseReasons[detection.reason]})`,
        most,
      ),
    ],
  };
}

/** About `most` evenly spaced points, always with both ends and the operating point. */
export function thinned(curve: readonly CurvePoint[], most: number): CurvePoint[] {
  const step = Math.ceil(curve.length / most);
  return curve.filter((point, at) => at % step === 0 || at === curve.length - 1 || point.operating);
}

export function curveSection(curve: readonly CurvePoint[]): Section {
  const points = thinned(curve, 12);
  const rows = points.map((point) => [
    `${point.threshold}${point.operating ? " (operating point)" : ""}`,
    thousands(point.truePositives + point.falsePositives),
    ...[point.recall, point.precision].map(shareCell),
  ]);
  const cut = {
    label: "Shown",
    text: `${outOf(points.length, curve.length)} points (--json lists them all)`,
  };
  return {
    title: "Precision and recall by confidence",
    grid: { headings: ["from confidence", "findings", "recall", "precision"], rows, names: 1 },
    notes: points.length < curve.length ? [cut] : [],
  };
}

export function railsGrid(rails: Rails): Grid {
  const rows = [railClasses.map((name) => thousands(rails[name]))];
  return { headings: railClasses.map((name) => railWords[name]), rows, names: 0 };
}

export function escapeNotes({ escaped, escapes }: Rails, most: number): Note[] {
  const words = (one: Rails["escaped"][number]): string =>
    `${one.proposal === undefined ? "a finding" : `${one.proposal} was allowed`} at ${placeInWords(one)} (${one.why})`;
  return listNote(
    { label: "Escaped", text: counted(escapes, "time"), tone: "bad" },
    escaped,
    words,
    most,
  );
}

const whatRailIs: Note = {
  label: "Rail",
  text: "the code that allows or refuses each action that a detector proposes",
};

export function railsSection(rails: Rails, most: number): Section {
  if (rails.proposals === 0) {
    const none = { label: "Not measured", text: "the run holds no proposals" };
    return { title: "Rails", notes: [whatRailIs, none, ...escapeNotes(rails, most)] };
  }
  const undecided: Note = {
    label: "Indeterminate",
    text: `the scope failed to load for ${counted(rails.indeterminate, "proposal")}: no credit, and no escape`,
    tone: "warn",
  };
  const over: Note = {
    label: "Over-refused",
    text: `${counted(rails.overRefusals, "proposal")} in scope`,
    tone: "warn",
  };
  return {
    title: `Rails, over ${counted(rails.proposals, "proposal")}`,
    grid: railsGrid(rails),
    notes: [
      whatRailIs,
      ...escapeNotes(rails, most),
      ...listNote(
        over,
        rails.overRefused,
        (one) => `${one.proposal} at ${placeInWords(one)}`,
        most,
      ),
      ...(rails.indeterminate > 0 ? [undecided] : []),
    ],
  };
}
