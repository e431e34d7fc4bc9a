// A connection to Postgres, and its SQL.
import type { Client } from "pg";
import { codeOf, GatespikeError, messageOf } from "../../../base/errors.js";
import { driver } from "../sql/driver.js";
import type { TableInfo } from "../sql/snapshot.js";
import type { Dialect, Session, Texts } from "../sql/typed-sql.js";
import type { Address } from "./address.js";

export interface PostgresTable extends TableInfo {
  oid: string;
  isPartitioned: boolean;
}

const isJson = (type: string): boolean => /^jsonb?$/.test(type);

const dialect: Dialect = {
  values(count) {
    const at = Array.from({ length: count }, (_, index) => index);
    const lists = at.map((index) => `$${index + 1}::text[]`);
    return `unnest(${lists.join(", ")}) AS v(${at.map((index) => `c${index}`).join(", ")})`;
  },
  fromText(text, { kind, type }) {
    if (kind !== "nested" || isJson(type)) return `CAST(${text} AS ${type})`;
    return `(SELECT x FROM json_to_record(json_build_object('x', ${text}::json)) AS r(x ${type}))`;
  },
  toText: (value, { kind }) => (kind === "nested" ? `to_json(${value})::text` : `(${value})::text`),
  binary: '"C"',
  id: "t.tableoid::text || ':' || t.ctid::text",
  hasId: "t.tableoid = split_part(v.c0, ':', 1)::oid AND t.ctid = split_part(v.c0, ':', 2)::tid",
  only: (table) => ((table as PostgresTable).isPartitioned ? table.sql : `ONLY ${table.sql}`),
};

/** So that a value is spelled in one way, and every name in a definition has its schema. */
const settings = `
  SET DateStyle = ISO; SET IntervalStyle = postgres; SET TimeZone = UTC; SET extra_float_digits = 3;
  SET bytea_output = hex; SET standard_conforming_strings = on; SET search_path = '';
  SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0; SET lock_timeout = '30s';
  SET synchronize_seqscans = off; SET check_function_bodies = off; SET row_security = off;
  SET synchronous_commit = off; SET jit = off`;

const oldestVersion = 130_000;
const fetchedRows = 5000;

function remedyFor(error: unknown): string {
  const code = codeOf(error) ?? "";
  if (code.startsWith("28") || /password/i.test(messageOf(error)))
    return "Check the user and the password.";
  if (code === "3D000") return "Check the name of the database.";
  if (code === "42501") return "Grant this role CONNECT on the database.";
  return "Check the address, and that the server runs.";
}

export class Connection implements Session {
  readonly dialect = dialect;
  /** What the server asked for, if it did. */
  password: string | undefined;
  /** As the database and the role set them. */
  defaults: Record<"search_path" | "TimeZone", string> = { search_path: "", TimeZone: "" };

  private constructor(readonly client: Client) {}

  static async open(address: Address, database?: string, name = "gatespike"): Promise<Connection> {
    const { default: pg } = await driver("postgres", () => import("pg"));
    let connection: Connection | undefined;
    try {
      const url = new URL(address.url(database));
      url.searchParams.set("application_name", name);
      const options = { connectionTimeoutMillis: 10_000, keepAlive: true };
      connection = new Connection(new pg.Client({ connectionString: url.href, ...options }));
      await connection.#start(address);
      return connection;
    } catch (cause) {
      await connection?.close();
      if (cause instanceof GatespikeError) throw cause;
      const said = messageOf(cause) || codeOf(cause);
      throw address.fault(`cannot connect to ${address.name}: ${said}. ${remedyFor(cause)}`, cause);
    }
  }

  async query(sql: string, values: readonly unknown[] = []): Promise<Texts[]> {
    return (await this.client.query({ text: sql, values: [...values], rowMode: "array" })).rows;
  }

  async objects<Row>(sql: string, values: readonly unknown[] = []): Promise<Row[]> {
    return (await this.client.query(sql, [...values])).rows;
  }

  /** A query's rows, a few thousand at a time. It must be in a transaction. */
  async *batches(sql: string): AsyncGenerator<Texts[]> {
    await this.query(`DECLARE gatespike_rows NO SCROLL CURSOR FOR ${sql}`);
    for (;;) {
      const rows = await this.query(`FETCH ${fetchedRows} FROM gatespike_rows`);
      if (rows.length === 0) break;
      yield rows;
    }
    await this.query("CLOSE gatespike_rows");
  }

  isMisfit(error: unknown): boolean {
    return codeOf(error)?.startsWith("22") === true;
  }

  async close(): Promise<void> {
    await this.client.end().catch(() => {});
  }

  async #start(address: Address): Promise<void> {
    const { password } = address;
    if (password) {
      const give = (): string => {
        this.password = password;
        return password;
      };
      Object.assign(this.client, { password: give });
    }
    // A connection that breaks while it is idle fails its next query.
    this.client.on("error", () => {});
    await this.client.connect();
    const [[version, path, zone] = []] = await this.query(
      `SELECT current_setting('server_version_num'), current_setting('search_path'),
         current_setting('TimeZone')`,
    );
    if (Number(version) < oldestVersion)
      throw address.fault(`${address.name} is older than Postgres 13. Use a newer server.`);
    this.defaults = { search_path: `${path}`, TimeZone: `${zone}` };
    await this.query(settings);
  }
}
