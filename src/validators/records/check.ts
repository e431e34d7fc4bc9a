// Holds every record of a copy to a schema, and turns what breaks it into blockers.

import type { Blocker } from "../../base/blocker.js";
import { codeOf } from "../../base/errors.js";
import { groupsBy } from "../../base/grouped.js";
import { isMapping } from "../../base/mapping.js";
import { isDelimited } from "../../config/formats.js";
import type { RecordIssue, RecordSchema, RecordsRun } from "../presets/preset.js";
import { type DataFile, type DataFiles, dataFilesIn } from "./data-files.js";
import { readRecords } from "./read.js";
import { Unparseable } from "./unparseable.js";

export interface RecordOptions extends Pick<RecordsRun, "records" | "empty"> {
  data: DataFiles[];
}

export type RecordCheck = RecordOptions & RecordSchema;

type Row = Record<string, unknown>;
type ListCheck = (records: unknown[]) => Promise<RecordIssue[]>;

function listCheck({ isList, issues }: RecordCheck): ListCheck {
  if (isList) return async (records) => issues(records);
  return async (records) => {
    const all: RecordIssue[] = [];
    for (const [index, record] of records.entries()) {
      for (const issue of await issues(record))
        all.push({ ...issue, path: [index, ...issue.path] });
    }
    return all;
  };
}

/** What a cell would be in JSON. Only plain spellings count: a space or 0x10 is no number. */
function typed(cell: string): unknown {
  if (cell === "") return null;
  if (/^(true|false)$/i.test(cell)) return cell.toLowerCase() === "true";
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(cell) && Number.isFinite(Number(cell))
    ? Number(cell)
    : undefined;
}

/** A cell that the schema refused as text, and what else it could be. */
interface Retyped {
  issue: RecordIssue;
  value: unknown;
}

/** CSV has only text. A cell becomes a number, a boolean or null only where the schema refuses the text. */
async function csvIssues(
  rows: Row[],
  check: ListCheck,
  { empty }: RecordOptions,
  decimal = ".",
): Promise<RecordIssue[]> {
  const blank = empty === "text" ? "" : empty === "null" ? null : undefined;
  const checkWith = (cells: Retyped[]): Promise<RecordIssue[]> => {
    const entries = rows.map((row) =>
      Object.entries(row).map(([field, cell]) => [field, cell || blank]),
    );
    const records = entries.map((all) =>
      Object.fromEntries(all.filter(([, cell]) => cell !== undefined)),
    );
    for (const { issue, value } of cells)
      records[issue.path[0] as number][issue.path[1] as string] = value;
    return check(records);
  };
  const first = await checkWith([]);
  const tried = first.flatMap((issue): Retyped[] => {
    const cell = rows[issue.path[0] as number]?.[issue.path[1] as string];
    if (
      !issue.wrongKind ||
      issue.path.length !== 2 ||
      typeof cell !== "string" ||
      (cell === "" && empty)
    )
      return [];
    const value = typed(cell.replace(decimal, "."));
    return value === undefined ? [] : [{ issue, value }];
  });
  if (tried.length === 0) return first;
  const second = await checkWith(tried);
  // A JSON Schema that names no type takes null without wanting it, and that would hide its `required`.
  const isRequired = ({ issue, value }: Retyped): boolean =>
    value === null && issue.code === "required";
  const probes = tried.filter(isRequired).map(({ issue }) => ({ issue, value: {} }));
  const placesOf = (issues: RecordIssue[]): Set<string> =>
    new Set(issues.map(({ path }) => path.join()));
  const refused = placesOf(second);
  const hasType = placesOf(probes.length > 0 ? await checkWith(probes) : []);
  const kept = tried.filter((cell) => {
    const place = cell.issue.path.join();
    return (
      cell.value !== null || (!refused.has(place) && (!isRequired(cell) || hasType.has(place)))
    );
  });
  return kept.length === tried.length ? second : checkWith(kept);
}

/** The records of a part, each with the values of its partition. */
function withPartition(value: unknown, { format, partition = {} }: DataFile): unknown[] {
  const cells = Object.entries(partition).map(([key, cell]) => [
    key,
    isDelimited(format) ? String(cell ?? "") : cell,
  ]);
  return [value]
    .flat()
    .map((record) => (isMapping(record) ? { ...record, ...Object.fromEntries(cells) } : record));
}

/** Each file alone, but the parts of a named folder together, so that a rule for the whole list spans them. */
function tablesOf(files: readonly DataFile[]): Map<string, DataFile[]> {
  return groupsBy(files, (data) => (data.partition && data.folder) || data.file);
}

async function issuesIn(
  value: unknown,
  data: DataFile,
  options: RecordCheck,
): Promise<RecordIssue[]> {
  const check = listCheck(options);
  if (isDelimited(data.format)) return csvIssues(value as Row[], check, options, data.decimal);
  return options.isList ? options.issues(value) : check(Array.isArray(value) ? value : [value]);
}

/** Every record of a copy's data files, held to a schema. */
export async function checkRecords(corpus: string, options: RecordCheck): Promise<Blocker[]> {
  const { root, files } = dataFilesIn(corpus, options.data);
  const blockers: Blocker[] = [];
  for (const [name, parts] of tablesOf(files)) {
    let file = name;
    try {
      const values: unknown[] = [];
      for (const data of parts) {
        file = data.file;
        const value = await readRecords(root, {
          ...data,
          records: options.records ?? data.records,
        });
        values.push(data.partition ? withPartition(value, data) : value);
      }
      file = name;
      const whole = values.length === 1 ? values[0] : values.flat();
      for (const { code, message, path } of await issuesIn(whole, parts[0] as DataFile, options)) {
        const row = typeof path[0] === "number" ? path[0] + 1 : undefined;
        blockers.push({
          code,
          message,
          file,
          row,
          field: path
            .slice(row ? 1 : 0)
            .map(String)
            .join("."),
        });
      }
    } catch (error) {
      if (error instanceof Unparseable)
        blockers.push({ code: "unparseable", message: error.message, file, row: error.row });
      else if (codeOf(error) === "ENOENT" && (error as NodeJS.ErrnoException).path?.endsWith(file))
        blockers.push({ code: "missing-file", file });
      else throw error;
    }
  }
  return blockers;
}
