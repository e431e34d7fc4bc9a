// The rules that a field of text may keep: a small set of values, a shape, or one letter case.
import type { FieldProfile, Profile } from "../../../src/plugin.js";
import { oncePer } from "../rows.js";
import { kindOf } from "./fields.js";
import { referenceOf } from "./keys.js";

/** Text that refers to a key has that rule alone: any other edit would break it too. */
export function isOwnText(field: FieldProfile, profile: Profile): boolean {
  return kindOf(field) === "text" && !referenceOf(field, profile);
}

/** The values, commonest first, if they are few and more records would hardly bring a new one. */
export const categoriesOf = oncePer(({ values, filled }: FieldProfile): string[] | undefined => {
  if (!values || values.size > 25 || filled < values.size * Math.max(3, values.size / 2))
    return undefined;
  const seenOnce = [...values.values()].filter((times) => times === 1).length;
  if (seenOnce > 0.1 * filled || [...values.keys()].some((text) => text.length > 60))
    return undefined;
  return [...values].sort(([, a], [, b]) => b - a).map(([text]) => text);
});

export interface Shape {
  pattern: string;
  /** What follows the field's name in a rule. */
  says: string;
}

const knownShapes: Shape[] = [
  { says: "is a UUID", pattern: "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$" },
  { says: "is an email address", pattern: "^[^@\\s]+@[^@\\s]+$" },
  { says: "is a web address", pattern: "^https?://.+$" },
];

function classOf(run: string): string | undefined {
  if (/\d/.test(run)) return "\\d";
  if (/[A-Z]/.test(run)) return "[A-Z]";
  return /[a-z]/.test(run) ? "[a-z]" : undefined;
}

/** The shape of one value: with the length of each run, and then with any number of digits. */
function shapesLike(text: string): Shape[] {
  if (text.length > 40 || /[^!-~]/.test(text)) return [];
  const runs = text.match(/\d+|[A-Z]+|[a-z]+|./g) ?? [];
  const spell = (anyDigits: boolean): string =>
    runs
      .map((run) => {
        const kind = classOf(run);
        if (!kind) return run.replace(/[$()*+.?[\\\]^{|}]/, "\\$&");
        return anyDigits && kind === "\\d" ? "\\d+" : `${kind}{${run.length}}`;
      })
      .join("");
  const says = `has the shape of ${JSON.stringify(text)}`;
  return [false, true].map((anyDigits) => ({ says, pattern: `^${spell(anyDigits)}$` }));
}

export const shapeOf = oncePer((field: FieldProfile): Shape | undefined => {
  if (categoriesOf(field)) return undefined;
  let first = "";
  field.every((text) => {
    first = text;
    return false;
  });
  return [...knownShapes, ...shapesLike(first)].find(({ pattern }) => {
    const expression = new RegExp(pattern);
    return expression.test(first) && field.every((text) => expression.test(text));
  });
});

/** "small letters" or "capitals", if no value has a letter of the other case. */
export function letterCaseOf(field: FieldProfile): string | undefined {
  const lacks = (letter: RegExp): boolean => field.every((text) => !letter.test(text));
  const lacksCapitals = lacks(/\p{Lu}/u);
  if (lacksCapitals === lacks(/\p{Ll}/u)) return undefined;
  // One letter among a thousand symbols is no way of writing.
  let withLetters = 0;
  let asked = 0;
  field.every((text) => {
    if (/[\p{Lu}\p{Ll}]/u.test(text)) withLetters++;
    return ++asked < 1000;
  });
  if (withLetters < asked / 2) return undefined;
  return lacksCapitals ? "small letters" : "capitals";
}

/** Text with no rule of its own that would turn a blank or a stand-in away. */
export function isFreeText(field: FieldProfile, profile: Profile): boolean {
  return isOwnText(field, profile) && !categoriesOf(field) && !shapeOf(field);
}
