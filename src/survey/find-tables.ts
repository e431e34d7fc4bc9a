// Finds the tables of a corpus: single files, folders of documents, and tables kept in parts.
import { posix } from "node:path";
import { GatespikeError } from "../base/errors.js";
import { grouped } from "../base/grouped.js";
import { isMapping } from "../base/mapping.js";
import { compareText } from "../base/text.js";
import { looksLikeTable, mayHoldSettings } from "../config/formats.js";
import type { Dataset } from "../data/dataset.js";
import type { Table } from "../data/table.js";
import { exactGlobOf, families } from "./globs.js";
import { isDefinition, isGenerated, isIncidental, isSettings, isTestSplit } from "./not-data.js";
import type { Survey } from "./schema.js";

/** A file, a glob or a table's name, as a gate would give it. */
export interface TableName {
  file: string;
  records?: string | undefined;
}

export interface FoundTable extends TableName {
  table: Table;
}

export interface Wanted {
  /** Taken for data, whatever they are called. */
  named: readonly TableName[];
  /** The folders to search, from the corpus's root. "" is all of it. */
  folders: readonly string[];
  /** The paths that the check's command holds. The folder of such a file is no reason against it. */
  given?: readonly string[];
}

export interface Found {
  tables: FoundTable[];
  skipped: Survey["skipped"];
  /** The files that were passed over for lying among tests, examples or docs. */
  spare: string[];
}

/** A JSON or YAML file with fewer is more likely settings. So is a folder with fewer documents. */
const leastRecords = 5;
const sampledFiles = 5;
const leastKeys = 20;

export function openTable(
  dataset: Dataset,
  { file, records }: TableName,
): ReturnType<Dataset["open"]> {
  const reading = records === undefined ? {} : { records };
  return dataset.open({ name: file, defaultName: undefined, reading, needsRecords: true });
}

/** The files under a folder that may be data. What the folder itself is called is no reason against them. */
function candidatesIn(
  folder: string,
  dataset: Dataset,
  given: readonly string[],
): { likely: string[]; spare: string[] } {
  const prefix = folder === "" ? "" : `${folder}/`;
  const plain = dataset.files.filter((file) => dataset.onDisk.listing.files.has(file));
  const inside = plain.filter((file) => file.startsWith(prefix) && looksLikeTable(file));
  const files = inside.filter(
    (file) =>
      (given.includes(file) || !isGenerated(file.slice(prefix.length))) && !isSettings(file),
  );
  const isLikely = (file: string): boolean =>
    given.includes(file) || !isIncidental(file.slice(prefix.length)) || isTestSplit(file, files);
  return { likely: files.filter(isLikely), spare: files.filter((file) => !isLikely(file)) };
}

function opensWithObjects(table: Table): boolean {
  if (table.rows < leastKeys) return false;
  return Array.from({ length: leastKeys }, (_, at) => table.record(at + 1)).every(isMapping);
}

class TableFinder {
  readonly tables: FoundTable[] = [];
  readonly skipped: Survey["skipped"] = [];

  constructor(private readonly dataset: Dataset) {}

  async addNamed(name: TableName): Promise<void> {
    const isKnown = ({ file, records }: TableName): boolean =>
      file === name.file && (records === name.records || name.records === undefined);
    if (this.tables.some(isKnown)) return;
    const opened = await this.#openFile(name);
    this.#keep(opened.name, opened.table, 1);
  }

