// Opens a DuckDB file, and speaks its SQL.
import type { DuckDBConnection } from "@duckdb/node-api";
import { messageOf } from "../../../base/errors.js";
import { driver } from "../sql/driver.js";
import type { Dialect, Session, Texts } from "../sql/typed-sql.js";

const dialect: Dialect = {
  values(count) {
    const lists = Array.from({ length: count }, (_, at) => `unnest($${at + 1}) AS c${at}`);
    return `(SELECT ${lists.join(", ")}) AS v`;
  },
  fromText(text, { kind, type }) {
    if (kind === "bytes") return `unhex(substr(${text}, 3))`;
    return `CAST(${kind === "nested" ? `CAST(${text} AS JSON)` : text} AS ${type})`;
  },
  toText(value, { kind, type }) {
    if (kind === "bytes") return `'\\x' || lower(hex(${value}))`;
    // to_json would spell JSON anew.
    const isConverted = kind === "nested" && type !== "JSON";
    return `CAST(${isConverted ? `to_json(${value})` : value} AS VARCHAR)`;
  },
  binary: '"binary"',
  id: "CAST(t.rowid AS VARCHAR)",
  hasId: "t.rowid = CAST(v.c0 AS BIGINT)",
  only: ({ sql }) => sql,
};

export interface DuckSession extends Session {
  readonly connection: DuckDBConnection;
}

const settings = {
  threads: "1",
  autoinstall_known_extensions: "false",
  // A checkpoint may renumber rows, so none may come in the middle of an edit.
  checkpoint_threshold: "1TB",
};

/** The file keeps its storage version, so the tool that wrote it can still open it. */
export async function withDuckdb<T>(
  path: string,
  access: "READ_ONLY" | "READ_WRITE",
  use: (session: DuckSession) => Promise<T>,
): Promise<T> {
  const duckdb = await driver("duckdb", () => import("@duckdb/node-api"));
  const instance = await duckdb.DuckDBInstance.create(path, { ...settings, access_mode: access });
  const connection = await instance.connect();
  const query: Session["query"] = async (sql, lists = []) => {
    const values = lists.map((list) => duckdb.listValue(list));
    const types = lists.map(() => duckdb.LIST(duckdb.VARCHAR));
    const reader = await (lists.length > 0
      ? connection.runAndReadAll(sql, values, types)
      : connection.runAndReadAll(sql));
    return reader.getRowsJson() as Texts[];
  };
  const isMisfit = (error: unknown): boolean =>
    /^(Conversion|Invalid Input|Out of Range) Error/.test(messageOf(error));
  try {
    await query("SET TimeZone = 'UTC'");
    return await use({ dialect, query, isMisfit, connection });
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}
