// Runs the queries on one copy. Each row that comes back is a blocker with its query's name.
import { statSync } from "node:fs";
import { join } from "node:path";
import type { Blocker } from "../../src/plugin.js";
import type { Database } from "../preset_kit/database.js";
import type { Query } from "../preset_kit/queries.js";
import { connectors, type Result } from "./engines.js";

export interface Settings {
  engine: Database["engine"];
  file: string | undefined;
  setup: string;
  queries: (Query & { table: string | undefined })[];
}

const longestMessage = 300;

function blockersOf(query: Settings["queries"][number], { columns, rows }: Result): Blocker[] {
  if (rows.length === 1 && rows[0]?.join() === "0" && /^count/i.test(columns[0] ?? ""))
    throw new Error(
      "it counts the bad rows, so it returns a row even when there is none. Select the rows.",
    );
  const { name: code, table: file, field, severity } = query;
  return rows.map((values) => {
    const pairs = columns.map((column, at) => `${column}=${values[at] ?? "NULL"}`);
    const row = Number(values[columns.indexOf("row")] ?? Number.NaN);
    const message = pairs.join(", ").slice(0, longestMessage);
    return { code, file, field, severity, message, ...(Number.isInteger(row) && { row }) };
  });
}

export default async function check(corpus: string, settings: Settings): Promise<Blocker[]> {
  const { engine, file, setup, queries } = settings;
  const isInFolder = file !== undefined && statSync(corpus).isDirectory();
  const connection = await connectors[engine](isInFolder ? join(corpus, file) : corpus);
  try {
    // It is never committed, so what the setup makes does not cost a new copy.
    await connection.execute(`BEGIN; ${setup}`);
    const found: Blocker[][] = [];
    for (const query of queries) {
      try {
        found.push(blockersOf(query, await connection.select(query.sql)));
      } catch (cause) {
        const [said] = (cause as Error).message.split("\n");
        throw new Error(`query "${query.name}": ${said}`, { cause });
      }
    }
    return found.flat();
  } finally {
    await connection.close();
  }
}
