// What kind of thing a field holds, and how much a rule about it is worth.
import type { FieldProfile, Profile, Proposal } from "../../../src/plugin.js";
import { isDate } from "../date-spelling.js";
import { oncePer } from "../rows.js";
import { counted } from "../shown.js";

export type Kind = "number" | "date" | "boolean" | "text" | "list" | "mixed";

/** Anything holds by chance in fewer values than this. */
const leastEvidence = 5;

/** A time of day is slow to read, and one date in ISO form says as much of it as the next. */
const isoDate = /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])([T ]\d\d:\d\d[\d:.Z+-]*)?$/;

export const kindOf = oncePer((field: FieldProfile): Kind => {
  const all = (...types: string[]) =>
    field.every((_, row) => types.includes(field.column.type(row)));
  if (field.range) return "number";
  if (field.every((text) => /^(true|false)$/i.test(text))) return "boolean";
  if (field.every((text) => isoDate.test(text) || isDate(text))) return "date";
  if (field.table.capabilities.types === "none" || all("text", "date")) return "text";
  return all("list") ? "list" : "mixed";
});

export const isRequired = ({ filled, places }: FieldProfile): boolean => filled === places;

/** A record's key is always there, and always text. */
export const isRecordKey = ({ field }: FieldProfile): boolean => field === "$key";

/** The words of the last part of a field's name, in small letters. */
export function wordsOf(name: string): string[] {
  const last = name.split(".").findLast((part) => part !== "*") ?? "";
  const spaced = last.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase();
  return spaced.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Its name says that it names something, and measures nothing. */
export function isIdentifier({ field }: FieldProfile): boolean {
  return /^(ids?|key|code|uuid|guid|slug|sku|no|number|zip|phone)$/.test(
    wordsOf(field).at(-1) ?? "",
  );
}

/** "200 records", or "31 items". */
function evidenceOf({ field, filled }: FieldProfile): string {
  return counted(filled, field.split(".").includes("*") ? "item" : "record");
}

/** `weight` is what the rule would be worth with no end of values behind it. */
export function strengthOf(weight: number, values: number): number {
  return (weight * values) / (values + leastEvidence);
}

/** A rule of one field. `says` goes between the field's name and the evidence. */
export interface FieldRule extends Pick<Proposal, "nearMissOf"> {
  says: string;
  weight?: number;
  /** Beside `field`. */
  options?: Record<string, unknown>;
}

/** The `survey` of a corruptor that looks at one field at a time. */
export function eachField(
  rulesOf: (field: FieldProfile, profile: Profile) => FieldRule | FieldRule[] | false | undefined,
): (profile: Profile) => Proposal[] {
  return (profile) =>
    profile.fields
      .filter(({ filled }) => filled >= leastEvidence)
      .flatMap((one) =>
        [rulesOf(one, profile) || []].flat().map(({ says, weight, options, nearMissOf }) => ({
          field: one.field,
          rule: `${isRecordKey(one) ? "the record's key" : one.field} ${says} in ${evidenceOf(one)}`,
          options: { field: one.field, ...options },
          strength: weight === undefined ? undefined : strengthOf(weight, one.filled),
          nearMissOf,
        })),
      );
}
