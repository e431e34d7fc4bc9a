// Carries out an edit in a DuckDB file.
import { messageOf } from "../../../base/errors.js";
import { Prevented } from "../../change.js";
import { unsupported } from "../../formats/faults.js";
import type { TableEdit } from "../sql/edit.js";
import { identifier, listOf, type TableInfo, writable } from "../sql/snapshot.js";
import { writeEdit } from "../sql/typed-sql.js";
import { type Constraint, constraintsOf, objectsOf, tablesOf } from "./catalogue.js";
import type { DuckSession } from "./connection.js";

const stillReferenced = /is still referenced|is main key table/;

const keysTo = (constraints: readonly Constraint[], { schema, table }: TableInfo): Constraint[] =>
  constraints.filter((one) => one.schema === schema && one.parent === table);

/** The constraint that an error is about. DuckDB's messages do not name it, and may quote a cell. */
function constraintIn(
  message: string,
  edit: TableEdit,
  constraints: readonly Constraint[],
): string | undefined {
  const { info } = edit.table;
  const changed = edit.changedColumns.map(({ name }) => name);
  const touches = (columns: string[]): boolean =>
    changed.length === 0 || edit.dropped.size > 0 || columns.some((name) => changed.includes(name));
  if (stillReferenced.test(message))
    return keysTo(constraints, info).find(({ parentColumns }) => touches(parentColumns))?.name;
  if (edit.changesSchema)
    return /^(Catalog|Dependency|Binder(?= Error: Cannot change the type)) Error: (.*)/.exec(
      message,
    )?.[2];
  if (!message.startsWith("Constraint Error")) return undefined;
  const column = /NOT NULL constraint failed: (.*)/.exec(message)?.[1];
  if (column) return `NOT NULL (${column})`;
  const isNamed = ({ type, text, columns }: Constraint): boolean => {
    if (type === "CHECK") return message.includes(text);
    const isOfKind = message.toUpperCase().includes(type) && touches(columns);
    return isOfKind && type !== "NOT NULL";
  };
  const own = constraints.filter(
    ({ schema, table }) => schema === info.schema && table === info.table,
  );
  return own.find(isNamed)?.name ?? `a unique index of ${info.table}`;
}

async function writeAtOnce(session: DuckSession, edit: TableEdit): Promise<void> {
  const { schema, table, sql } = edit.table.info;
  const triggers = (
    await objectsOf<Record<string, string>>(session, "SELECT * FROM duckdb_triggers()")
  ).filter((one) => one.schema_name === schema && one.table_name === table && edit.size > 0);
  await session.query("BEGIN");
  try {
    for (const trigger of triggers)
      await session.query(`DROP TRIGGER ${identifier(`${trigger.trigger_name}`)} ON ${sql}`);
    if (edit.removed) await session.query(`DROP TABLE ${sql}`);
    await writeEdit(session, edit);
    for (const trigger of triggers) await session.query(`${trigger.sql}`);
    await session.query("COMMIT");
  } catch (error) {
    // A commit that failed has rolled back already.
    await session.query("ROLLBACK").catch(() => {});
    throw error;
  }
}

/** The tables that refer to this one, however far, each before those that it refers to. */
function dependents(
  parent: TableInfo,
  tables: readonly TableInfo[],
  constraints: readonly Constraint[],
): TableInfo[] {
  const children = keysTo(constraints, parent).flatMap((key) =>
    tables.filter(
      ({ schema, table }) => schema === key.schema && table === key.table && table !== key.parent,
    ),
  );
  return [...new Set(children.flatMap((one) => [...dependents(one, tables, constraints), one]))];
}

/**
 * DuckDB updates an indexed or nested column by a delete and an insert, which a foreign key refuses although the
 * key stays. That is no protection against the defect, so the rows that refer are set aside meanwhile.
 */
async function writeAroundKeys(
  session: DuckSession,
  edit: TableEdit,
  constraints: readonly Constraint[],
): Promise<void> {
  const children = dependents(edit.table.info, await tablesOf(session), constraints);
  const aside = (table: TableInfo): string => `gatespike_aside_${children.indexOf(table)}`;
  for (const table of children) {
    await session.query(`CREATE TEMP TABLE ${aside(table)} AS FROM ${table.sql}`);
    await session.query(`DELETE FROM ${table.sql}`);
  }
  await writeAtOnce(session, edit);
  for (const table of children.toReversed()) {
    const columns = listOf(writable(table));
    await session.query(
      `INSERT INTO ${table.sql} (${columns}) SELECT ${columns} FROM ${aside(table)}`,
    );
  }
}

export async function writeDuckdb(session: DuckSession, edit: TableEdit): Promise<void> {
  const refuse = async (cause: unknown, mayRetry: boolean): Promise<void> => {
    if (cause instanceof Prevented) throw cause;
    const message = messageOf(cause).replace(/^.*Failed to commit:/, "Constraint Error:");
    const constraints = await constraintsOf(session);
    const constraint = constraintIn(message, edit, constraints);
    if (constraint) throw new Prevented(constraint, { cause });
    if (mayRetry && stillReferenced.test(message))
      return writeAroundKeys(session, edit, constraints).catch((again) => refuse(again, false));
    throw unsupported(edit.table.name, `DuckDB says "${message.split("\n")[0]}"`, { cause });
  };
  await writeAtOnce(session, edit).catch((cause) => refuse(cause, true));
}
