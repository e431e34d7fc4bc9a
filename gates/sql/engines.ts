// Connects to a copy on each engine, as any program of the user's would.
import type { Database } from "../preset_kit/database.js";

export interface Result {
  columns: string[];
  rows: (string | null)[][];
}

interface Connection {
  execute(sql: string): Promise<unknown>;
  select(sql: string): Promise<Result>;
  close(): Promise<void>;
}

function textOf(value: unknown): string | null {
  if (value instanceof Uint8Array) return `\\x${Buffer.from(value).toString("hex")}`;
  return value === null ? null : String(value);
}

async function sqlite(path: string): Promise<Connection> {
  const { default: driver } = await import("node-sqlite3-wasm");
  const database = new driver.Database(path, { fileMustExist: true });
  return {
    execute: async (sql) => database.exec(sql),
    async select(sql) {
      const rows = database.all(sql);
      const columns = Object.keys(rows[0] ?? {});
      return { columns, rows: rows.map((row) => Object.values(row).map(textOf)) };
    },
    close: async () => database.close(),
  };
}

async function duckdb(path: string): Promise<Connection> {
  const { DuckDBInstance } = await import("@duckdb/node-api");
  // One thread adds floating-point numbers in one order, and leaves the other cores to other replays.
  const settings = { threads: "1", autoinstall_known_extensions: "false" };
  const instance = await DuckDBInstance.create(path, settings);
  const connection = await instance.connect();
  await connection.run("SET TimeZone = 'UTC'");
  return {
    execute: (sql) => connection.run(sql),
    async select(sql) {
      const reader = await connection.runAndReadAll(sql);
      return {
        columns: reader.columnNames(),
        rows: reader.getRows().map((row) => row.map(textOf)),
      };
    },
    async close() {
      connection.closeSync();
      instance.closeSync();
    },
  };
}

async function postgres(url: string): Promise<Connection> {
  const { default: pg } = await import("pg");
  const client = new pg.Client({ connectionString: url });
  await client.connect();
  const types = { getTypeParser: () => String } as unknown as typeof pg.types;
  return {
    execute: (sql) => client.query(sql),
    async select(text) {
      const { fields, rows } = await client.query({ text, types, rowMode: "array" });
      return { columns: fields.map(({ name }) => name), rows };
    },
    async close() {
      // So that the server has let go of the copy before the next edit.
      await client.query("ROLLBACK").finally(() => client.end());
    },
  };
}

export const connectors: Record<Database["engine"], (place: string) => Promise<Connection>> = {
  sqlite,
  duckdb,
  postgres,
};
