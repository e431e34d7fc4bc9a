// What CSV files and workbooks share: column names, titles above them, and totals below.
import { SettingError } from "../../base/errors.js";
import { visible } from "../../base/text.js";
import { UnknownField } from "./faults.js";

/** Columns that share a name get their place as well, so that each can still be named. */
export function distinct(names: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return names.map((name, index) => (counts.get(name) === 1 ? name : `${name}#${index + 1}`));
}

/** The place of a column, from 0. Spaces around a name in the file do not hide it. */
export function indexOfField(table: string, names: readonly string[], field: string): number {
  const fields = distinct(names);
  if (fields.includes(field)) return fields.indexOf(field);
  const bare = (name: string): string => name.trim().normalize();
  const alike = fields.filter((_, index) => bare(names[index] as string) === bare(field));
  if (alike.length === 1) return fields.indexOf(alike[0] as string);
  if (alike.length === 0) throw new UnknownField(table, field, fields);
  const choices = alike.map((name) => `"${name}"`).join(" or ");
  throw new SettingError(
    ["field"],
    visible(`${table} has ${alike.length} columns named "${field}". Write ${choices}.`),
  );
}

/** A spreadsheet's last row often sums some columns and leaves the others empty. */
export function looksLikeTotal(
  texts: readonly string[],
  hasValueAbove: (index: number) => boolean,
): boolean {
  const trimmed = texts.map((text) => text.trim());
  if (!/^(?:grand )?(?:totals?|sum):?$/i.test(trimmed.find(Boolean) ?? "")) return false;
  return trimmed.some((text, index) => text === "" && hasValueAbove(index));
}

export const mayBeTotal =
  "this row may be a total. Set `footerRows` on the corpus: 1 if it is, or 0 if it is a record.";
