import type { Json } from "../../change.js";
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
export type Value = Scalar | { type: "list"; items: Value[] } | { type: "object"; entries: Map<string, Value> };

export const isFiniteText = (number: string): boolean => !/^(?:NaN|-?Infinity)$/.test(number);

function fromJson(json: Json): Value {
  if (json === null || json === undefined) return { type: "null", text: "" };
  if (Array.isArray(json)) return { type: "list", items: json.map(fromJson) };
  if (typeof json === "object") {
    return { type: "object", entries: new Map(Object.entries(json).map(([key, value]) => [key, fromJson(value)])) };
  }
  return { type: typeof json === "string" ? "text" : typeof json === "number" ? "number" : "boolean", text: `${json}` };
}

export function fromLiteral(literal: Literal): Value {
  if ("text" in literal) return { type: "text", text: literal.text };
  if ("json" in literal) return fromJson(literal.json);
  const { number } = literal;
  return { type: "number", text: isJsonNumber(number) ? number : (plainDecimal(number) ?? number) };
}

export function isJsonNumber(text: string): boolean {
  return /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/.test(text);
}

export function toJson(value: Value): Json {
  if (value.type === "list") return value.items.map(toJson);
  if (value.type === "object") return Object.fromEntries([...value.entries].map(([key, item]) => [key, toJson(item)]));
  if (value.type === "null") return null;
  return value.type === "number" ? Number(value.text) : value.type === "boolean" ? value.text === "true" : value.text;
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
  const body = broken ? parts.map((part) => margin + step + part).join(",") + margin : parts.join(spelling.comma);
  return value.type === "list" ? `[${body}]` : `{${body}}`;
}

export function jsonScalar({ type, text }: Scalar): string {
  return type === "null" ? "null" : type === "text" || type === "date" ? JSON.stringify(text) : text;
}

export function compact(value: Value): string {
  return spelled(value, { scalar: jsonScalar, colon: ":", comma: "," });
}

/** As `Column.text` gives it. */
export function shownValue(value: Value): string {
  return "text" in value ? value.text : compact(value);
}
