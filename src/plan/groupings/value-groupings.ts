// Groupings by one cell of each defect.
import { shortened, thousands } from "../../base/text.js";
import type { Cell } from "./cells.js";
import { categories, type Grouping, type Levels, scale } from "./grouping.js";

/** One cell of each defect: its old value, its new one, or a neighbour in its record. */
export interface Cells extends Pick<Grouping, "subject" | "field" | "indirect"> {
  cells: readonly Cell[];
  /** Under `redact`: words that point at a defect's cell without giving it away. */
  standIn?: (defect: number) => string;
}

/** Keeps plan.json small: an edge in another field is then known to a thirty-second of its values. */
const mostIndirectLevels = 32;

export function alphabetOf(isAscii: boolean): string {
  return isAscii ? "is plain ASCII" : "has non-ASCII characters";
}

function emptinessOf({ text }: Cell): string | undefined {
  if (text === undefined) return undefined;
  return text ? "has a value" : "is empty";
}

function signOf({ number }: Cell): string | undefined {
  if (number === undefined) return undefined;
  return number < 0 ? "is negative" : number > 0 ? "is positive" : "is zero";
}

/** The ways in which these cells differ, the plainest first. */
export function valueGroupings({ cells, standIn, ...about }: Cells): Grouping[] {
  const bare = (_: unknown, defect: number) =>
    standIn?.(defect) ?? shortened(cells[defect]?.text ?? "", 40);
  const quoted = (text: string, defect: number) => standIn?.(defect) ?? `"${shortened(text, 40)}"`;
  const most = about.indirect && mostIndirectLevels;
  const groupings: Grouping[] = [];
  const add = <Key>(
    kind: Grouping["kind"],
    keyOf: (cell: Cell) => Key | undefined,
    levelsOf: (keys: (Key | undefined)[]) => Levels,
  ): void => {
    const first = cells[0] && keyOf(cells[0]);
    // Most cells of a field agree in most ways, and counting them would be wasted.
    if (cells.some((cell) => keyOf(cell) !== first))
      groupings.push({ kind, ...about, ...levelsOf(cells.map(keyOf)) });
  };
  add("emptiness", emptinessOf, categories);
  add("sign", signOf, categories);
  add(
    "script",
    ({ isAscii }) => (isAscii === undefined ? undefined : alphabetOf(isAscii)),
    categories,
  );
  add("script", ({ script }) => script, categories);
  add(
    "value",
    ({ text }) => text || undefined,
    (texts) => categories(texts, quoted),
  );
  add(
    "size",
    ({ number }) => number,
    (numbers) => scale(numbers, bare, most),
  );
  add(
    "date",
    ({ text, isDate }) => (isDate ? text : undefined),
    (dates) => scale(dates, bare, most),
  );
  if (!about.indirect)
    add(
      "length",
      ({ text }) => (text ? [...text].length : undefined),
      (lengths) => scale(lengths, thousands),
    );
  return groupings;
}
