// Spells keys and values in TOML 1.0, and says which values it has no spelling for.
import { ParseError } from "toml-eslint-parser";
import { unsupported } from "../faults.js";
import type { TextFile } from "../text-file.js";
import type { Value } from "../tree/value.js";
import { parsed } from "./parse.js";

const numberWords: Record<string, string> = { NaN: "nan", Infinity: "inf", "-Infinity": "-inf" };

function isDate(text: string): boolean {
  try {
    parsed(`date = ${text}`);
    return true;
  } catch (error) {
    if (error instanceof ParseError) return false;
    throw error;
  }
}

/** A key whose value is null is left out, as writers of TOML leave it out. */
function membersOf(entries: ReadonlyMap<string, Value>): [string, Value][] {
  return [...entries].filter(([, value]) => value.type !== "null");
}

/** Why TOML cannot hold this value. */
export function unspellable(value: Value): string | undefined {
  if (value.type === "list") return value.items.map(unspellable).find(Boolean);
  if (value.type === "object")
    return membersOf(value.entries)
      .map(([, item]) => unspellable(item))
      .find(Boolean);
  const { type, text } = value;
  if (type === "null") return "TOML has no null";
  if (type === "date" && !isDate(text))
    return `no reader of TOML opens a file with the date ${text}`;
  if (type === "number" && /^-?\d+$/.test(text) && BigInt.asIntN(64, BigInt(text)) !== BigInt(text))
    return "a whole number in TOML has at most 64 bits";
  return /\p{Cs}/u.test(text) ? "TOML cannot hold half of a surrogate pair" : undefined;
}

function quoted(text: string, file: TextFile): string {
  return JSON.stringify(text).replace(/[^ -~]/gu, (found) => {
    if (found !== "\x7f" && !file.cannotEncode(found)) return found;
    return `\\U${(found.codePointAt(0) as number).toString(16).padStart(8, "0")}`;
  });
}

export function spelledKey(key: string, file: TextFile): string {
  return /^[\w-]+$/.test(key) ? key : quoted(key, file);
}

/** `key = value`, for each member of a table. */
export function pairsOf(entries: ReadonlyMap<string, Value>, file: TextFile): string[] {
  return membersOf(entries).map(
    ([key, value]) => `${spelledKey(key, file)} = ${inline(value, file)}`,
  );
}

/** A value on one line. With `literal`, text is put in single quotes where they can hold it. */
export function inline(value: Value, file: TextFile, literal = false): string {
  if (value.type === "list") return `[${value.items.map((item) => inline(item, file)).join(", ")}]`;
  if (value.type === "object") {
    const pairs = pairsOf(value.entries, file);
    return pairs.length === 0 ? "{}" : `{ ${pairs.join(", ")} }`;
  }
  const reason = unspellable(value);
  if (reason) throw unsupported(file.name, reason);
  const { type, text } = value;
  if (type !== "text") return numberWords[text] ?? text;
  const fitsLiteral = literal && !/['\p{Cc}]/u.test(text) && !file.cannotEncode(text);
  return fitsLiteral ? `'${text}'` : quoted(text, file);
}
