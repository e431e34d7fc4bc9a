import { extname, join } from "node:path";
import { SettingError } from "../../base/errors.js";
import type { Reading } from "../../config/corpus-schema.js";
import { shown } from "../../config/document.js";
import type { FormatName, Table } from "../table.js";
import { CsvTable } from "./csv/table.js";
import { invalid, unsupported } from "./faults.js";
import { isJsonLines, jsonDocument, jsonLines, jsonRecords } from "./json/open.js";
import { TextFile } from "./text-file.js";
import { Documents } from "./tree/documents.js";
import type { Held, Records } from "./tree/syntax.js";
import { TreeTable } from "./tree/table.js";
import type { Neighbours } from "./values.js";

/** The files that a format reads from. */
export interface Source {
  readonly root: string;
  readonly files: readonly string[];
  bytes(file: string): Buffer;
}

type Format = NonNullable<Reading["format"]>;

const extensions: Record<Format, RegExp> = {
  csv: /\.(csv|psv|txt)$/i,
  tsv: /\.(tsv|tab)$/i,
  jsonl: /\.(jsonl|ndjson)$/i,
  json: /\.(json|geojson)$/i,
  yaml: /\.ya?ml$/i,
  parquet: /\.(parquet|pq)$/i,
  markdown: /\.(md|mdx|markdown)$/i,
};

/** Whether a file's name says that it holds records. */
export function looksLikeTable(file: string): boolean {
  return /\.(csv|tsv|jsonl|ndjson|json|ya?ml|parquet)$/i.test(file);
}

/** `edits` cannot wait for a file to open, so it copies records from the tables that are open already. */
const opened = new WeakMap<Source, Map<string, { table: Table; settings: number }>>();

/** The records of a file, or of the documents that a glob names. */
export async function openTable(source: Source, name: string, reading: Reading): Promise<Table> {
  const tables = opened.get(source) ?? new Map();
  opened.set(source, tables);
  const neighbours = (file: string): Table => {
    if (tables.has(file)) return tables.get(file).table;
    throw unsupported(name, `the corruptor copies from "${file}", which it has not opened with corpus.table`);
  };
  const isGlob = /[*?[{(]/.test(name) && !source.files.includes(name);
  const table = await (isGlob ? openGlob : openFile)(source, name, reading, neighbours);
  // Of two readings of one file, the corpus's own is the one with no gate's settings added.
  const settings = Object.values(reading).filter((value) => value !== undefined).length;
  if (settings < (tables.get(name)?.settings ?? Infinity)) tables.set(name, { table, settings });
  return table;
}

function formatOf(source: Source, file: string, reading: Reading): Format {
  const formats = Object.keys(extensions) as Format[];
  const format = reading.format ?? formats.find((name) => extensions[name].test(file));
  if (format) return format;
  const remedy = /\.(xlsx?|ods|gz|zip|zst|bz2)$/i.test(file)
    ? "Unpack it, or save it as CSV."
    : `If it is one of ${formats.join(", ")}, set \`format\` on the corpus.`;
  throw invalid(shown(join(source.root, file)), `no format reads the extension "${extname(file)}". ${remedy}`);
}

function textOf(source: Source, file: string, reading: Reading): TextFile {
  return new TextFile(file, shown(join(source.root, file)), source.bytes(file), reading);
}

async function documentIn(text: TextFile, format: Format): Promise<Held> {
  if (format === "json") return jsonDocument(text);
  if (format === "yaml" || format === "markdown") {
    return (await import("./yaml/records.js")).yamlDocument(text, format === "markdown");
  }
  throw invalid(text.shownAs, "a glob names JSON, YAML or Markdown documents, one record each. Name this file alone.");
}

async function openFile(source: Source, file: string, reading: Reading, neighbours: Neighbours): Promise<Table> {
  const bytes = source.bytes(file);
  let format = formatOf(source, file, reading);
  if (format === "parquet") {
    const { ParquetTable } = await import("./parquet/table.js");
    return new ParquetTable(file, shown(join(source.root, file)), bytes, neighbours);
  }
  const text = textOf(source, file, reading);
  if (format === "csv" || format === "tsv") return new CsvTable(text, format === "tsv" ? "\t" : ",", neighbours);
  if (format === "json" && !reading.format && isJsonLines(text)) format = "jsonl";
  let records: Records | undefined;
  if (format === "jsonl") records = jsonLines(text);
  else if (format === "json") records = jsonRecords(text);
  else if (format === "yaml") records = (await import("./yaml/records.js")).yamlRecords(text);
  records ??= new Documents(file, [await documentIn(text, format)], () => false);
  return new TreeTable(file, format, [text], records, neighbours);
}

async function openGlob(source: Source, glob: string, reading: Reading, neighbours: Neighbours): Promise<Table> {
  const { default: picomatch } = await import("picomatch");
  const matcher = picomatch(glob.replace(/^\.\//, ""));
  // "*.json" also names "A.JSON".
  const matches = (file: string): boolean =>
    matcher(file) || matcher(file.replace(/\.\w+$/, (end) => end.toLowerCase()));
  const texts = source.files.filter(matches).map((file) => textOf(source, file, reading));
  const [first] = texts;
  if (!first) throw new SettingError(["file"], `no file of the corpus matches "${glob}". Globs start from its root.`);
  const documents: Held[] = [];
  for (const text of texts) documents.push(await documentIn(text, formatOf(source, text.name, reading)));
  const taken = new Set(source.files);
  const records = new Documents(glob, documents, (file) => !taken.has(file) && matches(file));
  return new TreeTable(glob, formatOf(source, first.name, reading) as FormatName, texts, records, neighbours);
}
