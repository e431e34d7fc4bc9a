// Opens a file, a glob or a folder as a table.
import { SettingError } from "../../base/errors.js";
import type { Reading } from "../../config/corpus-schema.js";
import { engineByHead } from "../backends/sql/file-engine.js";
import type { Table } from "../table.js";
import { unsupported } from "./faults.js";
import { readerOf, type Source, sourceFile } from "./source.js";
import type { Neighbours } from "./values.js";

export type { Source };

interface OpenTable {
  table: Table;
  /** How many reading settings it was opened with. */
  settings: number;
}

/** `edits` cannot wait for a file to open, so it copies records from the tables that are open already. */
const opened = new WeakMap<Source, Map<string, OpenTable>>();

/** The records of a file, or of the files that a glob or a folder names. */
export async function openTable(source: Source, name: string, reading: Reading): Promise<Table> {
  const tables = opened.get(source) ?? new Map<string, OpenTable>();
  opened.set(source, tables);
  const neighbours = (file: string): Table => {
    const neighbour = tables.get(file);
    if (neighbour) return neighbour.table;
    throw unsupported(
      name,
      `the corruptor copies from "${file}", which it has not opened with corpus.table`,
    );
  };
  const table = await openNamed(source, name, reading, neighbours);
  // Of two readings of one file, the corpus's own is the one with no gate's settings added.
  const settings = Object.values(reading).filter((value) => value !== undefined).length;
  if (settings < (tables.get(name)?.settings ?? Infinity)) tables.set(name, { table, settings });
  return table;
}

async function openNamed(
  source: Source,
  name: string,
  reading: Reading,
  neighbours: Neighbours,
): Promise<Table> {
  if (!source.files.includes(name)) {
    const { openMany } = await import("./parts/open.js");
    const table = await openMany(source, name, reading, neighbours);
    if (table) return table;
  }
  const file = sourceFile(source, name, reading);
  if (engineByHead(file.bytes))
    throw new SettingError(
      ["table"],
      `is missing. ${name} is a database, so name the table to edit.`,
    );
  const reader = await readerOf(file);
  return reader.open(file, neighbours);
}
