// What a survey's cells show, as sentences: likely faults in a check, and rules that nothing guards.

import { grouped } from "../base/grouped.js";
import { counted, shortened, thousands } from "../base/text.js";
import { stopAlike } from "./boundary.js";
import { leastMisses } from "./judge.js";
import { namedUpTo } from "./named.js";
import type { Example, Fault, SurveyCell, SurveyNote } from "./schema.js";

/** A cell, with what its notes need and survey.json does not hold. */
export interface Evidence {
  cell: SurveyCell;
  /** A valid value was tried, and did not draw its complaint. */
  isOwn: boolean;
  /** It is a rule by itself, and not only a near miss. */
  isRule: boolean;
  /** Many of its defects at once were accepted. */
  doseAccepted: boolean;
}

const mostNamed = 4;

/** For defects whose new value does not tell what was done. */
const deeds: Record<string, string> = {
  "absent-key": "a record without it",
  "broken-order": "a record that breaks this",
  "dropped-column": "a dropped column",
  "duplicate-key": "a repeated value",
  "duplicate-record": "a repeated record",
  "extra-column": "an extra one",
  "header-only": "one with none",
  "missing-value": "a missing value",
  "padded-duplicate-key": "a repeated key with a space after it",
  "ragged-row": "a row with one more",
  "repeated-item": "a repeated item",
};

const numberDefects = ["out-of-range", "fractional-integer", "not-a-number"];

function deedOf({ defect }: SurveyCell, example: Example | undefined): string {
  const after = example?.after;
  if (defect === "too-few-items" && after === "[]") return after;
  if (defect === "missing-value" && example?.afterType === "null") return "null";
  if (Object.hasOwn(deeds, defect) || after === undefined) return deeds[defect] ?? defect;
  const short = shortened(after, 40);
  // A value without a type is text, whatever it looks like, unless it is a number in a format without types.
  const isNumber = numberDefects.includes(defect) && !example?.beforeType;
  const isBare =
    example?.afterType === undefined
      ? isNumber && /^(-?[\d.]+|NaN)$/.test(after)
      : /^(-?[\d.]+|NaN|\[\])$/.test(after);
  return isBare ? short : JSON.stringify(short);
}

const accepted = ({ examples }: SurveyCell): Example[] =>
  examples.filter(({ outcome, reason }) => outcome === "miss" && reason !== "off-target");

/** The miss that shows a cell best: one that was accepted, if any was. */
const firstMiss = (cell: SurveyCell): Example | undefined =>
  accepted(cell)[0] ?? cell.examples.find(({ outcome }) => outcome === "miss");

/** A standing warning is a new line once its record's name changes, so one among silent misses proves nothing. */
export function hasLoneWarning({ result, examples }: SurveyCell): boolean {
  const warned = examples.filter(({ reason }) => reason === "unenforced");
  return result === "unenforced" && warned.length === 1 && examples.length >= leastMisses;
}

function noteOn(cells: readonly SurveyCell[], text: string): SurveyNote {
  const first = cells[0] as SurveyCell;
  const example = firstMiss(first)?.defect;
  return {
    text,
    corpus: first.corpus,
    file: first.file,
    cells: cells.map(({ id }) => id),
    example,
  };
}

const alike = (
  cells: readonly SurveyCell[],
  keyOf: (cell: SurveyCell) => unknown,
): SurveyCell[][] =>
  grouped(cells, (cell) => JSON.stringify([cell.corpus, cell.file, keyOf(cell)]));

function fieldsOf(cells: readonly SurveyCell[]): string {
  const fields = cells.map(({ field }) => field ?? "the table");
  return namedUpTo(mostNamed, fields);
}

/** A deed on the whole table has no field to say what "one" is. */
const tableDeeds: Record<string, string> = {
  "extra-column": "an extra field",
  "header-only": "a table with no records",
  "ragged-row": "a row with an extra cell",
};

function subjectOf(cell: SurveyCell, example: Example | undefined): string {
  if (Object.hasOwn(tableDeeds, cell.defect)) return tableDeeds[cell.defect] as string;
  if (cell.defect === "absent-key") return `a record without ${fieldsOf([cell])}`;
  return `${deedOf(cell, example)} in ${fieldsOf([cell])}`;
}

function partlyFaults(cells: readonly SurveyCell[]): Fault[] {
  return alike(cells, () => "").flatMap((ofTable) => {
    const groups: SurveyCell[][] = [];
    for (const cell of ofTable.toSorted((a, b) => b.tried - a.tried)) {
      const group = groups.find(
        ([lead]) => lead && stopAlike([...lead.examples, ...cell.examples]),
      );
      if (group) group.push(cell);
      else groups.push([cell]);
    }
    return groups.map((group) => {
      const [lead, ...rest] = group as [SurveyCell, ...SurveyCell[]];
      const subject = subjectOf(lead, firstMiss(lead));
      const also =
        rest.length > 0 ? ` It stops there for ${counted(rest.length, "more rule")} too.` : "";
      const masked =
        accepted(lead).length > 0 ? "" : " The rest were rejected only as harmless edits are.";
      const text = `The check misses ${subject} in some places: it ${lead.where}.${masked}${also}`;
      return { kind: "partly", ...noteOn(group, text) };
    });
  });
}

