// Works out a CSV file's delimiter and header where the settings leave them open.
import type { Range, TextFile } from "../text-file.js";
import { pastComment } from "./comments.js";
import { Scanner } from "./scanner.js";

interface SampledRow extends Range {
  cells: number;
  filled: number;
  /** An empty row comes next. */
  beforeGap: boolean;
  badlyQuoted: boolean;
}

/** The first rows of a file, as one delimiter would split them. */
interface Sample {
  scanner: Scanner;
  rows: SampledRow[];
  /** The commonest number of cells. */
  width: number;
  /** Which of `rows` is the header. */
  header: number;
}

const sampleSize = 200;
const titleLimit = 50;

function sampleOf(file: TextFile, start: number, delimiter: string): Sample {
  const { headerRow } = file.reading;
  const scanner = new Scanner(file.units, delimiter, file.reading);
  const rows: SampledRow[] = [];
  let number = file.lineOf(start);
  for (let at = start; at < file.units.length && rows.length < sampleSize; number++) {
    const next = pastComment(file, scanner, at, number);
    if (next !== undefined) {
      at = next;
      continue;
    }
    const end = scanner.rowEnd(at);
    const { cells, filled, fault } = scanner;
    if (filled > 0)
      rows.push({
        start: at,
        end,
        cells,
        filled,
        beforeGap: false,
        badlyQuoted: fault !== undefined,
      });
    else if (rows.length > 0) (rows.at(-1) as SampledRow).beforeGap = true;
    scanner.fault = undefined;
    at = file.pastBreak(end);
  }
  const counts = new Map<number, number>();
  for (const { cells } of rows) counts.set(cells, (counts.get(cells) ?? 0) + 1);
  // In a tie the later rows win, since titles come first.
  const [width = 1] = [...counts].reverse().sort((a, b) => b[1] - a[1])[0] ?? [];
  return { scanner, rows, width, header: headerRow === undefined ? headerAmong(rows, width) : 0 };
}

function headerAmong(rows: readonly SampledRow[], width: number): number {
  const used = Math.max(0, ...rows.map(({ cells, filled }) => (cells === width ? filled : 0)));
  const isTitle = ({ cells, filled, beforeGap }: SampledRow): boolean =>
    filled * 2 <= used || (cells !== width && (beforeGap || cells < width - 1));
  const header = rows.slice(0, titleLimit).findIndex((row) => !isTitle(row));
  // A title has a header and a record below it, unless a gap sets it apart.
  return header > 0 && (header < rows.length - 1 || rows[header - 1]?.beforeGap) ? header : 0;
}

/** The share of rows, from the header on, that are as wide as the header. */
function fitOf({ rows, header }: Sample): number {
  const body = rows.slice(header);
  const width = body[0]?.cells ?? 1;
  if (width === 1 || body[0]?.badlyQuoted) return 0;
  return (
    body.filter(({ cells, badlyQuoted }) => cells === width && !badlyQuoted).length / body.length
  );
}

function cellsOf(file: TextFile, { scanner }: Sample, row: Range): string[] {
  const cells = scanner.cellsOf(row);
  return Array.from({ length: cells.length }, (_, index) =>
    file.slice(cells.start(index + 1), cells.end(index + 1)),
  );
}

/** Column names are seldom numbers or dates, so a "header" that has one below a "title" may be a record. */
function isDoubtful(file: TextFile, sample: Sample): boolean {
  const above = sample.rows[sample.header - 1];
  const header = sample.rows[sample.header];
  if (!above || !header || above.beforeGap) return false;
  return cellsOf(file, sample, header).some((cell) => /^["']?[-+]?\d[\d.,:/ T-]*["']?$/.test(cell));
}

function bestSample(file: TextFile, start: number, usual: string): Sample {
  const samples = [...new Set([usual, ",", ";", "\t", "|"])].map((delimiter) =>
    sampleOf(file, start, delimiter),
  );
  const first = samples[0] as Sample;
  // One column of numbers with decimal commas, below its name.
  const [name, ...below] = first.rows;
  const isNumber = ({ start, end }: Range): boolean =>
    /^[-+]?\d+(?:,\d+)?$/.test(file.slice(start, end));
  if (
    usual === "," &&
    name?.cells === 1 &&
    first.rows.some(({ cells }) => cells > 1) &&
    below.every(isNumber)
  ) {
    return sampleOf(file, start, ";");
  }
  const ranked = samples
    .filter((sample) => fitOf(sample) > 0)
    .map((sample) => ({ sample, score: fitOf(sample) - (isDoubtful(file, sample) ? 0.5 : 0) }))
    .sort((a, b) => b.score - a.score || a.sample.header - b.sample.header);
  const [best] = ranked;
  if (!best) return first;
  const tied = ranked.filter(
    ({ score, sample }) => score === best.score && sample.header === best.sample.header,
  );
  if (tied.length === 1 || (usual === "\t" && best.sample === first)) return best.sample;
  const widest = tied.map(({ sample }) => sample).sort((a, b) => b.width - a.width);
  const [one, other] = widest as [Sample, Sample];
  if (one.width >= other.width * 2) return one;
  const both = [one, other].map(({ scanner }) => JSON.stringify(scanner.delimiter)).join(" and ");
  const at = one.rows[one.header]?.start ?? start;
  throw file.fault(
    at,
    `both ${both} split every row evenly. Set \`delimiter\` on the corpus to the one in use.`,
  );
}

/** Settles the delimiter, and where the header (or the first record, if there is none) starts. */
export function dialectOf(file: TextFile, usual: string): { scanner: Scanner; start: number } {
  const { delimiter, headerRow } = file.reading;
  // Excel's own way to name the delimiter.
  const hint = /^"?sep=([^\w"])"?$/.exec(
    file.slice(file.start, Math.min(file.lineEnd(file.start), file.start + 9)),
  )?.[1];
  const skipped = headerRow ? headerRow - 1 : hint ? 1 : 0;
  let start = file.start;
  for (let line = 0; line < skipped && start < file.units.length; line++)
    start = file.pastBreak(file.lineEnd(start));
  const declared = delimiter ?? hint;
  const sample = declared ? sampleOf(file, start, declared) : bestSample(file, start, usual);
  const header = sample.rows[sample.header];
  if (!header) {
    const remedy = headerRow
      ? "Correct `headerRow` on the corpus."
      : "Name a file that has a header and records.";
    throw file.fault(start, `there is no row from here on. ${remedy}`);
  }
  if (isDoubtful(file, sample)) {
    const remedy = "Set `headerRow` on the corpus to the header's line.";
    throw file.fault(
      header.start,
      `this may be the header, below a title, or a record below a short header. ${remedy}`,
    );
  }
  return { scanner: sample.scanner, start: header.start };
}
