// The parsed form of YAML that both of its readers build.
import type * as yaml from "yaml";
import { plainDecimal } from "../numbers.js";
import type { Ranges } from "../ranges.js";
import { timestamp } from "../tree/column.js";
import type { Entry, Node } from "../tree/syntax.js";
import { isJsonNumber, type Scalar } from "../tree/value.js";

export interface YamlNode extends Node {
  /** "empty" is a null with no text at all, and "literal" a scalar after | or >. */
  style: "plain" | "single" | "double" | "literal" | "empty" | "alias" | "block" | "flow";
  inFlow: boolean;
  /** Just past the ":" or "-" before it. */
  lead: number | undefined;
  scalar?: Scalar;
  entries: Entry<YamlNode>[];
  /** What an alias stands for, and the mappings merged in with "<<". */
  target?: YamlNode;
  merged: YamlNode[];
  /** Why it cannot be edited where it stands. */
  locked?: string;
  /** It ends in a scalar after | or >, which takes in the lines that follow; with "+", blank ones too. */
  tail?: "literal" | "keep";
  /** How many values it holds once aliases are spelled out, and how deep they lie. */
  size: number;
  height: number;
}

export interface Parsed {
  root: YamlNode;
  /** Where the nodes lie that an alias stands for. */
  anchors: readonly number[];
}

/** The entries of a sequence or a mapping, counted from 1. They need not all be in memory. */
export interface Listing {
  readonly node: YamlNode;
  /** Each entry; in a block, from the start of its line. */
  readonly items: Ranges;
  readonly keys: ReadonlySet<string>;
  /** Entries that between them have every field. */
  readonly samples?: readonly number[];
  entry(place: number): Entry<YamlNode>;
}

export function emptyNode(
  start: number,
  end: number,
  lead: number | undefined,
  inFlow: boolean,
): YamlNode {
  return {
    type: "null",
    style: "empty",
    start,
    end,
    inFlow,
    lead,
    entries: [],
    merged: [],
    size: 1,
    height: 0,
  };
}

export const keyName = (scalar: Scalar): string => (scalar.type === "null" ? "null" : scalar.text);

export function scalarOf({
  value,
  source = "",
  type,
}: Pick<yaml.Scalar, "value" | "source" | "type">): Scalar {
  const bare = type === "PLAIN" && source !== "" && !source.includes("\n") ? { bare: source } : {};
  if (value === null) return { type: "null", text: "" };
  if (typeof value === "boolean") return { type: "boolean", text: String(value) };
  if (typeof value === "number" || typeof value === "bigint") {
    const text = isJsonNumber(source)
      ? source
      : typeof value === "number"
        ? plainDecimal(source)
        : undefined;
    return { type: "number", text: text ?? String(value), ...bare };
  }
  const text = typeof value === "string" ? value : source;
  return { type: type === "PLAIN" && timestamp.test(text) ? "date" : "text", text, ...bare };
}
