// DuckDB as an engine for database files.
import { chmodSync, constants, copyFileSync, existsSync, realpathSync } from "node:fs";
import { GatespikeError, messageOf } from "../../../base/errors.js";
import { shown } from "../../../config/document.js";
import { invalid } from "../../formats/faults.js";
import type { FileEngine } from "../sql/file-engine.js";
import type { Snapshot, StoredRow, TableInfo } from "../sql/snapshot.js";
import { selectAll, storedRow, type Texts } from "../sql/typed-sql.js";
import { catalogueOf } from "./catalogue.js";
import { type DuckSession, editingDuckdb, withDuckdb } from "./connection.js";
import { writeDuckdb } from "./write.js";

function faultOf(source: string, cause: unknown): GatespikeError {
  if (cause instanceof GatespikeError) return cause;
  const [said = ""] = messageOf(cause).split("\n");
  if (/Could not set lock|already open in/.test(said)) {
    const pid = /\(PID \d+\)/.exec(said)?.[0];
    return new GatespikeError(
      "database-locked",
      `${shown(source)} is locked: another program${pid ? ` ${pid}` : ""} has it open for writing. Close it there, or open it there read-only.`,
      { cause },
    );
  }
  const remedy = "If a newer DuckDB wrote it, run: npm install @duckdb/node-api@latest";
  return invalid(shown(source), `DuckDB cannot read it: ${said} ${remedy}`, { cause });
}

/** A reader's lock keeps writers out. Closing any handle on the file gives that lock up, so the file is copied last. */
function copyUnderLock(source: string, copy: string): Promise<void> {
  return withDuckdb(source, "READ_ONLY", async () => {
    for (const ending of existsSync(`${source}.wal`) ? [".wal", ""] : [""]) {
      copyFileSync(source + ending, copy + ending, constants.COPYFILE_FICLONE);
      chmodSync(copy + ending, 0o600);
    }
  });
}

async function readRows(
  { connection, dialect }: DuckSession,
  table: TableInfo,
  take: (row: StoredRow) => void,
): Promise<void> {
  const result = await connection.stream(selectAll(dialect, table));
  for await (const rows of result.yieldRows())
    for (const row of rows) take(storedRow(table, row as Texts));
}

export const duckdb: FileEngine = {
  companions: [".wal"],

  async snapshot(source, copy): Promise<Snapshot> {
    const unreadable = (cause: unknown): never => {
      throw faultOf(source, cause);
    };
    await copyUnderLock(realpathSync(source), copy).catch(unreadable);
    // Closing it folds the log in.
    const catalogue = await withDuckdb(copy, "READ_WRITE", catalogueOf).catch(unreadable);
    return {
      engine: "duckdb",
      ...catalogue,
      read: (table, take) =>
        withDuckdb(copy, "READ_ONLY", (session) => readRows(session, table, take)).catch(
          unreadable,
        ),
    };
  },

  async write(copy, edit) {
    const { name, info } = edit.table;
    if (edit.size > 0 && info.columns.some((column) => column.name.toLowerCase() === "rowid"))
      throw invalid(
        name,
        'its column "rowid" hides the number by which DuckDB finds a row. Rename it.',
      );
    await editingDuckdb(copy, (session) => writeDuckdb(session, edit));
  },
};
