// Reads a part of a definition without trusting its shape: it is another tool's file, and may hold anything.
import type { Scalar, Settings } from "./claims.js";

export const isMapping = (value: unknown): value is Settings =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const mapping = (value: unknown): Settings => (isMapping(value) ? value : {});

export const isGiven = (value: unknown): boolean => value !== undefined && value !== null;

/** A list, or one item as a list. */
export const list = (value: unknown): unknown[] =>
  Array.isArray(value) ? value : isGiven(value) ? [value] : [];

export const isScalar = (value: unknown): value is Scalar =>
  value === null || ["string", "number", "boolean"].includes(typeof value);

export const text = (value: unknown): string => (isScalar(value) ? String(value ?? "") : "");

export const texts = (value: unknown): string[] => list(value).map(text).filter(Boolean);

// Python reads YAML 1.1, where yes and no are booleans.
export const isOn = (value: unknown): boolean => /^(true|yes|on)$/i.test(text(value));
export const isOff = (value: unknown): boolean => /^(false|no|off)$/i.test(text(value));

export function number(value: unknown): number | undefined {
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text(value).trim())
    ? Number(value)
    : undefined;
}

export const literalPattern = (value: string): string =>
  value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

const folded = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, "");

/** Whether so many added, dropped or changed letters can turn one word into the other. */
function isWithinEdits(a: string, b: string, edits: number): boolean {
  if (a === b) return true;
  if (a[0] === b[0]) return isWithinEdits(a.slice(1), b.slice(1), edits);
  return (
    edits > 0 &&
    (isWithinEdits(a.slice(1), b.slice(1), edits - 1) ||
      isWithinEdits(a.slice(1), b, edits - 1) ||
      isWithinEdits(a, b.slice(1), edits - 1))
  );
}

function isMisspelling(written: string, keyword: string): boolean {
  // An extension, such as x-unique, is meant for another reader.
  if (written.startsWith("x-")) return false;
  const a = folded(written);
  const b = folded(keyword);
  if (a === b || a === `${b}s` || `${a}s` === b) return true;
  if (b.length < 6 || Math.abs(a.length - b.length) > 1) return false;
  const isShuffled = [...a].sort().join() === [...b].sort().join();
  return isWithinEdits(a, b, isShuffled ? 2 : 1);
}

export interface Keyword {
  name: string;
  value: unknown;
  /** Set when it is misspelt. */
  ignored?: string;
}

/** The entries that are one of these keywords, or a misspelling of one. */
export function keywords(settings: unknown, known: readonly string[]): Keyword[] {
  return Object.entries(mapping(settings)).flatMap(([key, value]): Keyword[] => {
    if (known.includes(key)) return [{ name: key, value }];
    const name = known.find((keyword) => isMisspelling(key, keyword));
    return name ? [{ name, value, ignored: `\`${key}\` should be spelled \`${name}\`` }] : [];
  });
}

/** Adds to each keyword the reason that it is in the wrong place. */
export function misplaced(found: Keyword[], reason: string | undefined): Keyword[] {
  if (!reason) return found;
  return found.map((one) => ({
    ...one,
    ignored: one.ignored ? `${reason}, and ${one.ignored}` : reason,
  }));
}
