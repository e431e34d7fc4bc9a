// Carries out an edit in a SQLite file.
import type { SQLiteValue, Statement } from "node-sqlite3-wasm";
import { messageOf } from "../../../base/errors.js";
import { Prevented } from "../../change.js";
import { unsupported } from "../../formats/faults.js";
import { isKept, textToWrite } from "../sql/cells.js";
import type { TableEdit } from "../sql/edit.js";
import { type Cell, type ColumnInfo, identifier, listOf, writable } from "../sql/snapshot.js";
import { requireCount, typeOf } from "../sql/typed-sql.js";
import type { Database } from "./connection.js";
import { cellOf, rowidOf } from "./read.js";

function bound(column: ColumnInfo, cell: Cell): SQLiteValue {
  const { type, text } = cell;
  if (column.kind === "nested" || type === "null") return textToWrite(column, cell);
  if (type === "boolean") return Number(text === "true");
  if (type === "number") {
    const isInteger = /^-?\d+$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text);
    return isInteger ? BigInt(text) : Number(text);
  }
  const isBytes = ["bytes", "any"].includes(column.kind) && /^\\x(?:[\da-f]{2})*$/.test(text);
  return isBytes ? Buffer.from(text.slice(2), "hex") : text;
}

class Writer {
  readonly #rowid: string | undefined;
  #last: { sql: string; statement: Statement } | undefined;

  constructor(
    private readonly database: Database,
    private readonly edit: TableEdit,
  ) {
    this.#rowid = rowidOf(database, edit.table.info);
  }

  // OR ABORT overrules a constraint's own ON CONFLICT, which could delete another row.
  writeRows(): void {
    const { edit } = this;
    const { info } = edit.table;
    for (const { columns, rows } of edit.updates()) {
      const assignments = columns.map(({ name }) => `${identifier(name)} = ?`).join(", ");
      for (const { row, cells } of rows)
        this.#write(`UPDATE OR ABORT ${info.sql} SET ${assignments}`, columns, cells, row);
    }
    for (const row of edit.dropped) this.#write(`DELETE FROM ${info.sql}`, [], [], row);
    const columns = writable(info);
    const marks = columns.map(() => "?").join(", ");
    const insert = `INSERT OR ABORT INTO ${info.sql} (${listOf(columns)}) VALUES (${marks})`;
    for (const cells of edit.added) this.#write(insert, columns, cells);
  }

  close(): void {
    try {
      this.#last?.statement.finalize();
    } catch {
      // It repeats the error of the statement's last run.
    }
  }

  /** A column's affinity may turn a value into another, so what was stored is read back. */
  #write(start: string, columns: ColumnInfo[], cells: Cell[], row?: number): void {
    const { table } = this.edit;
    const values = columns.map((column, at) => bound(column, cells[at] as Cell));
    let where = "";
    if (row !== undefined && this.#rowid) {
      where = `WHERE ${this.#rowid} = ?`;
      values.push(BigInt(table.idOf(row)));
    } else if (row !== undefined) {
      where = `WHERE (${table.key.map(identifier).join(", ")}) = (${table.idOf(row)})`;
    }
    const returned = columns.map(({ name }, at) => `${identifier(name)} AS c${at}`);
    const sql = `${start} ${where} RETURNING ${returned.join(", ") || "1"}`;
    if (this.#last?.sql !== sql) {
      this.close();
      this.#last = { sql, statement: this.database.prepare(sql) };
    }
    const stored = this.#last.statement.all(values);
    requireCount(stored.length, 1);
    columns.forEach((column, at) => {
      const cell = cellOf(column, stored[0]?.[`c${at}`] as SQLiteValue);
      if (!isKept(column, cells[at] as Cell, cell)) throw new Prevented(typeOf(table.info, column));
    });
  }
}

/** The constraint that an error names, if it is a refusal. */
function constraintIn(message: string, { table, changedColumns, alterations }: TableEdit) {
  const [, kind, name] = /^(\w[\w ]*) constraint failed: (.*)$/s.exec(message) ?? [];
  if (kind) return kind === "CHECK" && /^\w+$/.test(name ?? "") ? name : `${kind} (${name})`;
  const named = table.info.columns.find(
    (column) => message.startsWith("cannot store") && message.endsWith(`.${column.name}`),
  );
  if (named) return typeOf(table.info, named);
  if (message === "datatype mismatch" && changedColumns.length > 0)
    return `INTEGER PRIMARY KEY (${table.info.table}.${table.key.join()})`;
  const isRefusal = alterations.length > 0 && /^cannot drop|after drop column/.test(message);
  return isRefusal ? message : undefined;
}

export function writeEdit(database: Database, edit: TableEdit): void {
  const { info, name } = edit.table;
  const sql = `SELECT name, sql FROM sqlite_schema
    WHERE type = 'trigger' AND tbl_name = ? COLLATE NOCASE AND ?`;
  const triggers = database.all(sql, [info.table, edit.size > 0]);
  const writer = new Writer(database, edit);
  try {
    database.exec("PRAGMA journal_mode = MEMORY; BEGIN");
    for (const trigger of triggers)
      database.exec(`DROP TRIGGER ${identifier(String(trigger.name))}`);
    if (edit.removed) database.exec(`DROP TABLE ${info.sql}`);
    for (const statement of edit.alterations) database.exec(statement);
    writer.writeRows();
    for (const trigger of triggers) database.exec(String(trigger.sql));
    database.exec("COMMIT");
  } catch (cause) {
    if (cause instanceof Prevented) throw cause;
    const constraint = constraintIn(messageOf(cause), edit);
    if (constraint) throw new Prevented(constraint, { cause });
    throw unsupported(name, `SQLite says "${messageOf(cause)}"`, { cause });
  } finally {
    writer.close();
  }
}
