// Masks what differs from one call to the next: times, paths, counts and values.
import { stripVTControlCharacters } from "node:util";
import { shortened } from "../../../base/text.js";

const longestLine = 2000;

/** The lines as a terminal would leave them: no colours, and nothing of a progress bar but its end. */
export function linesOf(text: string): string[] {
  return text.split("\n").map((line) => {
    const last = line.trimEnd().split("\r").at(-1) ?? "";
    return shortened(stripVTControlCharacters(last), longestLine).trimEnd();
  });
}

const day =
  /\d{4}[-/]\d\d[-/]\d\d[T ]|\d\d?[./]\d\d?[./]\d{4},? |(?:[A-Z][a-z]{2},? +){1,2}\d\d? (?:[A-Z][a-z]{2} \d{4} )?/;
const clock =
  /\d\d?:\d\d:\d\d(?:[.,]\d+)?(?: ?[AP]M)?(?:Z|[+-]\d\d:?\d\d| (?:UTC|GMT|[A-Z]{1,2}[SD]T)(?: \d{4})?)?/;
const moment = new RegExp(`\\b(?:${day.source})?${clock.source}`, "g");
const duration = /(?<![\w.'"-])(?:\d+m ?)?\d+(?:\.\d+)? ?(?:[nµum]?s|secs?|(?:milli)?seconds?)\b/g;
const absolutePath = /(?<![\w./}:-])(?:file:\/\/)?(?:\/[\w.@+~%-]+){2,}|\b[A-Z]:\\[^\s"']+/g;
const ofProcess = /\b0x[\da-f]{6,}\b|(?<=\(node:|\bpid[ =:]{1,2})\d+/gi;

/** A line that is the same on every machine. The values in it stay. */
export function steady(line: string): string {
  return line
    .replace(moment, "<time>")
    .replace(duration, "<time>")
    .replace(absolutePath, "<path>")
    .replace(ofProcess, "#")
    .replace(/\s+/g, " ")
    .trim();
}

export const numbers =
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b[\da-f]{7,}\b|(?:(?<!\w)-)?\d+(?:[.,]\d+)*/gi;

/** What a steady line is compared by. Some tools print a time only when it is long, and "1 row" is "2 rows". */
export function shapeOf(line: string): string {
  const counted = line.replace(/ ?\(?<time>\)?/g, "").replace(numbers, "#");
  const singular = counted.includes("#") ? counted.replace(/(?<=[a-z])s\b/g, "") : counted;
  return singular.replace(/([^\w\s])\1+/g, "$1");
}

/** The code of a steady line: the same for every defect that draws this sentence. */
export function codeOf(line: string): string {
  const code = line
    .replace(/^\[?<time>\]?[ :-]*(?=.)/, "")
    .replace(/(?<!\w)(["'`])(?:(?!\1).)*\1(?!\w)/g, "$1…$1")
    .replace(numbers, "#");
  return shortened(code, 120);
}
