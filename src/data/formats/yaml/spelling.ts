// Writes values as YAML.
import { plainDecimal } from "../numbers.js";
import type { TextFile } from "../text-file.js";
import { timestamp } from "../tree/column.js";
import { type Scalar, type Spelling, spelled, type Value } from "../tree/value.js";
import type { YamlNode } from "./node.js";

const nonFinite: Record<string, string> = { NaN: ".nan", Infinity: ".inf", "-Infinity": "-.inf" };
const unprintable = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\ufeff\ufffe\uffff]/u;

/** Whether readers of YAML 1.1 and of 1.2 all take it for this very text, without quotes. */
function staysText(text: string, inFlow: boolean): boolean {
  if (
    !/^[\p{L}\p{N}_/(]/u.test(text) ||
    /\s$|: |:$| #/.test(text) ||
    (inFlow && /[,[\]{}:?]/.test(text))
  )
    return false;
  if (/^(?:y|n|yes|no|true|false|on|off|null)$/i.test(text)) return false;
  return !/^(?:[\d_][\d_.:]*(?:e[-+]?\d+)?|0[box][\da-f_]+|\d{4}-\d\d?-\d\d?(?:[t\s].*)?)$/i.test(
    text,
  );
}

function doubleQuoted(text: string, file: TextFile): string {
  return JSON.stringify(text).replace(/[^\0-~]/gu, (found) => {
    if (!unprintable.test(found) && !file.cannotEncode(found)) return found;
    const hex = (found.codePointAt(0) as number).toString(16);
    return hex.length > 4 ? `\\U${hex.padStart(8, "0")}` : `\\u${hex.padStart(4, "0")}`;
  });
}

function scalarText(
  { type, text, bare }: Scalar,
  file: TextFile,
  inFlow: boolean,
  style?: YamlNode["style"],
): string {
  if (bare && !(inFlow && /[,[\]{}?]/.test(bare)) && !file.cannotEncode(bare)) return bare;
  if (type === "null") return "null";
  // YAML 1.1 reads 1e3 as text.
  if (type === "number") return nonFinite[text] ?? plainDecimal(text) ?? text;
  if (type === "boolean" || (type === "date" && timestamp.test(text))) return text;
  if (style === "double" || unprintable.test(text) || file.cannotEncode(text))
    return doubleQuoted(text, file);
  if (style === "single") return `'${text.replaceAll("'", "''")}'`;
  return staysText(text, inFlow) ? text : doubleQuoted(text, file);
}

/** A value on one line, quoted in `style` where it is text. */
export function inline(
  value: Value,
  file: TextFile,
  inFlow: boolean,
  style?: YamlNode["style"],
): string {
  if ("text" in value) return scalarText(value, file, inFlow, style);
  const spelling: Spelling = {
    scalar: (scalar) => scalarText(scalar, file, true),
    colon: ": ",
    comma: ", ",
  };
  return spelled(value, spelling);
}

export function member(key: string, value: Value, file: TextFile, inFlow: boolean): string {
  return `${inline({ type: "text", text: key }, file, inFlow)}: ${inline(value, file, inFlow)}`;
}

/** An object with a key a line. `margin` is the line end and indent between them. */
export function block(value: Value, file: TextFile, margin: string): string {
  if (value.type !== "object" || value.entries.size === 0) return inline(value, file, false);
  return Array.from(value.entries, ([key, item]) => member(key, item, file, false)).join(margin);
}
