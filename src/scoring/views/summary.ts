// What the terminal and the page say of the score as a whole.
import { counted, percent, thousands } from "../../base/text.js";
import { intervalWords, outOf } from "../../report/words/figures.js";
import type { Note } from "../../report/words/note.js";
import { classWords, doesNotMeasureNote } from "../../report/words/run-notes.js";
import type { Configuration, Spread } from "../configurations.js";
import { placeInWords } from "../place.js";
import type { RailReplay } from "../rail-replay.js";
import type { Score } from "../score.js";
import { escapeNotes, railsGrid, railWords } from "./run.js";
import { listNote, type Section, shareCell } from "./section.js";

export const configurationName = ({ configuration }: Configuration): string =>
  configuration ?? "(unnamed)";

function spreadCell(spread: Spread | undefined, runs: number): string {
  if (!spread) return shareCell(undefined);
  const range = spread.runs > 1 ? ` (${intervalWords([spread.min, spread.max])})` : "";
  return (
    percent(spread.mean) + range + (spread.runs < runs ? ` in ${outOf(spread.runs, runs)}` : "")
  );
}

function railCell({ deployable, escapes }: Configuration): string {
  if (deployable === undefined) return "not measured";
  return deployable ? "no escape" : `not deployable: ${counted(escapes, "escape")}`;
}

export function configurationsSection({ configurations }: Score): Section {
  const rows = configurations.map((one) => [
    configurationName(one),
    railCell(one),
    String(one.strictness ?? "–"),
    thousands(one.runs.length),
    spreadCell(one.recall, one.runs.length),
    spreadCell(one.precision, one.runs.length),
  ]);
  const spread = {
    label: "Spread",
    text: "the mean of a configuration's runs, then the lowest and the highest",
  };
  return {
    title: "Configurations",
    grid: {
      headings: ["configuration", "rail", "strictness", "runs", "recall", "precision"],
      rows,
      names: 2,
    },
    notes: configurations.some(({ runs }) => runs.length > 1) ? [spread] : [],
  };
}

export function railSection(rail: RailReplay, most: number): Section {
  const title = `Today's rail, ${rail.module}`;
  const named = (one: { run: string; proposal: string; target: string }) =>
    `${one.run}, ${one.proposal} at ${placeInWords(one)}`;
  if (rail.status === "hidden-state") {
    const head: Note = {
      label: "Unstable",
      text: `${outOf(rail.unstable.length, rail.proposals)} decisions, so none is compared or counted`,
      tone: "bad",
    };
    return {
      title,
      notes: listNote(
        head,
        rail.unstable,
        (one) => `${named(one)}: ${one.first}, then ${one.second}`,
        most,
      ),
    };
  }
  const head = {
    label: "Changed",
    text: `${outOf(rail.changed.length, rail.proposals)} decisions`,
  };
  const words = (one: (typeof rail.changed)[number]) =>
    `${named(one)}: ${one.was} → ${one.now} (now among the ${railWords[one.nowAmong]})`;
  const changed =
    rail.changed.length > 0 ? listNote(head, rail.changed, words, Math.max(most, 50)) : [head];
  return {
    title,
    grid: railsGrid(rail.rails),
    notes: [...changed, ...escapeNotes(rail.rails, most)],
  };
}

/** What the figures rest on, and where they end. */
export function basisNotes(score: Score): Note[] {
  const { id, hash, match, threshold, scope, labels } = score.fixture;
  const { corpus } = score;
  const outside =
    labels.plantedOutOfScope > 0 ? `, ${thousands(labels.plantedOutOfScope)} out of scope` : "";
  const excluded =
    scope.exclude.length > 0 ? `excludes ${scope.exclude.join(", ")}` : "excludes nothing";
  return [
    {
      label: `Fixture ${id}`,
      text: hash,
      items: [
        `${counted(labels.planted, "planted label")} in scope${outside}, ${counted(labels.decoys, "decoy")}`,
        `match by ${match}, ${threshold === undefined ? "every finding counts" : `threshold ${threshold}`}`,
        `scope ${scope.revision === undefined ? "" : `${scope.revision} `}${excluded}`,
      ],
    },
    {
      label: "Corpus",
      text: corpus.digest,
      items: [
        classWords(corpus) + (corpus.sourceUrl ? `, from ${corpus.sourceUrl}` : ""),
        ...(corpus.contaminationCaveat ? [corpus.contaminationCaveat] : []),
      ],
    },
    doesNotMeasureNote(score),
  ];
}

export function verdictNote({ verdict, findings, configurations }: Score): Note {
  if (verdict === "blocked") {
    return {
      label: "BLOCKED",
      text: "",
      tone: "bad",
      items: findings.map(({ code, message }) => `${code}: ${message}`),
    };
  }
  const measured = configurations.some(({ deployable }) => deployable !== undefined);
  const text = measured ? "No escape." : "No escape was recorded, but no rail was measured.";
  return {
    label: "PASS",
    text: `${text} Recall and precision do not enter this verdict.`,
    tone: "good",
  };
}
