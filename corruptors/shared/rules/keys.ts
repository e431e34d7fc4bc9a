// Tells keys and references from values that are unique, or found elsewhere, by chance.
import type { FieldProfile, Profile } from "../../../src/plugin.js";
import { isIdentifier, isRecordKey, isRequired, kindOf, wordsOf } from "./fields.js";

/** What the uniqueness of a field is worth as a rule. Undefined if it is no rule. */
export function keyWeight(field: FieldProfile, { table, fields }: Profile): number | undefined {
  const kind = kindOf(field);
  const isMeasure = kind === "number" && !field.range?.whole;
  if (!field.unique || isMeasure || !["number", "text", "date"].includes(kind)) return undefined;
  if (isRecordKey(field)) return 0.6;
  // A code that few records have may still be a key. Other text that seldom comes seldom repeats.
  if (!isRequired(field)) return isIdentifier(field) ? 0.5 : undefined;
  if (isIdentifier(field)) return 0.95;
  if (field === fields[0] && !table.documents) return 0.8;
  return kind === "text" && field.filled >= 20 && field.table === table ? 0.4 : undefined;
}

export interface Reference {
  to: Profile;
  key: FieldProfile;
  /** The names say so too. */
  named: boolean;
}

const singular = (word: string): string => word.replace(/ies$/, "y").replace(/s$/, "");

function namesAgree(field: FieldProfile, to: Profile, key: FieldProfile): boolean {
  const words = wordsOf(field.field).map(singular);
  const stem = to.table.name.replace(/\.[^/]*$/, "").replace(/^.*\/(?=[^*])/, "");
  const table = wordsOf(stem).map(singular);
  const isSame = field.field === key.field && words.join() !== "id";
  if (to.fields.includes(field)) return words.includes("parent");
  return isSame || words.slice(-2).includes(table.at(-1) ?? "");
}

function candidatesFor(field: FieldProfile, profile: Profile): Reference[] {
  const distinct = field.values?.size ?? field.filled;
  // Small numbers lie among any table's ids.
  const isTelling =
    distinct >= 3 && !field.unique && (kindOf(field) === "text" || isIdentifier(field));
  return profile.tables.flatMap((to) =>
    to.fields
      .filter((key) => key !== field && key.unique && (keyWeight(key, to) ?? 0) > 0.5)
      .map((key) => ({ to, key, named: namesAgree(field, to, key) }))
      .filter(({ named }) => named || (isTelling && (to !== profile || !field.range)))
      .filter(({ key }) => field.every((text) => key.hasKey(text))),
  );
}

const references = new WeakMap<FieldProfile, Reference | undefined>();

/** The key that holds all of a field's values: the one that it is named for, else the smallest. */
export function referenceOf(field: FieldProfile, profile: Profile): Reference | undefined {
  if (!references.has(field)) {
    const mayRefer = !isRecordKey(field) && (field.range?.whole || kindOf(field) === "text");
    const found = (mayRefer ? candidatesFor(field, profile) : []).sort(
      (a, b) => Number(b.named) - Number(a.named) || a.key.filled - b.key.filled,
    );
    references.set(field, found[0]);
  }
  return references.get(field);
}

/** A number that counts or measures. A range says nothing of one that names a record. */
export function isQuantity(field: FieldProfile, profile: Profile): boolean {
  if (!field.range || isRecordKey(field) || isIdentifier(field)) return false;
  return !referenceOf(field, profile);
}

/** Whether no record comes twice. Without a key, that is only looked for in a small table. */
export function hasDistinctRecords({ table, fields }: Profile): boolean {
  if (fields.some((one) => one.table === table && one.unique && one.filled === table.rows))
    return true;
  if (table.rows > 50_000) return false;
  const seen = new Set<string>();
  for (let row = 1; row <= table.rows; row++) seen.add(JSON.stringify(table.record(row)));
  return seen.size === table.rows;
}
