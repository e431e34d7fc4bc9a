// An engine that keeps a database in one file, and how such a file is told from others.
import { closeSync, openSync, readSync } from "node:fs";
import type { TableEdit } from "./edit.js";
import type { Snapshot } from "./snapshot.js";

export interface FileEngine {
  /** The endings of the files that it keeps beside a database, such as its write-ahead log. */
  companions: readonly string[];
  /** Copies the user's file with its log, without a write to either, and folds the log into the copy. */
  snapshot(source: string, copy: string): Promise<Snapshot>;
  /** Edits a fresh copy of the snapshot. Throws Prevented. */
  write(copy: string, edit: TableEdit): Promise<void>;
}

/** The first bytes of a file. None if it cannot be read. */
export function headOf(path: string, length: number): Buffer {
  const head = Buffer.alloc(length);
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    return head.subarray(0, readSync(file, head, 0, length, 0));
  } catch {
    return Buffer.alloc(0);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

export function engineByHead(head: Buffer): "sqlite" | "duckdb" | undefined {
  if (head.toString("latin1", 0, 16) === "SQLite format 3\0") return "sqlite";
  return head.toString("latin1", 8, 12) === "DUCK" && head[15] === 0 ? "duckdb" : undefined;
}

export const engineOf = (path: string): "sqlite" | "duckdb" | undefined =>
  engineByHead(headOf(path, 16));
