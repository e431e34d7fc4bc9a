import { shortened, thousands } from "../base/text.js";
import { categories, scale, type Trait } from "./trait.js";

/** One cell of each defect: its old value, its new one, or a neighbour in its record. */
export interface Cells extends Pick<Trait, "subject" | "field" | "indirect"> {
  texts: readonly (string | undefined)[];
  /** The cell in plain decimal, where the file spells numbers its own way. */
  decimal?: (defect: number) => string | undefined;
  /** Under `redact`: words that point at a defect's cell without giving it away. */
  standIn?: (defect: number) => string;
}

const decimal = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const isoDate = /^\d{4}-\d\d-\d\d(?!\d)/;
const nonAscii = /\P{ASCII}/u;
const scripts = ["Arabic", "Cyrillic", "Devanagari", "Greek", "Han", "Hangul", "Hebrew", "Thai"].map(
  (name) => [`has ${name} script`, new RegExp(`\\p{Script=${name}}`, "u")] as const,
);

/** Keeps plan.json small: an edge in another field is then known to a thirty-second of its values. */
const mostIndirectLevels = 32;

function numberOf(text: string | undefined): number | undefined {
  return text !== undefined && text.length < 400 && decimal.test(text) ? Number(text) : undefined;
}

const signOf = (value: number): string => (value < 0 ? "is negative" : value > 0 ? "is positive" : "is zero");

export function alphabetOf(text: string): string {
  return nonAscii.test(text) ? "has non-ASCII characters" : "is plain ASCII";
}

function scriptOf(text: string): string | undefined {
  return nonAscii.test(text) ? scripts.find(([, pattern]) => pattern.test(text))?.[0] : undefined;
}

/** The ways in which these cells differ, the plainest first. */
export function valueTraits({ texts, decimal, standIn, ...about }: Cells): Trait[] {
  const ofValues = <Key>(key: (text: string, defect: number) => Key) =>
    texts.map((text, defect) => (text ? key(text, defect) : undefined));
  const bare = (_: unknown, defect: number) => standIn?.(defect) ?? shortened(texts[defect] ?? "", 40);
  const quoted = (text: string, defect: number) => standIn?.(defect) ?? `"${shortened(text, 40)}"`;
  const numbers = ofValues((text, defect) => numberOf(decimal?.(defect) ?? text));
  const signs = numbers.map((value) => (value === undefined ? undefined : signOf(value)));
  const emptiness = texts.map((text) => (text === undefined ? undefined : text ? "has a value" : "is empty"));
  const dates = ofValues((text) => (isoDate.test(text) ? text : undefined));
  const lengths = about.indirect ? [] : ofValues((text) => [...text].length);
  const most = about.indirect && mostIndirectLevels;
  return [
    { kind: "emptiness", ...about, ...categories(emptiness) },
    { kind: "sign", ...about, ...categories(signs) },
    { kind: "script", ...about, ...categories(ofValues(alphabetOf)) },
    { kind: "script", ...about, ...categories(ofValues(scriptOf)) },
    { kind: "value", ...about, ...categories(ofValues(String), quoted) },
    { kind: "size", ...about, ...scale(numbers, bare, most) },
    { kind: "date", ...about, ...scale(dates, bare, most) },
    { kind: "length", ...about, ...scale(lengths, thousands) },
  ];
}
