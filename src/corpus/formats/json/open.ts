import type { TextFile } from "../text-file.js";
import { findRecords } from "../tree/find-records.js";
import type { Held, Records } from "../tree/syntax.js";
import { JsonLines, JsonList } from "./records.js";
import { OPEN_LIST, OPEN_OBJECT } from "./scanner.js";
import { JsonSyntax } from "./syntax.js";

export function jsonLines(file: TextFile): Records {
  return new JsonLines(new JsonSyntax(file));
}

export function jsonDocument(file: TextFile): Held {
  const syntax = new JsonSyntax(file);
  return { syntax, node: syntax.root() };
}

/** Many files named .json hold an object a line. */
export function isJsonLines(file: TextFile): boolean {
  const { scanner } = new JsonSyntax(file);
  const start = scanner.pastSpace(file.start);
  if (file.units[start] !== OPEN_OBJECT) return false;
  const lineEnd = file.lineEnd(start);
  return file.units[scanner.pastSpace(lineEnd)] === OPEN_OBJECT && scanner.valueEnd(start) <= lineEnd;
}

/** Undefined where the file is itself one record. */
export function jsonRecords(file: TextFile): Records | undefined {
  const syntax = new JsonSyntax(file);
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
