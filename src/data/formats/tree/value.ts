// A nested value apart from any file, and its spelling as JSON.
import type { Json, NewItem } from "../../change.js";
import { plainDecimal } from "../numbers.js";
import type { Literal } from "../values.js";

export interface Scalar {
  type: "null" | "text" | "number" | "boolean" | "date";
  /** A number is spelled as in JSON, or NaN, Infinity or -Infinity. */
  text: string;
  /** Its spelling as a bare YAML scalar, on which readers may disagree: `no`, `010`. */
  bare?: string;
  /** Its bytes in a Parquet column of this kind, which its text may not give back. */
  stored?: { kind: string; bytes: Buffer };
}

/** A value that keeps what Json would lose: a number's digits and the order of keys. */
export type Value =
  Scalar | { type: "list"; items: Value[] } | { type: "object"; entries: Map<string, Value> };

export const isFiniteText = (number: string): boolean => !/^(?:NaN|-?Infinity)$/.test(number);

function fromJson(json: Json): Value {
  if (json === null || json === undefined) return { type: "null", text: "" };
  if (Array.isArray(json)) return { type: "list", items: json.map(fromJson) };
  if (typeof json === "object") {
    return {
      type: "object",
      entries: new Map(Object.entries(json).map(([key, value]) => [key, fromJson(value)])),
    };
  }
  return {
    type: typeof json === "string" ? "text" : typeof json === "number" ? "number" : "boolean",
    text: `${json}`,
  };
}

export function fromLiteral(literal: Literal): Value {
  if (literal.exact) return literal.exact;
  if ("text" in literal) return { type: "text", text: literal.text };
  if ("json" in literal) return fromJson(literal.json);
  const { number } = literal;
  return { type: "number", text: isJsonNumber(number) ? number : (plainDecimal(number) ?? number) };
}

/** A member of an object, or an item of a list. */
export function inside(value: Value | undefined, key: string): Value | undefined {
  if (value?.type === "object") return value.entries.get(key);
  return value?.type === "list" ? value.items[Number(key)] : undefined;
}

/** A copied list with these items in the place of its own. */
export function withItems(copied: Value, items: readonly NewItem[] | undefined): Value {
  if (!items || copied.type !== "list") return copied;
  const itemOf = (item: NewItem): Value =>
    typeof item === "number" ? (copied.items[item] ?? fromJson(null)) : fromLiteral(item);
  return { type: "list", items: items.map(itemOf) };
}

export function isJsonNumber(text: string): boolean {
  return /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/.test(text);
}

export function toJson(value: Value): Json {
  if (value.type === "list") return value.items.map(toJson);
  if (value.type === "object")
    return Object.fromEntries([...value.entries].map(([key, item]) => [key, toJson(item)]));
  if (value.type === "null") return null;
  if (value.type === "number") return Number(value.text);
  return value.type === "boolean" ? value.text === "true" : value.text;
}

/** How values are spelled between brackets. */
export interface Spelling {
  scalar(value: Scalar): string;
  colon: string;
  comma: string;
}

/** `margin` is the line end and indent before the closing bracket. Without a `step`, all is on one line. */
export function spelled(value: Value, spelling: Spelling, margin = "", step = ""): string {
  if (value.type !== "list" && value.type !== "object") return spelling.scalar(value);
  const inner = (item: Value): string => spelled(item, spelling, margin + step, step);
  const parts =
    value.type === "list"
      ? value.items.map(inner)
      : [...value.entries].map(
          ([text, item]) => spelling.scalar({ type: "text", text }) + spelling.colon + inner(item),
        );
  const broken = step !== "" && parts.length > 0;
  const body = broken
    ? parts.map((part) => margin + step + part).join(",") + margin
    : parts.join(spelling.comma);
  return value.type === "list" ? `[${body}]` : `{${body}}`;
}

export function jsonScalar({ type, text }: Scalar): string {
  if (type === "null") return "null";
  return type === "text" || type === "date" ? JSON.stringify(text) : text;
}

export function compact(value: Value): string {
  return spelled(value, { scalar: jsonScalar, colon: ":", comma: "," });
}

/** As `Column.text` gives it. */
export function shownValue(value: Value): string {
  return "text" in value ? value.text : compact(value);
}
