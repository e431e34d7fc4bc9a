// The grid of fields by defects, cut to fit a terminal. Its columns are numbered, with their names below.
import { counted, shortened, visible } from "../../base/text.js";
import { wrapText } from "../../base/wrap.js";
import type { Survey, SurveyCell } from "../../survey/schema.js";
import { paint, type Style } from "../terminal/text.js";
import {
  cellWords,
  type Grid,
  type GridRow,
  gridsOf,
  legendOf,
  tableName,
  wholeTable,
} from "../words/survey-grid.js";

const mostRows = 16;
const longestName = 26;
const columnWidth = 3;
const mostMarks = columnWidth - 1;

/** The cells of one place that fit in its column. Catches are left out first, so that none hides a miss. */
function marked(place: readonly SurveyCell[]): SurveyCell[] {
  const isCaught = (cell: SurveyCell): number => Number(cellWords(cell).tone === "good");
  const kept = place.toSorted((a, b) => isCaught(a) - isCaught(b)).slice(0, mostMarks);
  return place.filter((cell) => kept.includes(cell));
}

function rowLine(
  { table }: Grid,
  row: GridRow,
  defects: readonly string[],
  width: number,
  style: Style,
): string {
  const places = defects.map((defect) => {
    const cells = marked(row.places[table.defects.indexOf(defect)] ?? []);
    const marks = cells.map(cellWords).map(({ tone, mark }) => paint(style, tone, mark));
    return " ".repeat(columnWidth - cells.length) + marks.join("");
  });
  const name = shortened(visible(row.field ?? wholeTable), longestName);
  return `    ${name.padEnd(width)}${places.join("")}`.trimEnd();
}

/** The largest tables first, each with its heading, until the rows are used up. */
function fitting(grids: readonly Grid[]): Grid[] {
  const shown: Grid[] = [];
  let room = mostRows;
  for (const grid of grids.toSorted((a, b) => b.table.records - a.table.records)) {
    if (room < 3) break;
    shown.push({ ...grid, rows: grid.rows.slice(0, room - 1) });
    room -= 1 + grid.rows.length;
  }
  return shown;
}

export function gridLines(survey: Survey, style: Style): string[] {
  const all = gridsOf(survey);
  const grids = fitting(all);
  const rows = grids.flatMap((grid) => grid.rows);
  const width = Math.min(
    longestName,
    Math.max(0, ...rows.map(({ field = wholeTable }) => visible(field).length)),
  );
  const used = new Set(rows.flatMap(({ places }) => places.flat().map(({ defect }) => defect)));
  const defects = [...new Set(survey.cells.map(({ defect }) => defect))]
    .filter((defect) => used.has(defect))
    .slice(0, Math.max(1, Math.floor((style.width - 4 - width) / columnWidth)));
  const hidden = all.flatMap((grid) => grid.rows).length - rows.length;
  const isCrowded = rows.some(({ places }) => places.some((place) => place.length > mostMarks));
  const isCut = hidden > 0 || isCrowded || defects.length < used.size;
  const numbers = defects.map((_, at) => String(at + 1).padStart(columnWidth)).join("");
  // Each number stays on the line of its name.
  const layout = { width: style.width, first: "  ", pieces: /\S.*?(?: {2}|$)/g };
  const dim = (items: string[]): string[] =>
    wrapText(items.join("  "), layout).map((line) => paint(style, "dim", line));
  return [
    paint(style, "dim", " ".repeat(4 + width) + numbers),
    ...grids.flatMap((grid) => [
      `  ${visible(tableName(survey, grid.table))} (${counted(grid.table.records, "record")})`,
      ...grid.rows.map((row) => rowLine(grid, row, defects, width, style)),
    ]),
    ...(isCut ? ["  survey.html has the rest."] : []),
    ...dim(defects.map((defect, at) => `${at + 1} ${defect}`)),
    ...dim(legendOf(survey).map(({ mark, count, label }) => `${mark} ${count} ${label}`)),
  ];
}
