import { extname, join } from "node:path";
import type { Reading } from "../../config/corpus-schema.js";
import { shown } from "../../config/document.js";
import type { Table } from "../table.js";
import { CsvTable } from "./csv/table.js";
import { invalid, unsupported } from "./faults.js";
import { TextFile } from "./text-file.js";

/** The files that a format reads from. */
export interface Source {
  readonly root: string;
  readonly files: readonly string[];
  bytes(file: string): Buffer;
  table(file: string): Promise<Table>;
}

/** Whether a file's name says that it holds records. */
export function looksLikeTable(file: string): boolean {
  return /\.(csv|tsv|jsonl|ndjson|json|ya?ml|parquet)$/i.test(file);
}

const opened = new WeakMap<Source, Map<string, Table>>();

export async function openTable(source: Source, file: string, reading: Reading): Promise<Table> {
  const tables = opened.get(source) ?? new Map<string, Table>();
  opened.set(source, tables);
  const neighbours = (name: string): Table => {
    const table = tables.get(name);
    if (table) return table;
    throw unsupported(file, `the corruptor copies from "${name}", which it has not opened with corpus.table`);
  };
  const bytes = source.bytes(file);
  const path = shown(join(source.root, file));
  const format = reading.format ?? extname(file).slice(1).toLowerCase();
  if (format !== "csv" && format !== "tsv") throw invalid(path, "no format reads this file.");
  const table = new CsvTable(new TextFile(file, path, bytes, reading), format === "tsv" ? "\t" : ",", neighbours);
  tables.set(file, table);
  return table;
}
