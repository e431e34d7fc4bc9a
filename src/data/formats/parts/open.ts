// Opens the files of a glob or a folder as one table: as documents of one record each, or as parts.
import { posix } from "node:path";
import { SettingError } from "../../../base/errors.js";
import type { Reading } from "../../../config/corpus-schema.js";
import { formatByName, formats } from "../../../config/formats.js";
import type { Table } from "../../table.js";
import { invalid, pastLimit } from "../faults.js";
import { isGzip } from "../gzip.js";
import { asText, type Reader } from "../reader.js";
import { readerOf, type Source, shownIn, sourceFile } from "../source.js";
import type { TextFile } from "../text-file.js";
import { Documents } from "../tree/documents.js";
import { follow } from "../tree/paths.js";
import type { Held } from "../tree/syntax.js";
import { TreeTable } from "../tree/table.js";
import type { Neighbours } from "../values.js";
import { globMatcher, isDeltaTable, isGlob, partitionOf, partsAmong, partsUnder } from "./names.js";
import { joined, type OpenPart } from "./part.js";
import { typedPartitions } from "./partitions.js";
import { PartsTable } from "./table.js";

const unpackedTotalLimit = 4 * 2 ** 30;

/** The files that a glob or a folder names. */
interface Selection {
  name: string;
  isFolder: boolean;
  files: readonly string[];
  /** Those of them that are no writer's bookkeeping. */
  parts: readonly string[];
  /** Whether a new file of this name would be one of them. */
  wouldTake(file: string): boolean;
}

function select(source: Source, name: string, reading: Reading): Selection | undefined {
  if (isGlob(name, source.files)) {
    const wouldTake = globMatcher(name);
    const files = source.files.filter(wouldTake);
    if (files.length > 0)
      return { name, isFolder: false, files, parts: partsAmong(files, name), wouldTake };
    throw new SettingError(
      ["file"],
      `no file of the corpus matches "${name}". Globs start from its root.`,
    );
  }
  const folder = posix.join(name, ".").replace(/\/$/, "");
  const files = partsUnder(folder, source.files, reading.format !== undefined);
  if (files.length === 0) return undefined;
  if (isDeltaTable(folder, source.files)) {
    throw invalid(
      shownIn(source, name),
      "it is a Delta table, whose log says which parts count. Export it as Parquet.",
    );
  }
  return { name, isFolder: true, files, parts: files, wouldTake: () => true };
}

async function openParts(
  source: Source,
  { name, isFolder, parts: files }: Selection,
  reading: Reading,
  neighbours: Neighbours,
): Promise<Table> {
  const tables = new Map<string, Table>();
  const siblings: Neighbours = (file) => tables.get(file) ?? neighbours(file);
  let unpackedTotal = 0;
  for (const part of files) {
    const file = sourceFile(source, part, { ...reading, ...source.settings?.files?.[part] });
    if (isGzip(part, source.bytes(part))) unpackedTotal += file.bytes.length;
    if (unpackedTotal > unpackedTotalLimit) {
      const problem = "its parts unpack past the limit of 4 GiB in all. Name fewer of them.";
      throw pastLimit(shownIn(source, name), problem);
    }
    // Spark writes an empty file for a task that had no records.
    if (file.bytes.length > 0) tables.set(part, await (await readerOf(file)).open(file, siblings));
  }
  if (tables.size === 0)
    throw invalid(shownIn(source, name), "all of its parts are empty. Name another table.");
  const opened = [...tables.values()];
  const paths = opened.map((table) => (isFolder ? posix.relative(name, table.name) : table.name));
  const named = paths.map(partitionOf);
  // Some writers keep a partition's column in the files as well. Then it is a column like any other.
  for (const key of new Set(named.flatMap((partition) => [...partition.keys()]))) {
    if (opened.some((table) => table.fields().includes(key)))
      for (const partition of named) partition.delete(key);
  }
  const partitions = typedPartitions(named);
  const parts = opened.map(
    (table, index): OpenPart => ({
      table,
      partition: partitions[index] ?? {},
      shownAs: shownIn(source, table.name),
    }),
  );
  return new PartsTable(name, joined(parts));
}

async function documentReaderOf(text: TextFile): Promise<NonNullable<Reader["documents"]>> {
  const { documents } = await readerOf(text);
  if (documents) return documents;
  throw invalid(
    text.shownAs,
    "it is a table, and the files before it are documents of one record each. Name one kind, with a glob in `file`.",
  );
}

/** Undefined where the name is no glob, and no folder with data in it. */
export async function openMany(
  source: Source,
  name: string,
  reading: Reading,
  neighbours: Neighbours,
): Promise<Table | undefined> {
  const selection = select(source, name, reading);
  if (!selection) return undefined;
  const asParts = (more: Reading = {}): Promise<Table> =>
    openParts(source, selection, { ...reading, ...more }, neighbours);
  const first = selection.parts[0] as string;
  const { documents: kind } = await readerOf(sourceFile(source, first, reading));
  if (!kind) return asParts();

  const { records } = reading;
  const { freeForm } = formats[reading.format ?? formatByName(first) ?? "json"];
  const hasRecords = freeForm === true && records !== undefined;
  // A corpus's own `records` may be meant for its other files, so it counts only where these have that path.
  const isShared = records === source.settings?.records;
  if (hasRecords && !isShared) return asParts();

  const textOf = (file: string): TextFile => asText(sourceFile(source, file, reading));
  if (!reading.format && selection.parts.some((file) => kind.hasRecordLines?.(textOf(file))))
    return asParts({ format: "jsonl" });
  const texts = selection.files.map(textOf);
  const documents: Held[] = [];
  for (const text of texts) documents.push((await documentReaderOf(text)).read(text));
  const isList = ({ node }: Held): boolean => node.type === "list";
  const holdsRecords = (document: Held): boolean =>
    records === "."
      ? isList(document)
      : follow(document.syntax, document.node, records ?? "") !== undefined;
  if (hasRecords && documents.every(holdsRecords)) return asParts();
  if (selection.isFolder && documents.every(isList)) return asParts({ records: "." });

  const taken = new Set(source.files);
  const isFree = (file: string): boolean => !taken.has(file) && selection.wouldTake(file);
  return new TreeTable(
    name,
    kind.format,
    texts,
    new Documents(name, documents, isFree),
    neighbours,
  );
}
