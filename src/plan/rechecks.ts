// Knows a defect again after the data has changed, so that a baseline's hits can be tried once more.
import seedrandom from "seedrandom";
import * as z from "zod";
import type { Change } from "../data/change.js";
import { ItemTable } from "../data/items/table.js";
import { isSmall, perRow } from "../data/per-row.js";
import type { Table } from "../data/table.js";
import type { DefectMaker, Drawn } from "./defect-maker.js";
import type { Hash } from "./seed.js";

/** A record by its content, and the row that it had. */
const recordSchema = z.tuple([z.int(), z.string()]);

export const identitySchema = z.object({
  /** The same for the same edit to the same record, whichever row that has moved to. */
  edit: z.string(),
  /** The site's record, and then its donors. None for a corruptor with one site by nature. */
  records: z.array(recordSchema),
});

export type Identity = z.infer<typeof identitySchema>;
type KnownRecord = z.infer<typeof recordSchema>;

const digesters = new WeakMap<Table, (row: number) => string>();

function digesterOf(hash: Hash, table: Table): (row: number) => string {
  const digest =
    table instanceof ItemTable
      ? (row: number) => hash([table.source.record(table.recordOf(row)), table.stepsOf(row)])
      : (row: number) => hash(table.record(row));
  return isSmall(table.rows, 1) ? perRow(table.rows, digest) : digest;
}

function recordDigest(hash: Hash, table: Table, row: number): string {
  if (row < 1 || row > table.rows) return String(row);
  if (!digesters.has(table)) digesters.set(table, digesterOf(hash, table));
  return (digesters.get(table) as (row: number) => string)(row);
}

/** A change with no row number or offset left in it. */
function placeless(hash: Hash, change: Change, table: Table, sites: Table, site: number): unknown {
  const record = (row: number): string => recordDigest(hash, table, row);
  switch (change.kind) {
    case "set": {
      const text = table.column(change.field).preview(change.row, change.value);
      return [change.kind, record(change.row), change.field, text];
    }
    case "swap-records":
      return [change.kind, record(change.row), record(change.other)];
    case "append-record":
      return { ...change, row: recordDigest(hash, change.from ? sites : table, change.row) };
    case "bytes": {
      const from = sites.span(site)?.start ?? 0;
      const bytes = Buffer.from(change.bytes).toString("base64");
      return [change.kind, change.start - from, change.end - from, bytes];
    }
    default:
      return "row" in change ? { ...change, row: record(change.row) } : change;
  }
}

export function identityOf(hash: Hash, maker: DefectMaker, { defect, injection }: Drawn): Identity {
  const { siteTable } = maker;
  if (!siteTable) return { edit: defect.id, records: [] };
  const table = maker.opened.table ?? siteTable;
  const records = [defect.site, ...(injection.donors ?? [])].map(
    (row): KnownRecord => [row, recordDigest(hash, siteTable, row)],
  );
  const changes = injection.changes.map((change) =>
    placeless(hash, change, table, siteTable, defect.site),
  );
  return { edit: hash([records[0]?.[1], changes]), records };
}

/** Finds today's row of each record. The table is read through only if one of them has moved or gone. */
function rowFinder(
  hash: Hash,
  table: Table,
  wanted: readonly KnownRecord[],
): (record: KnownRecord) => number | undefined {
  const stayed = new Set(
    wanted.filter(([row, digest]) => recordDigest(hash, table, row) === digest),
  );
  const missing = new Set(wanted.flatMap((record) => (stayed.has(record) ? [] : record[1])));
  const moved = new Map<string, number>();
  for (let row = 1; row <= table.rows && missing.size > 0; row++) {
    const digest = recordDigest(hash, table, row);
    if (missing.delete(digest)) moved.set(digest, row);
  }
  return (record) => (stayed.has(record) ? record[0] : moved.get(record[1]));
}

/**
 * Makes the defect that a recheck's call names by its rows, "site,donor", so a worker needs no baseline.
 * The first random numbers are those that pick these donors.
 */
export function remake(maker: DefectMaker, rows: string): Drawn {
  const [site = 0, ...donors] = rows.split(",").map(Number);
  const picks = donors.map((donor) => (donor - 0.5) / (maker.siteTable?.rows ?? 1));
  const random = seedrandom(rows);
  return maker.at(site, {
    random: () => picks.shift() ?? random(),
    isDrawn: (row) => row === site,
  });
}

export interface Recheck extends Drawn {
  rows: string;
  identity: Identity;
}

/**
 * The former hits that today's draw lacks. Each is made anew by the corruptor, and kept only if that gives the
 * same edit: a key that dangled yesterday may exist today, and a sound check would rightly accept it.
 */
export function drawRechecks(
  hash: Hash,
  maker: DefectMaker,
  formerHits: readonly Identity[],
  drawn: readonly Identity[],
): Recheck[] {
  const { siteTable } = maker;
  const keyOf = (edit: string, row: number | undefined): string => `${edit}:${row}`;
  const taken = new Set(drawn.map(({ edit, records }) => keyOf(edit, records[0]?.[0])));
  if (!siteTable || formerHits.length === 0) return [];
  const rowOf = rowFinder(
    hash,
    siteTable,
    formerHits.flatMap(({ records }) => records),
  );
  const isSite = new Uint8Array(siteTable.rows + 1);
  for (const row of maker.sites) isSite[row] = 1;

  const rechecks: Recheck[] = [];
  for (const { edit, records } of formerHits) {
    const [site = 0] = records.slice(0, 1).map(rowOf);
    if (!isSite[site] || taken.has(keyOf(edit, site))) continue;
    // A donor that changed elsewhere may still lend the same value from its old row.
    const donors = records
      .slice(1)
      .map((donor) => rowOf(donor) ?? Math.min(donor[0], siteTable.rows));
    const rows = [site, ...donors].join();
    const made = remake(maker, rows);
    const identity = identityOf(hash, maker, made);
    if (identity.edit !== edit) continue;
    taken.add(keyOf(edit, site));
    rechecks.push({ ...made, rows, identity });
  }
  return rechecks.sort((a, b) => a.defect.site - b.defect.site);
}
