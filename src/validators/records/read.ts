// Reads the records of a copy as strictly as a tool would. The corpus's own readers forgive, and would hide defects.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ParseError } from "jsonc-parser";
import { messageOf } from "../../base/errors.js";
import type { FormatName } from "../../config/formats.js";
import { unpacked } from "../../data/formats/gzip.js";
import { TextFile } from "../../data/formats/text-file.js";
import { toJson } from "../../data/formats/tree/value.js";
import { valueAt } from "../output/json.js";
import { csvRecords } from "./csv.js";
import type { DataFile } from "./data-files.js";
import { Unparseable } from "./unparseable.js";

function jsonOf(text: string, row?: number): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // Node's own words differ between its versions.
    throw new Unparseable("This is not JSON.", row, { cause: error });
  }
}

async function yamlOf(text: string): Promise<unknown> {
  const documents = (await import("yaml")).parseAllDocuments(text, {
    merge: true,
    prettyErrors: false,
  });
  const [fault] = documents.flatMap(({ errors }) => errors);
  if (fault) throw new Unparseable(fault.message);
  return documents.length === 1
    ? documents[0]?.toJS()
    : documents.map((document) => document.toJS());
}

function contentIn(bytes: Buffer, { file }: DataFile): Buffer {
  try {
    return unpacked(file, file, bytes);
  } catch (error) {
    throw new Unparseable("The gzip file cannot be unpacked.", undefined, { cause: error });
  }
}

async function jsoncOf(text: string): Promise<unknown> {
  const faults: ParseError[] = [];
  const { parse } = (await import("jsonc-parser")).default;
  const document: unknown = parse(text, faults, { allowTrailingComma: true });
  if (faults.length > 0) throw new Unparseable("This is not JSON.");
  return document;
}

async function tomlOf(text: string): Promise<unknown> {
  const { TomlSyntax } = await import("../../data/formats/toml/syntax.js");
  try {
    const syntax = new TomlSyntax(new TextFile("", "", Buffer.from(text), {}));
    return toJson(syntax.value(syntax.root));
  } catch (error) {
    throw new Unparseable("This is not TOML.", undefined, { cause: error });
  }
}

function textOf(bytes: Buffer, { encoding = "utf-8" }: DataFile): string {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    throw new Unparseable(`The file is not ${encoding} text.`, undefined, { cause: error });
  }
}

async function tableRecords(
  root: string,
  bytes: Buffer,
  { file, ...reading }: DataFile,
): Promise<unknown[]> {
  const { openTable } = await import("../../data/formats/open.js");
  const source = {
    root,
    files: [file],
    bytes: () => bytes,
    table: () => Promise.reject(new Error("Not needed.")),
  };
  try {
    const table = await openTable(source, file, reading);
    return Array.from({ length: table.rows }, (_, index) => table.record(index + 1));
  } catch (error) {
    throw new Unparseable(messageOf(error), undefined, { cause: error });
  }
}

function jsonLinesOf(text: string): unknown[] {
  return text
    .split("\n")
    .filter((line) => /[^ \t\r]/.test(line))
    .map((line, index) => jsonOf(line, index + 1));
}

function recordsIn(document: unknown, { records = "." }: DataFile): unknown {
  if (records === ".") return document;
  const list = valueAt(document, records);
  if (!Array.isArray(list)) throw new Unparseable(`There is no list of records at "${records}".`);
  return list;
}

/** A format that has none here is read as the corpus reads it. */
const strictReaders: Partial<Record<FormatName, (text: string, data: DataFile) => unknown>> = {
  csv: csvRecords,
  tsv: csvRecords,
  jsonl: jsonLinesOf,
  json: (text, data) => recordsIn(jsonOf(text), data),
  jsonc: async (text, data) => recordsIn(await jsoncOf(text), data),
  toml: async (text, data) => recordsIn(await tomlOf(text), data),
  yaml: async (text, data) => recordsIn(await yamlOf(text), data),
};

/** A list of records, or one record that is the whole file. In CSV every cell is text. */
export async function readRecords(root: string, data: DataFile): Promise<unknown> {
  const bytes = readFileSync(join(root, data.file));
  const read = strictReaders[data.format];
  return read ? read(textOf(contentIn(bytes, data), data), data) : tableRecords(root, bytes, data);
}
