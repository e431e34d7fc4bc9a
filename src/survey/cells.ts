// Asks each corruptor what it would try on each table, and puts the strongest rules first.
import { GatespikeError, messageOf } from "../base/errors.js";
import { isMapping } from "../base/mapping.js";
import type { CorruptorConfig } from "../config/schema.js";
import type { Corruptor } from "../data/corruptor.js";
import type { Profile, Proposal } from "../data/profile.js";
import type { Hash } from "../plan/seed.js";
import type { FoundTable, TableName } from "./find-tables.js";
import { profilesOf } from "./profile.js";

/** A table that is surveyed. */
export interface SurveyedTable {
  corpus: string;
  name: TableName;
  profile: Profile;
}

/** A rule that the data keeps, with the corruptor that breaks it. */
export interface Cell {
  id: string;
  surveyed: SurveyedTable;
  field: string | undefined;
  defect: string;
  rule: string;
  /** Absent for a cell that is tried only as a near miss. */
  strength: number | undefined;
  corruptor: CorruptorConfig;
  /** The cells whose check should catch this one too. */
  beside: Cell[];
}

/** A corruptor, with what `use` calls it. */
export interface Proposer {
  use: string;
  corruptor: Corruptor;
}

/** A table whose fields are not read. */
export function unprofiled(corpus: string, { file, records, table }: FoundTable): SurveyedTable {
  const name = { file, ...(records !== undefined && { records }) };
  return { corpus, name, profile: { table, fields: [], tables: [] } };
}

export function profiled(corpus: string, found: readonly FoundTable[]): SurveyedTable[] {
  const profiles = profilesOf(found.map(({ table }) => table));
  return found.map((one, at) => ({
    ...unprofiled(corpus, one),
    profile: profiles[at] as Profile,
  }));
}

/** A gate names a table of a database by `table`, and by `file` only in a folder. */
function asWritten(settings: CorruptorConfig, { profile }: SurveyedTable): CorruptorConfig {
  const placed = <Place extends Record<string, unknown>>(place: Place): Place => {
    const found = profile.tables.find(({ table }) => table.name === place.file)?.table.inDatabase;
    if (!found) return place;
    const { use, file: _name, ...rest } = place;
    return { ...(use !== undefined && { use }), ...found, ...rest } as unknown as Place;
  };
  const { references } = settings;
  return placed(isMapping(references) ? { ...settings, references: placed(references) } : settings);
}

function proposalsOf({ use, corruptor }: Proposer, { profile }: SurveyedTable): Proposal[] {
  try {
    return [...(corruptor.survey?.(profile) ?? [])];
  } catch (error) {
    // The data does not fit it, as when a column's dates can be read two ways.
    if (error instanceof GatespikeError) return [];
    const message = `the corruptor ${use} threw in \`survey\`: ${messageOf(error)}. Mend its module.`;
    throw new GatespikeError("invalid-configuration", message, { cause: error });
  }
}

function cellsOfTable(surveyed: SurveyedTable, proposers: readonly Proposer[], hash: Hash): Cell[] {
  const nearMissOf = new Map<Cell, readonly string[]>();
  const cells = new Map<string, Cell>();
  for (const proposer of proposers) {
    const proposals = proposalsOf(proposer, surveyed).sort(
      (a, b) => (b.strength ?? 0) - (a.strength ?? 0),
    );
    for (const [rank, proposal] of proposals.entries()) {
      // The fortieth rule of one kind tells less than the first of another.
      const strength = proposal.strength && proposal.strength / (1 + rank / 50);
      const { field, rule, options = field === undefined ? {} : { field } } = proposal;
      const corruptor = asWritten({ use: proposer.use, ...surveyed.name, ...options }, surveyed);
      const id = hash([surveyed.corpus, corruptor]).slice(0, 8);
      const defect = proposer.corruptor.name;
      const cell = { id, surveyed, field, defect, rule, strength, corruptor, beside: [] };
      cells.set(id, cell);
      if (proposal.nearMissOf) nearMissOf.set(cell, proposal.nearMissOf);
    }
  }
  const all = [...cells.values()];
  for (const [cell, names] of nearMissOf) {
    cell.beside = all.filter(({ field, defect }) => field === cell.field && names.includes(defect));
  }
  return all;
}

/** Among rules of one strength, those of the larger table come first. */
export function cellsOf(
  surveyedTables: readonly SurveyedTable[],
  proposers: readonly Proposer[],
  hash: Hash,
): Cell[] {
  return surveyedTables
    .toSorted((a, b) => b.profile.table.rows - a.profile.table.rows)
    .flatMap((surveyed) => cellsOfTable(surveyed, proposers, hash))
    .sort((a, b) => (b.strength ?? 0) - (a.strength ?? 0));
}
