// Opens a JSON file: a list or object of records, or one record.
import { GatespikeError } from "../../../base/errors.js";
import type { Table } from "../../table.js";
import { jsonLinesTable } from "../jsonl/reader.js";
import { asText, type Reader } from "../reader.js";
import type { TextFile } from "../text-file.js";
import { findRecords } from "../tree/find-records.js";
import { treeTable } from "../tree/open.js";
import type { Held, Records } from "../tree/syntax.js";
import type { TreeFormat } from "../tree/table.js";
import type { Neighbours } from "../values.js";
import { mayHaveComments, withoutComments } from "./comments.js";
import { JsonList } from "./records.js";
import { OPEN_LIST, OPEN_OBJECT } from "./scanner.js";
import { JsonSyntax } from "./syntax.js";

const format: TreeFormat = { name: "json", lines: false, brackets: true, remembersCells: true };

/** Reads the file as strict JSON, and only if that fails, as JSON with comments. */
function orWithComments<T>(file: TextFile, read: (syntax: JsonSyntax) => T): T {
  try {
    return read(new JsonSyntax(file));
  } catch (error) {
    const units = error instanceof GatespikeError && mayHaveComments(file) && withoutComments(file);
    if (!units) throw error;
    return read(new JsonSyntax(file, units));
  }
}

const documentOf = (syntax: JsonSyntax): Held => ({ syntax, node: syntax.root() });

/** Many files named .json hold an object a line. */
function isJsonLines(file: TextFile): boolean {
  const { scanner } = new JsonSyntax(file);
  const start = scanner.pastSpace(file.start);
  if (file.units[start] !== OPEN_OBJECT) return false;
  const lineEnd = file.lineEnd(start);
  if (file.units[scanner.pastSpace(lineEnd)] !== OPEN_OBJECT) return false;
  return orWithComments(file, (syntax) => syntax.scanner.valueEnd(start) <= lineEnd);
}

/** Undefined where the file is itself one record. */
function jsonRecords(syntax: JsonSyntax): Records | undefined {
  const { file } = syntax;
  const start = syntax.scanner.pastSpace(file.start);
  if (file.units[start] === OPEN_LIST && file.reading.records === undefined) {
    // The common case takes one pass.
    const list = new JsonList(syntax, start);
    syntax.checkEnd(list.container);
    return list;
  }
  const container = findRecords(syntax, syntax.root());
  return container && new JsonList(syntax, container.start);
}

export function jsonTable(syntax: JsonSyntax, kind: TreeFormat, neighbours: Neighbours): Table {
  return treeTable(syntax.file, kind, jsonRecords(syntax), () => documentOf(syntax), neighbours);
}

export default {
  open(file, neighbours) {
    const text = asText(file);
    if (!file.reading.format && isJsonLines(text)) return jsonLinesTable(text, neighbours);
    return orWithComments(text, (syntax) => jsonTable(syntax, format, neighbours));
  },
  documents: {
    format,
    read: (file) => orWithComments(file, documentOf),
    hasRecordLines: isJsonLines,
  },
} satisfies Reader;
