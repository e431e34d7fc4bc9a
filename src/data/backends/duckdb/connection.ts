// Opens a DuckDB file, and speaks its SQL.
import type { DuckDBConnection, DuckDBInstance } from "@duckdb/node-api";
import { messageOf } from "../../../base/errors.js";
import { driver } from "../sql/driver.js";
import { identifier, literal } from "../sql/snapshot.js";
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

const loadDriver = (): Promise<typeof import("@duckdb/node-api")> =>
  driver("duckdb", () => import("@duckdb/node-api"));

async function inSession<T>(
  instance: DuckDBInstance,
  use: (session: DuckSession) => Promise<T>,
): Promise<T> {
  const duckdb = await loadDriver();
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
  }
}

/** The file keeps its storage version, so the tool that wrote it can still open it. */
export async function withDuckdb<T>(
  path: string,
  access: "READ_ONLY" | "READ_WRITE",
  use: (session: DuckSession) => Promise<T>,
): Promise<T> {
  const { DuckDBInstance } = await loadDriver();
  const instance = await DuckDBInstance.create(path, { ...settings, access_mode: access });
  return inSession(instance, use).finally(() => instance.closeSync());
}

/** Instances that hold no file. Starting one costs three times as much as an edit. */
const idle: DuckDBInstance[] = [];
/** No file can have this name. */
const placeholder = identifier("gatespike/idle");

async function emptyInstance(): Promise<DuckDBInstance> {
  const instance = await (await loadDriver()).DuckDBInstance.create(":memory:", settings);
  // A file may itself be called "memory".
  const renamed = `ATTACH ':memory:' AS ${placeholder}; USE ${placeholder}; DETACH memory`;
  await inSession(instance, ({ connection }) => connection.run(renamed));
  return instance;
}

/** Like `withDuckdb`, for a copy that is edited before each call. */
export async function editingDuckdb(
  path: string,
  edit: (session: DuckSession) => Promise<void>,
): Promise<void> {
  const instance = idle.pop() ?? (await emptyInstance());
  try {
    await inSession(instance, async (session) => {
      await session.query(`USE ${placeholder}`);
      await session.query(`ATTACH ${literal(path)}`);
      const attached = await session.query(
        "SELECT database_name FROM duckdb_databases() WHERE path IS NOT NULL",
      );
      const name = identifier(`${attached[0]?.[0]}`);
      await session.query(`USE ${name}.main`);
      await edit(session);
      await session.connection.run(`USE ${placeholder}; DETACH ${name}`);
    });
  } catch (error) {
    instance.closeSync();
    throw error;
  }
  idle.push(instance);
}
