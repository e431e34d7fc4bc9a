import { readFileSync } from "node:fs";

/** The fields and rows of readings.csv. An empty cell is null, and `celsius` is a number. */
export function read(path) {
  const [fields, ...lines] = readFileSync(path, "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const [date, celsius] = [fields.indexOf("taken_on"), fields.indexOf("celsius")];
  const rows = lines.map((cells, index) => ({
    number: index + 1,
    taken_on: cells[date] || null,
    celsius: cells[celsius] ? Number(cells[celsius]) : null,
  }));
  return { fields, rows };
}

export const isInRange = (celsius) => celsius !== null && celsius >= -50 && celsius <= 60;

export const blocker = (code, row) => ({ code, row: row.number });