  async search(candidates: readonly string[]): Promise<void> {
    const taken = new Set(this.tables.flatMap(({ table }) => table.files));
    const files = candidates.filter((file) => !taken.has(file));
    for (const family of families(files.filter(mayHoldSettings))) await this.#addFreeForm(family);
    const tabular = files.filter((file) => !mayHoldSettings(file));
    // Parts differ by their numbers alone, or by the values in a Hive path.
    const partsOf = (file: string): string => file.replace(/=[^/]*\/|[\da-f-]{32,}|\d+/g, "#");
    for (const parts of grouped(tabular, partsOf)) {
      if (await this.#addGroup(parts, 2)) continue;
      for (const file of parts) await this.addNamed({ file });
    }
  }

  async #addFreeForm(family: string[]): Promise<void> {
    if (await this.#areDocuments(family)) {
      if (await this.#addGroup(family, leastRecords)) return;
      const folders = grouped(family, (file) => posix.dirname(file));
      if (folders.length > 1) for (const folder of folders) await this.#addFreeForm(folder);
      if (folders.length > 1) return;
    }
    const singles: string[] = [];
    for (const folder of grouped(family, (file) => posix.dirname(file))) {
      if (!(await this.#addAlike(folder))) singles.push(...folder);
    }
    for (const file of singles.filter((one) => !this.#isDefinition(one))) {
      const { name, table } = await this.#openFile({ file });
      // Most files of this kind that hold no records are settings, and not worth a word.
      if (typeof table !== "string") this.#keep(name, table, leastRecords);
      else if (table.includes("`records`")) this.skipped.push({ file, reason: table });
    }
  }

  /** A folder with a file for each region, say, whose records have the same fields. */
  async #addAlike(files: string[]): Promise<boolean> {
    if (files.length < leastRecords) return false;
    const shapes = new Set<string>();
    for (const file of files) {
      const { name, table } = await this.#openFile({ file });
      const isList = typeof table !== "string" && name.records === undefined && !table.keyed;
      if (!isList || this.#isDefinition(file)) return false;
      // A file with an empty list has no fields to compare.
      if (table.rows > 0) shapes.add(JSON.stringify(table.fields().toSorted()));
      if (shapes.size > 1) return false;
    }
    const opening = this.dataset.onDisk.bytes(files[0] as string).toString("utf8", 0, 2000);
    const isBareList = /^\s*(#.*\s+|---\s+)*(\[|- )/.test(opening) && !files[0]?.endsWith(".toml");
    return this.#addGroup(files, leastRecords, isBareList ? "." : undefined);
  }

  /** Whether most of a few of them hold one record, and not a list of records. */
  async #areDocuments(files: readonly string[]): Promise<boolean> {
    if (files.length < leastRecords) return false;
    let documents = 0;
    for (let at = 0; at < sampledFiles; at++) {
      const file = files[Math.floor((at * files.length) / sampledFiles)] as string;
      const { table } = await this.#openFile({ file });
      const holdsRecords = typeof table !== "string" && table.rows >= leastRecords;
      if (!holdsRecords && !this.#isDefinition(file)) documents++;
    }
    return documents > sampledFiles / 2;
  }

  async #addGroup(files: string[], leastFiles: number, records?: string): Promise<boolean> {
    const glob = files.length >= leastFiles && exactGlobOf(files, this.dataset.files);
    if (!glob) return false;
    const name = { file: glob, ...(records !== undefined && { records }) };
    const table = await this.#open(name);
    if (typeof table === "string") return false;
    this.tables.push({ ...name, table });
    return true;
  }

  #keep(name: TableName, table: Table | string, leastRows: number): void {
    if (typeof table === "string") this.skipped.push({ file: name.file, reason: table });
    else if (table.rows >= leastRows) this.tables.push({ ...name, table });
  }

  #isDefinition(file: string): boolean {
    return isDefinition(this.dataset.onDisk.bytes(file).toString("utf8", 0, 2000));
  }

  /** Says where the records of a map are, if a corruptor could take the file for one record. */
  async #openFile(name: TableName): Promise<{ name: TableName; table: Table | string }> {
    const table = await this.#open(name);
    const rows = typeof table === "string" ? 0 : table.rows;
    const hasScalars = typeof table !== "string" && table.withScalars !== undefined;
    if (name.records !== undefined || !mayHoldSettings(name.file) || (rows > 1 && !hasScalars))
      return { name, table };
    const asMap = { file: name.file, records: "." };
    const map = await this.#open(asMap);
    if (typeof map === "string") return { name, table };
    // A large map of objects is a table, although no key is in all of them.
    const isMap = rows > 1 ? map.rows === rows : opensWithObjects(map);
    return isMap ? { name: asMap, table: map } : { name, table };
  }

  /** The table, or why there is none. */
  async #open(name: TableName): Promise<Table | string> {
    try {
      return (await openTable(this.dataset, name)).target.table;
    } catch (error) {
      if (error instanceof GatespikeError) return error.message;
      throw error;
    }
  }
}

export async function findTables(
  dataset: Dataset,
  { named, folders, given = [] }: Wanted,
): Promise<Found> {
  const finder = new TableFinder(dataset);
  const candidates = folders.map((folder) => candidatesIn(folder, dataset, given));
  const isSearched = (file: string): boolean =>
    folders.some((folder) => folder === "" || file.startsWith(`${folder}/`));
  const isDatabase = ({ file }: TableName): boolean =>
    dataset.onDisk.databases.some((database) => database.file === file);
  for (const name of named) if (!isDatabase(name)) await finder.addNamed(name);
  const spare: string[] = [];
  for (const inFolder of candidates) {
    await finder.search(inFolder.likely);
    if (inFolder.likely.length === 0) await finder.search(inFolder.spare);
    else spare.push(...inFolder.spare);
  }
  for (const { file = "", tables } of dataset.onDisk.databases) {
    const isWanted = isSearched(file) || named.some((name) => name.file === file);
    for (const { name } of isWanted ? tables : []) await finder.addNamed({ file: name });
  }
  finder.skipped.push(...(dataset.unopened ?? []).filter(({ file }) => isSearched(file)));
  if (finder.tables.length === 0) await finder.search(spare.splice(0));
  const tables = finder.tables.toSorted((a, b) => compareText(a.file, b.file));
  const taken = new Set(tables.flatMap(({ table }) => table.files));
  return { tables, skipped: finder.skipped, spare: spare.filter((file) => !taken.has(file)) };
}

export async function tablesAmong(
  dataset: Dataset,
  files: readonly string[],
): Promise<FoundTable[]> {
  const finder = new TableFinder(dataset);
  await finder.search(files);
  return finder.tables;
}
