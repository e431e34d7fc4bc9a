// The corpus's own readers forgive what they can. These are as strict as a tool's, so that they hide no defect.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../base/errors.js";
import { valueAt } from "../output/json.js";
import type { DataFile } from "./data-files.js";

/** A file, or a record of it, that is not in its format. */
export class Unparseable extends Error {
  constructor(
    message: string,
    readonly row?: number,
  ) {
    super(message);
  }
}

function csvRows(text: string, delimiter: string, quote: string, firstRow: number): string[][] {
  const [d, q] = [delimiter, quote].map((character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
  const quoted = `${q}([^${q}]*(?:${q}${q}[^${q}]*)*)${q}|(?!${q})`;
  const cell = new RegExp(`(?:${quote === "none" ? "(?!)()|" : quoted}([^${d}\\r\\n]*))(${d}|[\\r\\n]+|$)`, "y");
  const rows: string[][] = [];
  for (let cells: string[] = []; cell.lastIndex < text.length || cells.length > 0; ) {
    const [, inQuotes, bare, end] = cell.exec(text) ?? [];
    if (end === undefined)
      throw new Unparseable("A quoted cell is not closed where it ends.", rows.length + firstRow || undefined);
    cells.push(bare ?? inQuotes?.replaceAll(quote + quote, quote) ?? "");
    if (end === delimiter) continue;
    // In a file of one column, a line of spaces is a record.
    if (cells.length > 1 || bare?.trim() !== "" || rows[0]?.length === 1) rows.push(cells);
    cells = [];
  }
  return rows;
}

function csvRecords(text: string, data: DataFile): Record<string, string>[] {
  const { delimiter = data.format === "tsv" ? "\t" : ",", quote = '"', headerRow = 1, footerRows = 0 } = data;
  const titles = new RegExp(`^(?:[^\\r\\n]*(?:\\r\\n|\\r(?!\\n)|\\n)){${Math.max(headerRow - 1, 0)}}[\\r\\n]*`);
  const rows = csvRows(text.replace(titles, ""), delimiter, quote, headerRow === 0 ? 1 : 0);
  const header = headerRow === 0 ? rows[0]?.map((_, index) => `${index + 1}`) : rows.shift();
  if (!header) return [];
  return rows.slice(0, rows.length - footerRows).map((cells, index) => {
    if (cells.length !== header.length && !data.ragged) {
      throw new Unparseable(`The row has ${cells.length} cells, and the header has ${header.length}.`, index + 1);
    }
    return Object.fromEntries(cells.slice(0, header.length).map((cell, at) => [header[at], cell]));
  });
}

function jsonOf(text: string, row?: number): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // Node's own words differ between its versions.
    throw new Unparseable("This is not JSON.", row);
  }
}

async function yamlOf(text: string): Promise<unknown> {
  const documents = (await import("yaml")).parseAllDocuments(text, { merge: true, prettyErrors: false });
  const [fault] = documents.flatMap(({ errors }) => errors);
  if (fault) throw new Unparseable(fault.message);
  return documents.length === 1 ? documents[0]?.toJS() : documents.map((document) => document.toJS());
}

function textOf(bytes: Buffer, { encoding = "utf-8" }: DataFile): string {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Unparseable(`The file is not ${encoding} text.`);
  }
}

async function tableRecords(root: string, bytes: Buffer, { file, ...reading }: DataFile): Promise<unknown[]> {
  const { openTable } = await import("../../corpus/formats/open.js");
  const source = { root, files: [file], bytes: () => bytes, table: () => Promise.reject(new Error("Not needed.")) };
  try {
    const table = await openTable(source, file, reading);
    return Array.from({ length: table.rows }, (_, index) => table.record(index + 1));
  } catch (error) {
    throw new Unparseable(messageOf(error));
  }
}

/** A list of records, or one record that is the whole file. In CSV every cell is text. */
export async function readRecords(root: string, data: DataFile): Promise<unknown> {
  const { format, records = "." } = data;
  const bytes = readFileSync(join(root, data.file));
  if (format === "parquet" || format === "markdown") return tableRecords(root, bytes, data);
  const text = textOf(bytes, data);
  if (format === "csv" || format === "tsv") return csvRecords(text, data);
  if (format === "jsonl") {
    return text
      .split("\n")
      .filter((line) => /[^ \t\r]/.test(line))
      .map((line, index) => jsonOf(line, index + 1));
  }
  const document = format === "json" ? jsonOf(text) : await yamlOf(text);
  if (records === ".") return document;
  const list = valueAt(document, records);
  if (!Array.isArray(list)) throw new Unparseable(`There is no list of records at "${records}".`);
  return list;
}
