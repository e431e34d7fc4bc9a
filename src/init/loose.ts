// Definitions are other tools' files, and may hold anything. These read a part of one without trusting its shape.
import { distance } from "../base/nearest.js";
import type { Scalar, Settings } from "./claim.js";

export const isMapping = (value: unknown): value is Settings =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const mapping = (value: unknown): Settings => (isMapping(value) ? value : {});

export const isGiven = (value: unknown): boolean => value !== undefined && value !== null;

/** A list, or one item as a list. */
export const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : isGiven(value) ? [value] : []);

export const isScalar = (value: unknown): value is Scalar =>
  value === null || ["string", "number", "boolean"].includes(typeof value);

export const text = (value: unknown): string => (isScalar(value) ? String(value ?? "") : "");

export const texts = (value: unknown): string[] => list(value).map(text).filter(Boolean);

// Python reads YAML 1.1, where yes and no are booleans.
export const isOn = (value: unknown): boolean => /^(true|yes|on)$/i.test(text(value));
export const isOff = (value: unknown): boolean => /^(false|no|off)$/i.test(text(value));

export function number(value: unknown): number | undefined {
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text(value).trim()) ? Number(value) : undefined;
}

export const literalPattern = (value: string): string => value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

const folded = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, "");

function isSlip(written: string, keyword: string): boolean {
  // An extension, such as x-unique, is meant for another reader.
  if (written.startsWith("x-")) return false;
  const [a, b] = [folded(written), folded(keyword)];
  if (a === b || a === `${b}s` || `${a}s` === b) return true;
  if (b.length < 6 || Math.abs(a.length - b.length) > 1) return false;
  const isShuffled = [...a].sort().join() === [...b].sort().join();
  return distance(a, b) <= (isShuffled ? 2 : 1);
}

export interface Keyword {
  name: string;
  value: unknown;
  /** Set when it is misspelt. */
  ignored?: string;
}

/** The entries that are one of these keywords, or a slip of the pen for one. */
export function keywords(settings: unknown, known: readonly string[]): Keyword[] {
  return Object.entries(mapping(settings)).flatMap(([key, value]): Keyword[] => {
    if (known.includes(key)) return [{ name: key, value }];
    const name = known.find((keyword) => isSlip(key, keyword));
    return name ? [{ name, value, ignored: `\`${key}\` should be spelled \`${name}\`` }] : [];
  });
}

/** Adds to each keyword the reason that it is in the wrong place. */
export function misplaced(found: Keyword[], reason: string | undefined): Keyword[] {
  if (!reason) return found;
  return found.map((one) => ({ ...one, ignored: one.ignored ? `${reason}, and ${one.ignored}` : reason }));
}
