// Spells a column's values alike on every engine, and tells whether the database kept what it was given.
import { isDeepStrictEqual } from "node:util";
import { type Node, type ParseError, parseTree } from "jsonc-parser";
import { plainDecimal, shortestFloat32 } from "../../formats/numbers.js";
import { withValue } from "../../formats/tree/foreign.js";
import { isJsonNumber, shownValue, type Value } from "../../formats/tree/value.js";
import type { Cell, ColumnInfo, ColumnKind } from "./snapshot.js";

export const noValue: Cell = { type: "null", text: "" };

const numberKinds = new Set<ColumnKind>(["integer", "decimal", "float32", "float64"]);

export const isOrdered = ({ kind }: ColumnInfo): boolean =>
  numberKinds.has(kind) || kind === "boolean" || kind === "date";

export const isIsoDate = (text: string): boolean => /^\d{4}-\d\d-\d\d(?:$|[ T]\d\d:)/.test(text);

function valueOfNode(node: Node, source: string): Value {
  const { type, children = [], offset, length } = node;
  if (type === "array")
    return { type: "list", items: children.map((item) => valueOfNode(item, source)) };
  if (type === "object") {
    const entries = children.map((property): [string, Value] => {
      const [key, value] = property.children as [Node, Node];
      return [key.value, valueOfNode(value, source)];
    });
    return { type: "object", entries: new Map(entries) };
  }
  if (type === "string") return { type: "text", text: node.value };
  if (type === "null") return { type, text: "" };
  // From the source, since a double would lose digits.
  const text = source.slice(offset, offset + length);
  return { type: type === "number" ? "number" : "boolean", text };
}

/** Text that is no JSON stays text. */
function parsedJson(text: string): Value {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { disallowComments: true });
  return tree && errors.length === 0 ? valueOfNode(tree, text) : { type: "text", text };
}

export const cellOfValue = (value: Value): Cell => ({ type: value.type, text: shownValue(value) });

function jsonOf({ type, text }: Cell): string | null {
  if (type === "null") return null;
  return type === "text" || type === "date" ? JSON.stringify(text) : text;
}

export function cellOfJson(json: string): Cell {
  const cell = cellOfValue(parsedJson(json));
  return jsonOf(cell) === json ? cell : { ...cell, spelling: json };
}

export function valueOfCell({ type, text }: Cell): Value {
  if (type === "list" || type === "object") return parsedJson(text);
  return { type: type === "absent" ? "null" : type, text };
}

/** Of a key that is there twice, the last counts, as it does when the cell is read. */
function nodeInside(node: Node | undefined, key: string): Node | undefined {
  if (node?.type === "array") return node.children?.[Number(key)];
  return node?.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
}

/** A whole cell with `value` at the end of `keys`. The rest of it keeps its spelling. */
export function cellWith(whole: Cell, keys: readonly string[], value: Value): Cell {
  const cell = cellOfValue(withValue(valueOfCell(whole), keys, value));
  const { type, spelling } = whole;
  if (spelling === undefined || (type !== "list" && type !== "object")) return cell;
  const node = keys.reduce(nodeInside, parseTree(spelling));
  if (!node) return cell;
  const before = spelling.slice(0, node.offset);
  const after = spelling.slice(node.offset + node.length);
  return { ...cell, spelling: before + (jsonOf(cellOfValue(value)) ?? "null") + after };
}

function withoutPadding(number: string): string {
  const plain = plainDecimal(number) ?? number;
  return plain.includes(".") ? plain.replace(/\.?0*$/, "") : plain;
}

/** A float is rounded to its width, and a decimal is padded to its scale. */
export function numberIn({ kind, type }: ColumnInfo, text: string): Cell {
  if (kind === "float32" || kind === "float64") {
    const value = Number(text.replace(/inf$/, "Infinity"));
    return { type: "number", text: kind === "float32" ? shortestFloat32(value) : String(value) };
  }
  const scale = kind === "integer" ? "0" : /,\s*(\d+)\s*\)/.exec(type)?.[1];
  const isWhole = kind === "integer" && !text.includes(".");
  if (scale === undefined || isWhole || !isJsonNumber(text)) return { type: "number", text };
  const [whole, fraction = ""] = withoutPadding(text).split(".");
  const padded = fraction.padEnd(Number(scale), "0");
  return { type: "number", text: padded === "" ? `${whole}` : `${whole}.${padded}` };
}

/** A cell from an engine whose columns have one type each, which gave it as text. */
export function cellOfText(column: ColumnInfo, text: string | null): Cell {
  const { kind } = column;
  if (text === null) return noValue;
  if (numberKinds.has(kind)) return numberIn(column, text);
  if (kind === "boolean") return { type: "boolean", text };
  if (kind === "date") return { type: "date", text: text.endsWith("+00") ? `${text}:00` : text };
  return kind === "nested" ? cellOfJson(text) : { type: "text", text };
}

/** What a cell should read as, once this was written to it. */
export function asStored(column: ColumnInfo, cell: Cell): Cell {
  const { kind } = column;
  const { type, text } = cell;
  if (type === "null" || kind === "nested" || kind === "any") return cell;
  if (numberKinds.has(kind))
    return type === "number" || isJsonNumber(text) ? numberIn(column, text) : cell;
  if (kind === "boolean" && /^(true|false|0|1)$/.test(text))
    return { type: "boolean", text: String(text === "true" || text === "1") };
  if (kind === "date" && isIsoDate(text)) return { type: "date", text };
  return kind === "boolean" || kind === "date" ? cell : { type: "text", text };
}

/** The text from which the engine makes the column's value. */
export function textToWrite({ kind }: ColumnInfo, cell: Cell): string | null {
  if (kind === "nested") return cell.spelling ?? jsonOf(cell);
  return cell.type === "null" ? null : cell.text;
}

function momentOf(text: string): number {
  const whole = text.length === 10 ? `${text}T00:00` : text.replace(" ", "T");
  return Date.parse(/(Z|[+-]\d\d:?\d\d)$/.test(whole) ? whole : `${whole}Z`);
}

/** False where the column's type rounded, trimmed or respelled the value, so that the defect is not there. */
export function isKept(column: ColumnInfo, wanted: Cell, stored: Cell, before?: Cell): boolean {
  if (stored.type === "null") return wanted.type === "null";
  if (wanted.text === stored.text) return true;
  if (wanted.type === "number" && stored.type === "number")
    return withoutPadding(wanted.text) === withoutPadding(stored.text);
  if (wanted.type === "date") return momentOf(wanted.text) === momentOf(stored.text);
  if (wanted.type === stored.type && ["list", "object"].includes(wanted.type))
    return isDeepStrictEqual(JSON.parse(wanted.text), JSON.parse(stored.text));
  // We know nothing of its spellings, such as those of an interval.
  return column.kind === "other" && stored.text !== before?.text;
}
