// Opens a private SQLite file. The driver's locks are not SQLite's own, so it is never given the user's.
import type { Database } from "node-sqlite3-wasm";
import { driver } from "../sql/driver.js";

export type { Database };

export async function withSqlite<T>(path: string, use: (database: Database) => T): Promise<T> {
  const { default: sqlite } = await driver("sqlite", () => import("node-sqlite3-wasm"));
  const database = new sqlite.Database(path, { fileMustExist: true });
  try {
    // The driver has no shared memory, and reads a write-ahead log only under this lock.
    database.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF");
    // Off is SQLite's own default: a foreign key stops only those writers who ask it to.
    database.exec("PRAGMA foreign_keys = OFF");
    return use(database);
  } finally {
    database.close();
  }
}
