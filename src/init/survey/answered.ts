// Turns the cells of a survey that some check answered into gates.
import { posix } from "node:path";
import type { Expect } from "../../config/schema.js";
import type { Json } from "../../data/change.js";
import { ItemTable, recordsOf } from "../../data/items/table.js";
import type { Table } from "../../data/table.js";
import type { DefectMaker } from "../../plan/defect-maker.js";
import { matcher } from "../../results/outcome.js";
import { hasLoneWarning } from "../../survey/notes.js";
import type { Complaint, Example, Survey, SurveyCell } from "../../survey/schema.js";
import { expectationFor, type Said } from "./expectation.js";

export interface AnsweredCell {
  cell: SurveyCell;
  /** Its id in the survey. */
  validator: string;
  /** Absent where the validator is read by its exit code. */
  expect?: Expect;
  /** What that validator said of each defect that it answered. */
  complaints: Complaint[][];
  /** It rejected some of them without a word. */
  isSilent?: boolean;
  /** Undefined for a corruptor with one site by nature. */
  sites: number | undefined;
}

/** A longer value is quoted or cut short, if a check prints it at all. */
const longestValue = 300;
const mostSearchedRows = 2000;
const leastToCompare = 3;

function complaintsOf({ outcome, reason, blockers }: Example, validator: string): Complaint[] {
  const own = blockers.filter((blocker) => blocker.validator === validator);
  if (outcome === "hit") return own.filter(({ severity }) => severity !== "warning");
  return reason === "unenforced" ? own : [];
}

/** The validator that answered most of a cell's defects, with those defects. Catches go before warnings. */
function answerTo(cell: SurveyCell, survey: Survey) {
  const hits = cell.examples.filter(({ outcome }) => outcome === "hit");
  const answers = survey.validators.map((validator) => ({
    validator,
    examples: (hits.length > 0 ? hits : cell.examples).filter(
      (example) => complaintsOf(example, validator.id).length > 0,
    ),
  }));
  const [most] = answers.sort(
    (a, b) =>
      b.examples.length - a.examples.length ||
      Number(b.validator.attributed) - Number(a.validator.attributed),
  );
  return most?.examples.length ? [{ cell, ...most }] : [];
}

function leavesOf(value: Json): string[] {
  if (value === null) return [];
  return typeof value === "object" ? Object.values(value).flatMap(leavesOf) : [String(value)];
}

/** A defect of the whole file may draw a complaint of any record, and the few that are kept are not the first. */
function valuesNamed(table: Table, { blockers }: Example): string[] {
  const said = blockers.map(({ code, message = "" }) => `${code}\n${message}`).join("\n");
  const rows = Array.from({ length: Math.min(table.rows, mostSearchedRows) }, (_, at) => at + 1);
  const values = new Set(rows.flatMap((row) => leavesOf(table.record(row))));
  return [...values].filter((value) => value.trim() !== "" && said.includes(value));
}

function valuesAt({ siteTable, opened }: DefectMaker, example: Example): string[] {
  if (!siteTable) return opened.table ? valuesNamed(opened.table, example) : [];
  const row = siteTable instanceof ItemTable ? siteTable.recordOf(example.site) : example.site;
  const { file, record, before, after } = example;
  const isOneOfMany = siteTable.files.length > 1;
  const shown = [example.row?.toString(), record, before, after, isOneOfMany ? file : undefined];
  return [...shown, ...leavesOf(recordsOf(siteTable).record(row))]
    .flatMap((value) => value?.trim() || [])
    .filter((value) => value.length <= longestValue);
}

/** A repeat may be blamed on either record, and so few complaints do not show which words are the other's. */
function valuesOfOthers({ siteTable }: DefectMaker, cell: SurveyCell, example: Example): string[] {
  const isTooFew = cell.examples.length < leastToCompare;
  if (!siteTable || !isTooFew || !cell.defect.includes("duplicate")) return [];
  return valuesNamed(recordsOf(siteTable), example);
}

/** A check may name any file of a table, with or without its folder. */
function filesNamed({ opened }: DefectMaker, { blockers }: Example): string[] {
  if (opened.files.length === 1) return [];
  const names = opened.files.flatMap((file) => [file, posix.basename(file)]);
  return names.filter((name) => blockers.some(({ message }) => message?.includes(name)));
}

/**
 * A cell that only the check of another rule answered would measure that check a second time. And if that check
 * answers only by chance, the gate would blame it for a rule that it never claimed.
 */
function withoutBystanders(answered: readonly AnsweredCell[]): AnsweredCell[] {
  const ownOrChance = answered.filter(({ cell }) => !cell.incidental || cell.result === "partly");
  const taken = new Set(ownOrChance.flatMap(({ cell }) => cell.by));
  return answered.filter(
    ({ cell }) => !cell.incidental || !cell.by.some((code) => taken.has(code)),
  );
}

/**
 * A near miss is tried once, which does not show what is said of other records. So it expects what the plain defect
 * drew in all of its records, if it drew that too.
 */
function withPlainExpect(one: AnsweredCell, all: readonly AnsweredCell[]): AnsweredCell {
  const { expect } =
    all.find(
      ({ cell, validator }) => cell.id === one.cell.nearMissOf && validator === one.validator,
    ) ?? {};
  const isTooFew = one.complaints.length < Math.min(leastToCompare, one.sites ?? 0);
  if (!expect || expect.any || !isTooFew) return one;
  const matches = matcher({ ...expect, sameRow: undefined }, () => []);
  const fits = (complaint: Complaint): boolean =>
    matches(complaint) && (!expect.sameRow || complaint.sameRow === true);
  return one.complaints.every((said) => said.some(fits)) ? { ...one, expect } : one;
}

export async function answeredCells(
  survey: Survey,
  makerOf: (cell: SurveyCell) => Promise<DefectMaker>,
): Promise<AnsweredCell[]> {
  const answers = survey.cells
    .filter((cell) => !hasLoneWarning(cell))
    .flatMap((cell) => answerTo(cell, survey));
  const answered: AnsweredCell[] = [];
  for (const { cell, validator, examples } of answers) {
    const maker = await makerOf(cell);
    const said = examples.map(
      (example): Said => ({
        file: example.file,
        complaints: complaintsOf(example, validator.id),
        values: [
          ...valuesAt(maker, example),
          ...valuesOfOthers(maker, cell, example),
          ...filesNamed(maker, example),
        ],
      }),
    );
    const others = answers
      .filter((other) => other.cell !== cell)
      .flatMap((other) => other.examples.flatMap((example) => complaintsOf(example, validator.id)));
    answered.push({
      cell,
      validator: validator.id,
      expect: validator.attributed ? expectationFor(cell, said, others) : undefined,
      complaints: said.map(({ complaints }) => complaints),
      sites: maker.siteTable && maker.sites.length,
    });
  }
  return withoutBystanders(answered.map((one) => withPlainExpect(one, answered)));
}
