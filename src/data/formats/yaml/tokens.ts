// The scalars that `quickParse` knows: how each is found, and what it means.
import * as yaml from "yaml";
import { isJsonNumber, type Scalar } from "../tree/value.js";
import { keyName, scalarOf } from "./node.js";

const opening = String.raw`(?:[^-?:,[\]{}#&*!|>'"%@\x60 \r\n]|-(?=[\w.]))`;
const rest = (stops: string, gap: string): string => {
  const letter = String.raw`(?:[^: \r\n${stops}]|:(?=[^ \r\n${stops}]))`;
  return `${letter}*(?:${gap}+(?!#)${letter}+)*`;
};
const inBlock = rest("", " ");
const inFlow = rest(String.raw`,[\]{}`, String.raw`[ \r\n]`);
const quoted = String.raw`"(?:[^"\\]|\\[^])*"|'(?:[^']|'')*'(?!')`;
const sticky = (source: string): RegExp => new RegExp(source, "y");

export const tokens = {
  blockScalar: sticky(`${opening}${inBlock}|${quoted}`),
  flowScalar: sticky(`${opening}${inFlow}|${quoted}`),
  /** A further line of a plain scalar. */
  continuation: sticky(`(?![#:])${inBlock}`),
  /** Not "+", nor a stated indent. */
  literalHeader: /[|>]-?(?=\r?\n +[^ \r\n])/y,
};

const tags = new yaml.Document().schema.tags.filter(
  (tag): tag is yaml.ScalarTag => "test" in tag && !!tag.default,
);

/** All other plain scalars are text. */
const typed = /^(?:[-+.\d~]|(?:null|true|false)$)/i;

function plainValue(source: string): unknown {
  const tag = tags.find(({ test }) => test?.test(source));
  const value = tag ? tag.resolve(source, () => {}, { intAsBigInt: true }) : source;
  return yaml.isScalar(value) ? value.value : value;
}

/** What the library makes of one scalar. Undefined if it finds a fault. */
export function resolved(token: yaml.CST.FlowScalar | yaml.CST.BlockScalar): string | undefined {
  let sound = true;
  const { value } = yaml.CST.resolveAsScalar(token, true, () => {
    sound = false;
  });
  return sound ? value : undefined;
}

/** A plain or quoted scalar. */
export function scalarFrom(source: string): Scalar | undefined {
  const quote = source[0];
  const folded = source.includes("\n");
  if (quote === '"' || quote === "'") {
    const type = quote === '"' ? "double-quoted-scalar" : "single-quoted-scalar";
    const asWritten = !folded && !source.includes(quote === '"' ? "\\" : "''");
    const text = asWritten ? source.slice(1, -1) : resolved({ type, source, offset: 0, indent: 0 });
    return text === undefined ? undefined : { type: "text", text };
  }
  if (isJsonNumber(source)) return { type: "number", text: source, bare: source };
  if (!folded && !typed.test(source)) return { type: "text", text: source, bare: source };
  const text = folded ? resolved({ type: "scalar", source, offset: 0, indent: 0 }) : source;
  return text === undefined
    ? undefined
    : scalarOf({ value: plainValue(text), source: text, type: "PLAIN" });
}

const names = new Map<string, string | undefined>();

/** A key's name. The same few come in every record, so they are remembered. */
export function nameFrom(source: string): string | undefined {
  const known = names.get(source);
  if (known !== undefined) return known;
  const scalar = source.includes("\n") || source.startsWith("...") ? undefined : scalarFrom(source);
  const name = scalar && keyName(scalar);
  if (names.size > 1000) names.clear();
  names.set(source, name);
  return name;
}