function unenforcedFaults(cells: readonly SurveyCell[]): Fault[] {
  return alike(cells, () => "").map((group) => {
    const lead = group[0] as SurveyCell;
    const example = lead.examples.find(({ reason }) => reason === "unenforced");
    const { code = "", message = code } = example?.blockers[0] ?? {};
    const subject = subjectOf(lead, example);
    const also =
      group.length > 1 ? ` So it does for ${counted(group.length - 1, "more rule")}.` : "";
    const text = `The check complains of ${subject}, and still accepts the data: "${shortened(message, 100)}".${also}`;
    return { kind: "unenforced", ...noteOn(group, text), example: example?.defect };
  });
}

function doseFaults(cells: readonly SurveyCell[]): Fault[] {
  return alike(cells, () => "").map((group) => {
    const lead = group[0] as SurveyCell;
    const count = lead.doses[0]?.count ?? 0;
    const cause =
      count === 256 ? " An exit code is one byte: does it exit with its count of errors?" : "";
    const subject = subjectOf(lead, lead.examples[0]);
    const text = `The check catches ${subject}, and accepts ${count} of them at once.${cause}`;
    return { kind: "dose-accepted", ...noteOn(group, text) };
  });
}

function nearMissFaults(cells: readonly SurveyCell[], byId: Map<string, Evidence>): Fault[] {
  return alike(cells, ({ defect }) => defect).map((group) => {
    const lead = group[0] as SurveyCell;
    const caught = byId.get(lead.nearMissOf ?? "")?.cell as SurveyCell;
    const also = group.length > 1 ? ` So it does in ${fieldsOf(group.slice(1))}.` : "";
    const text = `The check catches ${deedOf(caught, caught.examples[0])} in ${lead.field}, and lets ${deedOf(lead, firstMiss(lead))} through.${also}`;
    return { kind: "near-miss", ...noteOn(group, text) };
  });
}

export function faultsOf(evidence: readonly Evidence[]): Fault[] {
  const byId = new Map(evidence.map((one) => [one.cell.id, one]));
  const cells = (test: (one: Evidence) => boolean | undefined): SurveyCell[] =>
    evidence.filter(test).map(({ cell }) => cell);
  const isNearMiss = ({ cell }: Evidence): boolean | undefined =>
    cell.result === "through" && byId.get(cell.nearMissOf ?? "")?.isOwn;
  return [
    ...partlyFaults(
      cells(({ cell, isOwn }) => cell.result === "partly" && cell.caught > 0 && isOwn),
    ),
    ...unenforcedFaults(
      cells(({ cell, isOwn }) => cell.result === "unenforced" && isOwn && !hasLoneWarning(cell)),
    ),
    ...doseFaults(cells(({ cell, doseAccepted }) => cell.result === "caught" && doseAccepted)),
    ...nearMissFaults(cells(isNearMiss), byId),
  ];
}

function unguardedText(cell: SurveyCell): string {
  const misses = accepted(cell);
  const head = `${cell.rule}; ${deedOf(cell, misses[0])}`;
  if (misses.length < cell.tried)
    return `${head} got through ${misses.length} times in ${cell.tried}.`;
  const dose = cell.doses.find(({ caught }) => caught);
  return `${head} got through${dose ? `, though ${thousands(dose.count)} at once were caught` : ""}.`;
}

/** To a reader, a null and an absent key that both got through plainly are one finding. */
function saysRequired({ defect, examples, doses }: SurveyCell): boolean {
  return (
    ["missing-value", "absent-key"].includes(defect) &&
    examples.every(({ reason }) => reason === "silent") &&
    !doses.some(({ caught }) => caught)
  );
}

/** A rule that only another rule's check ever stopped is unguarded too. */
export function unguardedOf(evidence: readonly Evidence[], faults: readonly Fault[]): SurveyNote[] {
  const told = new Set(faults.flatMap(({ cells }) => cells));
  const isUnguarded = (cell: SurveyCell): boolean =>
    cell.result === "through" ||
    hasLoneWarning(cell) ||
    (cell.incidental === true && accepted(cell).length >= leastMisses);
  const cells = evidence
    .filter(({ cell, isRule }) => isRule && isUnguarded(cell) && !told.has(cell.id))
    .map(({ cell }) => cell);
  return alike(cells, (cell) => (saysRequired(cell) ? [cell.field] : cell.id)).map((group) => {
    const lead = group.find(({ defect }) => defect === "missing-value") ?? (group[0] as SurveyCell);
    const text =
      group.length > 1
        ? `${lead.rule}; null got through, and so did leaving it out.`
        : unguardedText(lead);
    return noteOn(group, text);
  });
}
