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
function typed(cell: unknown): unknown {
  if (cell === "") return null;
  if (typeof cell !== "string") return undefined;
  if (/^(true|false)$/i.test(cell)) return cell.toLowerCase() === "true";
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(cell) && Number.isFinite(Number(cell))
    ? Number(cell)
    : undefined;
}

/** CSV has only text. A cell becomes a number, a boolean or null only where the schema refuses the text and takes that. */
async function csvIssues(rows: Row[], check: ListCheck, { empty }: RecordOptions, decimal = "."): Promise<Issue[]> {
  const blank = empty === "text" ? "" : empty === "null" ? null : undefined;
  const asText = (row: Row): Row =>
    Object.fromEntries(
      Object.entries(row)
        .map(([field, cell]) => [field, cell || blank])
        .filter(([, cell]) => cell !== undefined),
    );
  const withTyped = (cells: Issue[]): Row[] => {
    const records = rows.map(asText);
    for (const {
      path: [index, field],
    } of cells)
      (records[index as number] as Row)[field as string] = reread(index, field);
    return records;
  };
  const reread = (index: unknown, field: unknown): unknown => {
    const cell = rows[index as number]?.[field as string];
    return cell === "" && empty
      ? undefined
      : typed(decimal === "," && typeof cell === "string" ? cell.replace(",", ".") : cell);
  };
  const first = await check(rows.map(asText));
  const tried = first.filter(
    ({ wrongKind, path }) => wrongKind && path.length === 2 && reread(path[0], path[1]) !== undefined,
  );
  if (tried.length === 0) return first;
  const second = await check(withTyped(tried));
  const failed = new Set(second.filter(({ wrongKind }) => wrongKind).map(({ path }) => path.join()));
  // A number that the schema refuses too is still best told of as a number, unless the cell was empty.
  const kept = tried.filter(({ path }) => !failed.has(path.join()) || reread(path[0], path[1]) !== null);
  return kept.length === tried.length ? second : check(withTyped(kept));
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
