// Finds pairs of fields of which one is never above the other.
import type { FieldProfile, Profile, Proposal } from "../../../src/plugin.js";
import { counted } from "../shown.js";
import { kindOf, strengthOf, wordsOf } from "./fields.js";
import { isQuantity } from "./keys.js";

type Reader = (row: number) => number | string | undefined;

const leastPairs = 8;
/** Among more fields than this, some pair keeps an order by chance. */
const mostFields = 40;
const lowWords = /^(start|begin|from|min|low|first|created|opened|ordered)/;

/** Dates compare as text where the year comes first. */
function readerOf(field: FieldProfile, profile: Profile): Reader | undefined {
  const { column } = field;
  if (isQuantity(field, profile))
    return (row) => (column.hasValue(row) ? Number(column.number(row)) : undefined);
  if (kindOf(field) !== "date" || !field.every((text) => /^\d{4}\D\d\d\D\d\d/.test(text)))
    return undefined;
  return (row) => (column.hasValue(row) ? column.text(row) : undefined);
}

/** The rows in which both have a value, if `low` is never above `high` there and is below it somewhere. */
function orderedRows(rows: number, low: Reader, high: Reader): number {
  let pairs = 0;
  let differs = false;
  for (let row = 1; row <= rows; row++) {
    const start = low(row);
    const end = high(row);
    if (start === undefined || end === undefined) continue;
    if (start > end) return 0;
    differs ||= start < end;
    pairs++;
  }
  return differs ? pairs : 0;
}

/** A count is below a price in any two records. A rule of the record fails once they are taken from two. */
function holdsByChance(rows: number, low: Reader, high: Reader): boolean {
  const samples = Math.min(rows, 200);
  let pairs = 0;
  let breaches = 0;
  for (let at = 0; at < samples; at++) {
    const row = Math.floor((at * rows) / samples);
    const start = low(row + 1);
    const end = high(((row + (rows >> 1)) % rows) + 1);
    if (start === undefined || end === undefined) continue;
    pairs++;
    if (start > end) breaches++;
  }
  return breaches < Math.max(3, 0.1 * pairs);
}

export function ordersIn(profile: Profile): Proposal[] {
  const ordered = profile.fields
    .filter(({ filled }) => filled >= leastPairs)
    .map((field) => ({ field, read: readerOf(field, profile) as Reader }))
    .filter(({ read }) => read !== undefined)
    .slice(0, mostFields);
  return ordered.flatMap((low) =>
    ordered.flatMap((high) => {
      const { table, field: start } = low.field;
      const { field: end } = high.field;
      const kind = kindOf(low.field);
      if (low === high || table !== high.field.table || kind !== kindOf(high.field)) return [];
      if (holdsByChance(table.rows, low.read, high.read)) return [];
      const pairs = orderedRows(table.rows, low.read, high.read);
      if (pairs < leastPairs) return [];
      const isMeant = kind === "date" || wordsOf(start).some((word) => lowWords.test(word));
      return {
        field: start,
        rule: `${start} is never ${kind === "date" ? "after" : "above"} ${end} in ${counted(pairs, "record")}`,
        options: { start, end },
        strength: strengthOf(isMeant ? 0.75 : 0.35, pairs),
      };
    }),
  );
}
