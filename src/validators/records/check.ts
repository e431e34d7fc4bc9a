import type { Blocker } from "../../base/blocker.js";
import { codeOf } from "../../base/errors.js";
import { type DataFile, type DataFiles, dataFilesIn } from "./data-files.js";
import { readRecords, Unparseable } from "./read.js";

export interface Issue {
  code: string;
  message: string;
  path: readonly PropertyKey[];
  /** The value is absent or of another type, so a CSV cell that was read another way might pass. */
  wrongKind: boolean;
}

export interface RecordOptions {
  data: DataFiles[];
  records?: string | undefined;
  /** What an empty CSV cell is. The default is absent, or null where the schema wants that. */
  empty?: "absent" | "null" | "text" | undefined;
}

export interface RecordCheck extends RecordOptions {
  /** It describes the list of records, not one of them. */
  isList: boolean;
  issues(value: unknown): Issue[] | Promise<Issue[]>;
}

type Row = Record<string, unknown>;
type ListCheck = (records: unknown[]) => Promise<Issue[]>;

function listCheck({ isList, issues }: RecordCheck): ListCheck {
  if (isList) return async (records) => issues(records);
  return async (records) => {
    const all: Issue[] = [];
    for (const [index, record] of records.entries()) {
      for (const issue of await issues(record)) all.push({ ...issue, path: [index, ...issue.path] });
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
  issue: Issue;
  value: unknown;
}

/** CSV has only text. A cell becomes a number, a boolean or null only where the schema refuses the text. */
async function csvIssues(rows: Row[], check: ListCheck, { empty }: RecordOptions, decimal = "."): Promise<Issue[]> {
  const blank = empty === "text" ? "" : empty === "null" ? null : undefined;
  const checkWith = (cells: Retyped[]): Promise<Issue[]> => {
    const entries = rows.map((row) => Object.entries(row).map(([field, cell]) => [field, cell || blank]));
    const records = entries.map((all) => Object.fromEntries(all.filter(([, cell]) => cell !== undefined)));
    for (const { issue, value } of cells) records[issue.path[0] as number][issue.path[1] as string] = value;
    return check(records);
  };
  const first = await checkWith([]);
  const tried = first.flatMap((issue): Retyped[] => {
    const cell = rows[issue.path[0] as number]?.[issue.path[1] as string];
    if (!issue.wrongKind || issue.path.length !== 2 || typeof cell !== "string" || (cell === "" && empty)) return [];
    const value = typed(cell.replace(decimal, "."));
    return value === undefined ? [] : [{ issue, value }];
  });
  if (tried.length === 0) return first;
  const second = await checkWith(tried);
  // A JSON Schema that names no type takes null without wanting it, and that would hide its `required`.
  const isRequired = ({ issue, value }: Retyped): boolean => value === null && issue.code === "required";
  const probes = tried.filter(isRequired).map(({ issue }) => ({ issue, value: {} }));
  const placesOf = (issues: Issue[]): Set<string> => new Set(issues.map(({ path }) => path.join()));
  const [refused, hasType] = [placesOf(second), placesOf(probes.length > 0 ? await checkWith(probes) : [])];
  const kept = tried.filter((cell) => {
    const place = cell.issue.path.join();
    return cell.value !== null || (!refused.has(place) && (!isRequired(cell) || hasType.has(place)));
  });
  return kept.length === tried.length ? second : checkWith(kept);
}

async function fileIssues(root: string, data: DataFile, options: RecordCheck): Promise<Issue[]> {
  const value = await readRecords(root, { ...data, records: options.records ?? data.records });
  const check = listCheck(options);
  if (data.format === "csv" || data.format === "tsv") return csvIssues(value as Row[], check, options, data.decimal);
  return options.isList ? options.issues(value) : check(Array.isArray(value) ? value : [value]);
}

/** Every record of a copy's data files, held to a schema. */
export async function checkRecords(corpus: string, options: RecordCheck): Promise<Blocker[]> {
  const { root, files } = dataFilesIn(corpus, options.data);
  const blockers: Blocker[] = [];
  for (const data of files) {
    const { file } = data;
    try {
      for (const { code, message, path } of await fileIssues(root, data, options)) {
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
