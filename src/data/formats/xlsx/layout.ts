// Picks a workbook's sheet, and finds the header and the records in it.
import { suggestion } from "../../../base/nearest.js";
import type { Reading } from "../../../config/corpus-schema.js";
import { invalid } from "../faults.js";
import { looksLikeTotal, mayBeTotal } from "../headers.js";
import { valueIn } from "./cells.js";
import { Grid, lettersOf, type Row } from "./grid.js";
import type { Workbook } from "./workbook.js";

export interface Layout {
  grid: Grid;
  header: Row | undefined;
  /** The sheet's column of the first field, from 0. */
  left: number;
  names: string[];
  records: Row[];
}

const sampleSize = 200;

/** The columns in which a row has a value. */
function filledIn({ cells }: Row, book: Workbook): number[] {
  return Object.keys(cells)
    .map(Number)
    .filter((column) => valueIn(cells[column], book).type !== "null");
}

export function gridOf(book: Workbook, sheet: Reading["sheet"]): Grid {
  const { sheets, shownAs } = book;
  if (sheet !== undefined) {
    const named = sheets.find(({ name }) => name === String(sheet));
    const entry = typeof sheet === "number" ? (sheets[sheet - 1] ?? named) : named;
    if (entry) return new Grid(book, entry);
    const names = sheets.map(({ name }) => name);
    throw invalid(shownAs, `it has no sheet "${sheet}". ${suggestion(String(sheet), names)}`);
  }
  const shown = sheets.filter(({ isHidden }) => !isHidden);
  const grids = (shown.length > 0 ? shown : sheets).map((entry) => new Grid(book, entry));
  const asWideAs = (width: number): Grid[] =>
    grids.filter(
      ({ rows }) => rows.filter((row) => filledIn(row, book).length >= width).length > 1,
    );
  // Beside a wider table, a sheet of one column is a page of notes.
  const wide = asWideAs(2);
  const tables = wide.length > 0 ? wide : asWideAs(1);
  if (tables.length <= 1) return tables[0] ?? (grids[0] as Grid);
  const choices = tables.map(({ entry }) => `"${entry.name}"`).join(" or ");
  throw invalid(
    shownAs,
    `its records may be in the sheet ${choices}. Set \`sheet\` to the one that you mean.`,
  );
}

/** The first row that is no title. A title fills at most half as many cells as the fullest row. */
function headerAmong(rows: readonly Row[], grid: Grid): Row | undefined {
  const { book } = grid;
  const sample = rows.slice(0, sampleSize);
  const widths = sample.map((row) => filledIn(row, book).length);
  const index = widths.findIndex((width) => width * 2 > Math.max(...widths));
  const header = sample[index];
  if (!header || index === 0) return header;
  if (header.cells.every((cell) => ["text", "null"].includes(valueIn(cell, book).type)))
    return header;
  const remedy = "Set `headerRow` on the corpus to the header's row.";
  throw invalid(
    grid.place(header.number),
    `this may be the header, below a title, or a record below a short header. ${remedy}`,
  );
}

export function layoutOf(grid: Grid, reading: Reading): Layout {
  const { book } = grid;
  const { headerRow, footerRows, comment, commentRows, columns } = reading;
  const textAt = (row: Row, column: number): string => valueIn(row.cells[column], book).text;
  const isComment = (row: Row): boolean =>
    commentRows?.includes(row.number) ||
    (comment !== undefined && textAt(row, 0).startsWith(comment));
  const rows = grid.rows.filter(
    (row) => row.number >= (headerRow ?? 0) && filledIn(row, book).length > 0 && !isComment(row),
  );
  const first = headerRow === undefined ? headerAmong(rows, grid) : rows[0];
  if (!first)
    throw invalid(grid.place(), "it has no header and no records. Correct `sheet` or `headerRow`.");
  const header = headerRow === 0 ? undefined : first;
  const used = header
    ? filledIn(header, book)
    : [0, rows.reduce((most, { cells }) => Math.max(most, cells.length - 1), 0)];
  const left = used[0] as number;
  const names = Array.from({ length: (used.at(-1) as number) - left + 1 }, (_, index) => {
    const own = header ? textAt(header, left + index) || lettersOf(left + index) : `${index + 1}`;
    return columns?.[index] ?? own;
  });
  // A note beside the table makes no record.
  const isRecord = (row: Row): boolean =>
    row.number > (header?.number ?? 0) &&
    filledIn(row, book).some((column) => column >= left && column < left + names.length);
  const below = rows.filter(isRecord);
  const records = below.slice(0, Math.max(0, below.length - (footerRows ?? 0)));
  const [above, last] = records.slice(-2);
  if (footerRows === undefined && above && last) {
    const texts = names.map((_, index) => textAt(last, left + index));
    if (looksLikeTotal(texts, (index) => textAt(above, left + index) !== ""))
      throw invalid(grid.place(last.number), mayBeTotal);
  }
  return { grid, header, left, names, records };
}
