// Finds the comments and trailing commas in JSON, so that the strict scanner can step over them.
import { createRequire } from "node:module";
import { decode } from "../encoding.js";
import { pastLimit } from "../faults.js";
import { SPACE, type TextFile, type Units } from "../text-file.js";

/** The library takes the whole file as one string. */
const sizeLimit = 256 << 20;

export const comment = /\/\/[^\r\n]*|\/\*[\s\S]*?\*\//g;

/** Documents are read without waiting, and plain JSON never needs the library. */
const library = (): typeof import("jsonc-parser") => createRequire(import.meta.url)("jsonc-parser");

/** The file's units with spaces in the place of each comment and trailing comma. Undefined if it has none. */
export function withoutComments(file: TextFile): Units | undefined {
  if (file.bytes.length > sizeLimit) {
    const remedy = "Split it, or save it as plain JSON.";
    throw pastLimit(
      file.shownAs,
      `it is past the limit of 256 MiB for JSON with comments. ${remedy}`,
    );
  }
  // One character for each unit, so that the offsets agree.
  const text =
    file.unitSize === 1 ? file.bytes.toString("latin1") : decode(file.bytes, file.encoding);
  if (!/\/[/*]|,\s*[\]}]/.test(text)) return undefined;
  const scanner = library().createScanner(text);
  scanner.setPosition(file.start);
  let units: Units | undefined;
  const blank = (start: number, end: number): void => {
    units ??= file.unitSize === 1 ? Uint8Array.from(file.units) : file.units.slice();
    units.fill(SPACE, start, end);
  };
  let previous = "";
  let comma: number | undefined;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const start = scanner.getTokenOffset();
    const first = text.charAt(start);
    if (" \t\r\n".includes(first)) continue;
    if (/^\/[/*]/.test(text.slice(start, start + 2)) && !scanner.getTokenError()) {
      blank(start, scanner.getPosition());
      continue;
    }
    if (comma !== undefined && "]}".includes(first)) blank(comma, comma + 1);
    comma = first === "," && !"[{,".includes(previous) ? start : undefined;
    previous = first;
  }
  return units;
}

/** A larger .json file is taken as strict JSON, so that a fault in it is told with its line. */
export const mayHaveComments = (file: TextFile): boolean => file.bytes.length <= sizeLimit;
