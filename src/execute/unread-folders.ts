// Finds the folders that a check never reads, so that a survey spends no time on the rules of their tables.
import { GatespikeError } from "../base/errors.js";
import { grouped } from "../base/grouped.js";
import type { Dataset } from "../data/dataset.js";
import { type FoundTable, openTable } from "../survey/find-tables.js";
import { garbling } from "../survey/garble.js";
import { isSilent } from "../survey/judge.js";
import type { Said, TableEntry } from "../survey/ledger.js";

/** With fewer, asking about each table costs little. */
const leastTables = 9;

/** Puts an edit to the checks. Undefined once the budget has ended. */
export type Ask = (edit: unknown) => Promise<Said | undefined>;

/** One edit that garbles all of these tables, and one that removes them. Undefined if one cannot be made. */
async function editsOf(
  dataset: Dataset,
  tables: readonly FoundTable[],
): Promise<{ garbled: unknown[]; removed: unknown[] } | undefined> {
  const garbled: unknown[] = [];
  const removed: unknown[] = [];
  try {
    for (const [at, table] of tables.entries()) {
      const opened = await openTable(dataset, table);
      // Each gets junk of its own, since a check may only compare two of them.
      garbled.push(opened.compile(garbling(opened.target, String(at))));
      removed.push(opened.removal());
    }
  } catch (error) {
    if (error instanceof GatespikeError && error.code !== "corpus-changed") return undefined;
    throw error;
  }
  // An edit of files is a list, with an item for each file.
  return { garbled: garbled.flat(), removed: removed.flat() };
}

/** The answers that show that all of these can be garbled and removed in silence, if they can. */
export async function unreadTogether(
  dataset: Dataset,
  tables: readonly FoundTable[],
  ask: Ask,
): Promise<TableEntry | undefined> {
  if (tables.some(({ table }) => table.inDatabase)) return undefined;
  const edits = await editsOf(dataset, tables);
  const garbled = edits && (await ask(edits.garbled));
  if (!edits || !garbled || !isSilent(garbled)) return undefined;
  const removed = await ask(edits.removed);
  if (!removed || !isSilent(removed)) return undefined;
  return { garbled: { said: garbled }, removed: { said: removed } };
}

/** The tables of the folders that are never read, with the answers that show it. */
export async function unreadByFolder(
  dataset: Dataset,
  tables: readonly FoundTable[],
  ask: Ask,
): Promise<Map<FoundTable, TableEntry>> {
  const unread = new Map<FoundTable, TableEntry>();

  async function isUnread(folder: readonly FoundTable[]): Promise<boolean> {
    const entry = await unreadTogether(dataset, folder, ask);
    if (entry) for (const one of folder) unread.set(one, entry);
    return entry !== undefined;
  }

  async function search(within: readonly FoundTable[], depth: number): Promise<void> {
    const deeper = within.filter(({ file }) => file.split("/").length > depth + 1);
    for (const folder of grouped(deeper, ({ file }) => file.split("/")[depth] ?? "")) {
      if (folder.length === 1) continue;
      const isSettled = folder.length < within.length && (await isUnread(folder));
      if (!isSettled && folder.length >= leastTables) await search(folder, depth + 1);
    }
  }

  const inFiles = tables.filter(({ table }) => !table.inDatabase);
  if (inFiles.length >= leastTables) await search(inFiles, 0);
  return unread;
}
