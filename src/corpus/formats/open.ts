import { GatespikeError } from "../../base/errors.js";
import type { Reading } from "../../config/corpus-schema.js";
import type { Table } from "../table.js";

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

export async function openTable(_source: Source, file: string, _reading: Reading): Promise<Table> {
  throw new GatespikeError("invalid-corpus", `${file}: no format reads this file.`);
}
