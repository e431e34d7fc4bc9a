// SQLite as an engine for database files.
import { GatespikeError, messageOf } from "../../../base/errors.js";
import { shown } from "../../../config/document.js";
import { invalid } from "../../formats/faults.js";
import type { FileEngine } from "../sql/file-engine.js";
import type { Snapshot } from "../sql/snapshot.js";
import { withSqlite } from "./connection.js";
import { copyAtRest } from "./copy.js";
import { namesIn, readRows, tableInfo } from "./read.js";
import { writeEdit } from "./write.js";

export const sqlite: FileEngine = {
  companions: ["-wal", "-shm", "-journal"],

  async snapshot(source, copy) {
    const unreadable = (cause: unknown): never => {
      if (cause instanceof GatespikeError) throw cause;
      const remedy = 'Check it with sqlite3 and "PRAGMA integrity_check".';
      throw invalid(shown(source), `SQLite cannot read it: ${messageOf(cause)}. ${remedy}`, {
        cause,
      });
    };
    await copyAtRest(source, copy);
    return withSqlite(copy, (database): Snapshot => {
      // This folds the log in, so that the file is whole by itself.
      database.exec("PRAGMA journal_mode = DELETE");
      const definitions = database.all("SELECT sql FROM sqlite_schema ORDER BY type, name");
      return {
        engine: "sqlite",
        tables: namesIn(database, "table").map((name) => tableInfo(database, name)),
        views: namesIn(database, "view"),
        definitions: JSON.stringify(definitions),
        read: (table, take) =>
          withSqlite(copy, (again) => readRows(again, table, take)).catch(unreadable),
      };
    }).catch(unreadable);
  },

  write: (copy, edit) => withSqlite(copy, (database) => writeEdit(database, edit)),
};
