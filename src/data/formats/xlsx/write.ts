// Writes a sheet's XML with some rows changed or moved. What did not change keeps its text.
import type { Cell } from "./cells.js";
import { type Cells, type Grid, lettersOf, type Row } from "./grid.js";
import { escaped } from "./xml.js";

/** A row as it is to be. It has the height and style of `like`. */
export interface PlacedRow {
  like: Row;
  number: number;
  cells: Cells;
}

/** Excel's escape for what XML cannot hold, and for text that looks like that escape. */
function storedText(text: string): string {
  const hex = (found: string): string =>
    found.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  return escaped(text).replace(
    /[^\t\n -\ufffd]|_(?=x[\dA-Fa-f]{4}_)/g,
    (found) => `_x${hex(found)}_`,
  );
}

/** `replaced` is the cell that the sheet had in this place. */
function cellXml(
  grid: Grid,
  cell: Cell,
  row: number,
  column: number,
  replaced: Cell | undefined,
): string {
  const { origin, stored, style } = cell;
  if (origin?.xml && origin.row === row && origin.column === column)
    return grid.xml.slice(origin.xml.start, origin.xml.end);
  // A formula names cells by their places, so it stays in its own, and takes the result of the one that moves in.
  const formula = cell.formula && origin?.column === column ? (replaced?.formula ?? "") : "";
  const kind = cell.kind === "str" && !formula ? "inlineStr" : cell.kind;
  const tag = (name: string, content: string, attributes = ""): string =>
    `<${grid.prefix}${name}${attributes}>${content}</${grid.prefix}${name}>`;
  const place = ` r="${lettersOf(column)}${row}"${style === undefined ? "" : ` s="${escaped(style)}"`}`;
  if (stored === "") return tag("c", formula, place);
  const text = storedText(stored);
  const value =
    kind === "inlineStr" ? tag("is", tag("t", text, ' xml:space="preserve"')) : tag("v", text);
  return tag("c", formula + value, `${place} t="${escaped(kind)}"`);
}

function rowXml(grid: Grid, { like, number, cells }: PlacedRow, replaced: Row | undefined): string {
  const { xml, prefix } = grid;
  if (like.number === number && like.cells === cells) return xml.slice(like.start, like.end);
  let opening = xml.slice(like.start, like.inside).replace(/\/>$/, ">");
  // `spans` is only a hint of the columns in use.
  if (cells.length !== like.cells.length)
    opening = opening.replace(/\sspans\s*=\s*(["']).*?\1/, "");
  if (like.number !== number)
    opening = opening.replace(/\sr\s*=\s*(["']).*?\1/, "").replace("row", `row r="${number}"`);
  const written = cells.map((cell, column) =>
    cell ? cellXml(grid, cell, number, column, replaced?.cells[column]) : "",
  );
  return `${opening}${written.join("")}</${prefix}row>`;
}

/** The text above the rows. Streaming readers stop at the range that it states. */
function headXml(grid: Grid, rows: readonly PlacedRow[]): string {
  const { xml, dimension, prefix } = grid;
  const head = xml.slice(0, grid.rows[0]?.start);
  const cornerOf = (all: readonly { number: number; cells: Cells }[]): string =>
    lettersOf(all.reduce((most, { cells }) => Math.max(most, cells.length - 1), 0)) +
    (all.at(-1)?.number ?? 1);
  if (!dimension || dimension.end > head.length || cornerOf(rows) === cornerOf(grid.rows))
    return head;
  const first = /ref=.([A-Z]+\d+)/.exec(xml.slice(dimension.start, dimension.end))?.[1] ?? "A1";
  const stated = `<${prefix}dimension ref="${first}:${cornerOf(rows)}"/>`;
  return head.slice(0, dimension.start) + stated + head.slice(dimension.end);
}

export function sheetXml(grid: Grid, rows: readonly PlacedRow[]): string {
  const byNumber = new Map(grid.rows.map((row) => [row.number, row]));
  const body = rows.map((row, index) => {
    const space =
      index === 0
        ? ""
        : grid.xml.slice(grid.xml.lastIndexOf(">", row.like.start) + 1, row.like.start);
    return space + rowXml(grid, row, byNumber.get(row.number));
  });
  return headXml(grid, rows) + body.join("") + grid.xml.slice(grid.rows.at(-1)?.end);
}
