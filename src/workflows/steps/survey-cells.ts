// Finds the data within a survey's scope, and the rules that it keeps.

import { resolve } from "node:path";
import { GatespikeError, SettingError } from "../../base/errors.js";
import { nameFrom } from "../../base/files.js";
import { corruptorNames } from "../../builtins/corruptors.js";
import { dataFormatNames } from "../../config/formats.js";
import { type Ask, unreadByFolder, unreadTogether } from "../../execute/unread-folders.js";
import { findCorruptor } from "../../plan/find-corruptor.js";
import type { Hash } from "../../plan/seed.js";
import {
  type Cell,
  cellsOf,
  type Proposer,
  profiled,
  type SurveyedTable,
  unprofiled,
} from "../../survey/cells.js";
import { type FoundTable, findTables, tablesAmong } from "../../survey/find-tables.js";
import type { Ledger, TableEntry } from "../../survey/ledger.js";
import type { Survey } from "../../survey/schema.js";
import type { Scope, ScopedCorpus } from "./survey-scope.js";

export interface Rules {
  surveyedTables: SurveyedTable[];
  cells: Cell[];
  /** The files that could not be read. */
  skipped: Survey["skipped"];
}

async function ownProposer(path: string, directory: string): Promise<Proposer> {
  const use = `./${nameFrom(directory, resolve(path))}`;
  const fault = (reason: string, cause?: unknown): GatespikeError =>
    new GatespikeError("invalid-argument", `--corruptor: ${reason}`, { cause });
  const corruptor = await findCorruptor(use, directory).catch((error: unknown) => {
    throw error instanceof SettingError
      ? fault(error.message.replace(/ Paths start .*/, ""), error)
      : error;
  });
  if (!corruptor.survey) throw fault(`${path} proposes no cells. Give it a \`survey\` function.`);
  return { use, corruptor };
}

/** `own` has the paths of the user's corruptors, beside those that the configuration uses. */
export async function proposersOf(
  { directory, uses }: Scope,
  own: readonly string[],
): Promise<Proposer[]> {
  const proposers: Proposer[] = [];
  for (const use of new Set([...corruptorNames, ...uses]))
    proposers.push({ use, corruptor: await findCorruptor(use, directory) });
  for (const path of own) proposers.push(await ownProposer(path, directory));
  return proposers;
}

function noData(skipped: Survey["skipped"]): GatespikeError {
  const [first] = skipped;
  const why = first
    ? `no data could be read. ${first.reason}`
    : `no data was found. A survey reads records in ${dataFormatNames.join(", ")} files. Name yours: gatespike survey FILE -- COMMAND`;
  return new GatespikeError("invalid-corpus", why);
}

/** The tables of each corpus, before any rule is looked for. */
export interface FoundData {
  corpora: { corpus: ScopedCorpus; tables: FoundTable[]; spare: string[] }[];
  skipped: Survey["skipped"];
}

export async function dataIn(scope: Scope): Promise<FoundData> {
  const data: FoundData = { corpora: [], skipped: [] };
  for (const corpus of scope.corpora) {
    const { tables, skipped, spare } = await findTables(corpus.dataset, corpus.wanted);
    if (tables.length > 0) data.corpora.push({ corpus, tables, spare });
    data.skipped.push(...skipped);
  }
  if (data.corpora.length === 0) throw noData(data.skipped);
  return data;
}

export interface RuleSearch {
  proposers: readonly Proposer[];
  hash: Hash;
  ledger: Ledger;
  askOf(corpus: string): Ask;
}

/** If the check reads none of the likely tables, its data may lie among the tests, examples or docs after all. */
async function sortedOut(
  { corpus: { dataset }, tables, spare }: FoundData["corpora"][number],
  ask: Ask,
): Promise<{ rest: FoundTable[]; unread: Map<FoundTable, TableEntry> }> {
  const entry = spare.length > 0 ? await unreadTogether(dataset, tables, ask) : undefined;
  const open = entry ? await tablesAmong(dataset, spare) : tables;
  const unread = new Map([
    ...(entry ? tables.map((table) => [table, entry] as const) : []),
    ...(await unreadByFolder(dataset, open, ask)),
  ]);
  return { rest: open.filter((table) => !unread.has(table)), unread };
}

/** A table in a folder that is never read is listed, and has no rules. */
export async function rulesIn(
  { corpora, skipped }: FoundData,
  { proposers, hash, ledger, askOf }: RuleSearch,
): Promise<Rules> {
  const read: SurveyedTable[] = [];
  const ignored: SurveyedTable[] = [];
  for (const found of corpora) {
    const { corpus } = found;
    const { rest, unread } = await sortedOut(found, askOf(corpus.id));
    read.push(...profiled(corpus.id, rest));
    for (const [table, entry] of unread) {
      const surveyed = unprofiled(corpus.id, table);
      Object.assign(ledger.table(surveyed), entry);
      ignored.push(surveyed);
    }
  }
  return { surveyedTables: [...read, ...ignored], cells: cellsOf(read, proposers, hash), skipped };
}
