// The sandbox of the Postgres back end: a database of its own on the scratch server.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { DatabaseError } from "pg";
import { GatespikeError, messageOf } from "../../../base/errors.js";
import { removeTree } from "../../../base/files.js";
import { Prevented } from "../../change.js";
import type { CopyLocation, Sandbox } from "../../dataset.js";
import type { TableEdit } from "../sql/edit.js";
import { writeEdit } from "../sql/typed-sql.js";
import type { Connection } from "./connection.js";
import type { Scratch } from "./scratch.js";
import { stateOf } from "./template.js";
import { canUndo, Undo } from "./undo.js";

/** The constraint that an error names, if it is a refusal. Its message may quote a cell. */
function constraintIn(error: unknown, { table, changesSchema }: TableEdit): string | undefined {
  const { code = "", constraint, column, dataType, detail = "" } = error as DatabaseError;
  if (code === "23502") return `NOT NULL (${column ? `${table.info.table}.${column}` : dataType})`;
  if (code.startsWith("23")) return constraint ?? `the partitions of ${table.info.table}`;
  // A key, a check or a default does not take the column's new type.
  if (changesSchema && ["42804", "42883"].includes(code))
    return `the definition of ${table.info.table}`;
  // Something rests on the column that was to be dropped or retyped.
  return ["2BP01", "0A000"].includes(code) && detail ? detail.split(" depends on ")[0] : undefined;
}

export class PostgresSandbox implements Sandbox<TableEdit | undefined> {
  readonly location: CopyLocation;
  readonly #name: string;
  #connection: Connection | undefined;
  /** As we left it. Absent when only a new copy takes the last edit back. */
  #state: string | undefined;
  #undo: Undo | undefined;
  #moved = new Map<string, string>();

  constructor(
    private readonly scratch: Scratch,
    private readonly template: string,
    private readonly home: string,
  ) {
    this.#name = scratch.newName();
    const { url, env } = scratch.access(this.#name);
    const folders = { root: join(home, "copy"), scratch: join(home, "scratch") };
    this.location = { corpus: url, url, env, ...folders };
  }

  async apply(edit?: TableEdit): Promise<void> {
    for (const folder of [this.location.root, this.location.scratch]) {
      removeTree(folder);
      mkdirSync(folder, { recursive: true });
    }
    try {
      const connection = (await this.#restored().catch(() => undefined)) ?? (await this.#fresh());
      this.#state = undefined;
      this.#undo = undefined;
      const refusal = edit && (await this.#write(connection, edit));
      if (!edit || refusal || canUndo(edit)) this.#state = await stateOf(connection);
      if (refusal) throw refusal;
    } catch (cause) {
      if (cause instanceof Prevented || cause instanceof GatespikeError) throw cause;
      const fault = `The copy at ${this.scratch.address.name} could not be edited: ${messageOf(cause)}.`;
      const remedy = "Check that the server runs, and has room.";
      throw new GatespikeError("database-failed", `${fault} ${remedy}`, { cause });
    }
  }

  /** The database itself is kept, and the folder stays empty. */
  async saveTo(): Promise<string> {
    await this.#disconnect();
    return this.scratch.access(await this.scratch.release(this.#name)).url;
  }

  async dispose(): Promise<void> {
    await this.#disconnect();
    // If the server has gone, the next run drops it.
    await this.scratch.drop(this.#name).catch(() => {});
    removeTree(this.home);
  }

  /** Undefined if the validator wrote to the copy, or the last edit cannot be taken back. */
  async #restored(): Promise<Connection | undefined> {
    const connection = this.#connection;
    if (!connection || this.#state === undefined) return undefined;
    // An open transaction would hold locks, and go on seeing the last defect.
    await connection.query(
      `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database()
         AND pid <> pg_backend_pid() AND backend_type = 'client backend' AND state <> 'idle'`,
    );
    if ((await stateOf(connection)) !== this.#state) return undefined;
    await this.#undo?.run();
    return connection;
  }

  async #fresh(): Promise<Connection> {
    await this.#disconnect();
    await this.scratch.clone(this.template, this.#name);
    this.#moved = new Map();
    this.#connection = await this.scratch.connect(this.#name);
    // A constraint's function may call others by their bare names.
    await this.#connection.query("RESET search_path");
    return this.#connection;
  }

  async #write(connection: Connection, edit: TableEdit): Promise<Prevented | undefined> {
    const undo = new Undo(connection, edit, this.#moved);
    try {
      await connection.query("BEGIN");
      if (canUndo(edit)) await undo.save();
      if (edit.removed) await connection.query(`DROP TABLE ${edit.table.info.sql} CASCADE`);
      await writeEdit(connection, edit, undo);
      await connection.query("COMMIT");
      this.#undo = undo;
      return undefined;
    } catch (cause) {
      await connection.query("ROLLBACK");
      if (cause instanceof Prevented) return cause;
      const constraint = constraintIn(cause, edit);
      if (constraint) return new Prevented(constraint, { cause });
      throw cause;
    }
  }

  async #disconnect(): Promise<void> {
    await this.#connection?.close();
    this.#connection = undefined;
  }
}
