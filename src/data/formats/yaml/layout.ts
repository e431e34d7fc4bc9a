// What the starts of lines show of a YAML file, without parsing it.
import { Ranges } from "../ranges.js";
import { CR, LF, type Range, SPACE, TAB, type TextFile } from "../text-file.js";
import { needsWhole } from "./parse.js";

const HASH = 0x23;

export const nextLine = (file: TextFile, at: number): number => file.pastBreak(file.lineEnd(at));

/** Whether `mark` stands at `at`, with white space or nothing after it. */
export function isMark(file: TextFile, at: number, mark: string): boolean {
  return file.holds(at, mark) && (file.units[at + mark.length] ?? SPACE) <= SPACE;
}

/** The first unit from `from` that is neither white space nor in a comment, or else `end`. */
export function contentAt(file: TextFile, from: number, end: number): number {
  let at = from;
  while (at < end) {
    const unit = file.units[at];
    if (unit === HASH) at = file.lineEnd(at);
    else if (unit === SPACE || unit === LF || unit === CR || unit === TAB) at++;
    else return at;
  }
  return end;
}

/** Each document, from its "---" if it has one. That mark means nothing else at the start of a line. */
export function documentsIn(file: TextFile): Ranges {
  const { length } = file.units;
  const documents = new Ranges();
  let first = contentAt(file, file.start, length);
  while (file.holds(first, "%")) first = contentAt(file, file.lineEnd(first), length);
  let start = file.lineStart(first);
  for (let at = nextLine(file, first); at < length; at = nextLine(file, at)) {
    if (!isMark(file, at, "---")) continue;
    documents.add(start, at);
    start = at;
  }
  // A "---" after the last document starts no record.
  if (!isMark(file, start, "---") || contentAt(file, start + 3, length) < length)
    documents.add(start, length);
  return documents;
}

/** The lines of a file's only document, without its "---" and "...". */
export function soleBody(file: TextFile): Range {
  const { length } = file.units;
  let first = contentAt(file, file.start, length);
  if (file.holds(first, "%")) throw needsWhole(file, first, "this directive");
  if (first === file.lineStart(first) && isMark(file, first, "---")) {
    const marked = file.lineEnd(first);
    first = contentAt(file, first + 3, length);
    if (first < marked) throw needsWhole(file, first, 'the text after "---"');
  }
  const start = file.lineStart(first);
  let end = start;
  while (end < length && !isMark(file, end, "...") && !isMark(file, end, "---"))
    end = nextLine(file, end);
  if (end < length && contentAt(file, end + 3, length) < length) {
    throw file.fault(end, 'a second YAML document starts after this line. Put "---" before it.');
  }
  return { start, end };
}

/**
 * Cuts a block sequence or mapping into its entries. All that is inside an entry is indented further, be it quoted,
 * in brackets or after | or >. A wrong cut would leave a quote or a bracket open, which the entry's parse then finds.
 */
export function entriesIn(
  file: TextFile,
  { start, end }: Range,
  indent: number,
  isList: boolean,
): Ranges {
  const { units } = file;
  const entries = new Ranges();
  let from = start;
  for (let line = nextLine(file, start); line < end; line = nextLine(file, line)) {
    let at = line;
    while (units[at] === SPACE) at++;
    if (at - line !== indent || isMark(file, at, "-") !== isList) continue;
    if (at === end || "\r\n\t#]}".includes(String.fromCharCode(units[at] as number))) continue;
    entries.add(from, line);
    from = line;
  }
  entries.add(from, end);
  return entries;
}
