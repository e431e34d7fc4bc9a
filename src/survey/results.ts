// Turns the ledger of a survey into what survey.json says of its tables and cells.

import { grouped } from "../base/grouped.js";
import { compareText, counted, shortened } from "../base/text.js";
import type { DefectMaker } from "../plan/defect-maker.js";
import { matcher } from "../results/outcome.js";
import type { Cell, SurveyedTable } from "./cells.js";
import { firingOf, type ListedCheck } from "./firing.js";
import {
  complaintsIn,
  isAccepted,
  isUnread,
  Judge,
  type JudgedTry,
  uncreditedIn,
} from "./judge.js";
import type { Ledger } from "./ledger.js";
import { type Evidence, faultsOf, unguardedOf } from "./notes.js";
import {
  cellResults,
  type Example,
  type Survey,
  type SurveyCell,
  type SurveyTable,
} from "./schema.js";
import { whereOf } from "./where.js";

export interface Explored {
  surveyedTables: readonly SurveyedTable[];
  cells: readonly Cell[];
  ledger: Ledger;
  checks: readonly ListedCheck[];
  maker(cell: Cell): Promise<DefectMaker>;
}

type Findings = Pick<
  Survey,
  | "tables"
  | "counts"
  | "faults"
  | "unguarded"
  | "uncredited"
  | "neverFired"
  | "firedTogether"
  | "skipped"
  | "cells"
>;

const keptComplaints = 10;
export const longestValue = 500;

function exampleOf({ defect, places, outcome, reason, detail, credited }: JudgedTry): Example {
  const { id, before, after, ...place } = defect;
  const blockers = credited.slice(0, keptComplaints).map((complaint) => {
    const isSameRow = matcher({ code: complaint.code, sameRow: true }, () => places)(complaint);
    return isSameRow ? { ...complaint, sameRow: true as const } : complaint;
  });
  return {
    defect: id,
    ...place,
    before: before && shortened(before, longestValue),
    after: after && shortened(after, longestValue),
    outcome,
    reason,
    blockers,
    moreBlockers: credited.length - blockers.length || undefined,
    detail,
  };
}

function commonestCodes(tries: readonly JudgedTry[]): string[] {
  const codes = tries.flatMap(({ credited }) => [...new Set(credited.map(({ code }) => code))]);
  return grouped(codes, (code) => code)
    .sort((a, b) => b.length - a.length || compareText(a[0] ?? "", b[0] ?? ""))
    .slice(0, keptComplaints)
    .flatMap((same) => same.slice(0, 1));
}

async function evidenceOn(cell: Cell, judge: Judge, explored: Explored): Promise<Evidence> {
  const judged = judge.cell(cell);
  const { spread, dose } = judge.ledger.cell(cell);
  const { corpus, name } = cell.surveyed;
  return {
    cell: {
      id: cell.id,
      corpus,
      file: name.file,
      field: cell.field,
      defect: cell.defect,
      rule: cell.rule,
      strength: Number((cell.strength ?? 0).toFixed(3)),
      corruptor: cell.corruptor,
      nearMissOf: judge.caughtBeside(cell)?.id,
      result: judged.result,
      sites: spread?.sites,
      tried: judged.tries.length,
      caught: judged.hits.length,
      by: commonestCodes(judged.tries),
      where: judged.result === "partly" ? whereOf(judged, await explored.maker(cell)) : undefined,
      incidental: judged.incidental || undefined,
      doses: judge.doses(cell, explored.cells),
      examples: judged.tries.map(exampleOf),
    },
    isOwn: judged.incidental === false,
    isRule: cell.strength !== undefined,
    doseAccepted: dose?.said !== undefined && isAccepted(dose.said),
  };
}

function cellsIn({ corpus, name }: SurveyedTable, all: readonly SurveyCell[]): SurveyCell[] {
  return all.filter((cell) => cell.corpus === corpus && cell.file === name.file);
}

function tableOf(surveyed: SurveyedTable, ledger: Ledger, all: readonly SurveyCell[]): SurveyTable {
  const { corpus, name, profile } = surveyed;
  const cells = cellsIn(surveyed, all);
  const withCells = new Set(cells.flatMap(({ field }) => field ?? []));
  const inOrder = profile.fields.map(({ field }) => field).filter((field) => withCells.has(field));
  return {
    corpus,
    file: name.file,
    records: profile.table.rows,
    fields: [...new Set([...inOrder, ...withCells])],
    defects: [...new Set(cells.map(({ defect }) => defect))],
    unread: isUnread(ledger.table(surveyed)) || undefined,
  };
}

function uncreditedOf(
  surveyed: SurveyedTable,
  ledger: Ledger,
  all: readonly SurveyCell[],
): Survey["uncredited"] {
  const complaints = uncreditedIn(ledger.table(surveyed));
  const [first] = complaints;
  if (!first) return [];
  const masked = cellsIn(surveyed, all).filter(({ result }) => result === "masked");
  const said = shortened(first.message ?? first.code, 100);
  const unknown =
    masked.length > 0
      ? ` Nothing else was said of ${counted(masked.length, "rule")}. To learn whether a check guards ${masked.length > 1 ? "them" : "it"}, survey a command that does not make this complaint.`
      : "";
  const codes = [...new Set(complaints.map(({ code }) => code))].slice(0, keptComplaints);
  return [
    {
      text: `Harmless edits draw "${said}" too, so it counts as no catch.${unknown}`,
      corpus: surveyed.corpus,
      file: surveyed.name.file,
      cells: masked.map(({ id }) => id),
      codes,
      complaints: complaints.slice(0, keptComplaints),
    },
  ];
}

export async function findingsOf(explored: Explored): Promise<Findings> {
  const { surveyedTables, ledger } = explored;
  const judge = new Judge(ledger);
  const isMisfit = (cell: Cell): boolean =>
    ledger.cell(cell).misfit !== undefined && ledger.cell(cell).tries.length === 0;
  const isWanted = (cell: Cell): boolean =>
    cell.strength !== undefined ||
    ledger.cell(cell).tries.length > 0 ||
    judge.caughtBeside(cell) !== undefined;
  const read = explored.cells.filter(({ surveyed }) => !isUnread(ledger.table(surveyed)));

  const evidence: Evidence[] = [];
  for (const cell of read.filter((one) => isWanted(one) && !isMisfit(one)))
    evidence.push(await evidenceOn(cell, judge, explored));
  const cells = evidence.map(({ cell }) => cell);
  const faults = faultsOf(evidence);
  const calls = read.flatMap((cell) => {
    const { tries, dose } = ledger.cell(cell);
    return [...tries, ...(dose?.said ? [dose] : [])].map(({ said }) => complaintsIn(said));
  });
  const counts = cellResults.map((result) => [
    result,
    cells.filter((cell) => cell.result === result).length,
  ]);
  return {
    tables: surveyedTables.map((surveyed) => tableOf(surveyed, ledger, cells)),
    counts: Object.fromEntries(counts),
    faults,
    unguarded: unguardedOf(evidence, faults),
    uncredited: surveyedTables.flatMap((surveyed) => uncreditedOf(surveyed, ledger, cells)),
    ...firingOf(explored.checks, calls),
    skipped: read.filter(isMisfit).map((cell) => ({
      file: cell.surveyed.name.file,
      rule: cell.rule,
      reason: ledger.cell(cell).misfit ?? "",
    })),
    cells,
  };
}
