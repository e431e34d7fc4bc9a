// The one place that says which corruptor breaks which claim, and which near misses lie one step from it.
import { hasGzipName } from "../config/formats.js";
import type { Expect } from "../config/schema.js";
import type { Table } from "../data/table.js";
import type { Rule } from "../validators/presets/claims.js";
import { fieldsOf, type Settings } from "./claim.js";

export interface Recipe {
  /** The end of the gate's id. */
  name: string;
  corruptor: Settings & { use: string };
  /** In the place of the claim's own blocker, where a sound tool would complain in other words. */
  expect?: Expect;
}

const recipe = (name: string, use: string, options: Settings = {}): Recipe => ({
  name,
  corruptor: { use, ...options },
});
const oneOrMany = (fields: readonly string[]) => (fields.length === 1 ? fields[0] : fields);

/** Whether any of a column's first cells is like this. */
function hasCell(
  table: Table,
  field: string,
  test: (text: string, number: string | undefined) => boolean,
): boolean {
  const column = table.column(field);
  return hasRow(table, (row) => column.hasValue(row) && test(column.text(row), column.number(row)));
}

/** Whether any of a column's first records is like this. */
function hasRow(table: Table, test: (row: number) => boolean): boolean {
  for (let row = 1; row <= Math.min(table.rows, 1000); row++) if (test(row)) return true;
  return false;
}

/** The loss of a record that alone has its value here shows even to a comparison that ignores repeats. */
function mostDistinct(table: Table, fields: readonly string[]): string | undefined {
  const counts = fields.map((field) => {
    const column = table.column(field);
    const rows = Array.from({ length: Math.min(table.rows, 1000) }, (_, at) => at + 1);
    return new Set(rows.map((row) => column.text(row))).size;
  });
  return fields[counts.indexOf(Math.max(...counts))];
}

function repeatsItem(list: string): boolean {
  try {
    const items = Array.from(JSON.parse(list) as unknown[], (item) => JSON.stringify(item));
    return new Set(items).size < items.length;
  } catch {
    // What is no plain list shows nothing, so it gets no near miss.
    return true;
  }
}

function pastBound(rule: Rule & { kind: "min" | "max" }, table: Table): Recipe {
  const { kind, field, bound, exclusive } = rule;
  const fits = () =>
    Number.isInteger(bound) || hasCell(table, field, (_, number) => number?.includes(".") === true);
  // The nearest value outside an exclusive bound is the bound itself.
  if (exclusive && typeof bound === "number" && fits())
    return recipe(kind, "set-value", { field, value: bound });
  return recipe(kind, "out-of-range", { field, [kind]: bound });
}

/** Rows are lost from the text, and a cut archive would not be read at all. */
const inText = ({ name }: Table) => (hasGzipName(name) ? { unpack: true } : {});

function tooFewRows(count: number, table: Table): Recipe {
  const { rows, parts } = table;
  if (count <= 1) return recipe("min-rows", "header-only");
  if (count >= rows) return recipe("min-rows", "dropped-record");
  // Well under the limit, since a file is not cut at an exact record.
  const keep = Number(((count - 1) / rows / 2).toPrecision(1));
  // One part cut short may leave enough rows in the others.
  return keep * rows >= 2 && !parts
    ? recipe("min-rows", "truncated-file", { keep, ...inText(table) })
    : recipe("min-rows", "header-only");
}

/** The narrowest plain defect that breaks a rule, or why there is none. `fileOf` names a file from the corpus's root. */
export function recipeFor(
  rule: Rule,
  table: Table,
  fileOf: (file: string) => string | undefined,
): Recipe | string {
  const field = oneOrMany(fieldsOf(rule));
  switch (rule.kind) {
    case "required":
      if (rule.writtenAs !== undefined)
        return recipe("required", "set-value", { field, value: rule.writtenAs });
      return recipe("required", "missing-value", { field });
    case "key-present":
      return recipe("required", "absent-key", { field });
    case "unique":
      // A built table may have one record, and then there is no other key to take.
      if (table.inDatabase && table.rows === 1) return recipe("unique", "duplicate-record");
      return recipe("unique", "duplicate-key", { field });
    case "unique-records":
      return recipe("unique", "duplicate-record");
    case "reference": {
      const references = { file: fileOf(rule.to.file), field: oneOrMany(rule.to.fields) };
      return recipe("exists", "dangling-reference", { field, references });
    }
    case "min":
    case "max":
      return pastBound(rule, table);
    case "min-length":
      if (rule.length === 1 && table.capabilities.types === "none")
        return "in a CSV file, text of no length is a missing value";
      return recipe(rule.kind, "too-short", { field, min: rule.length });
    case "max-length":
      return recipe(rule.kind, "too-long", { field, max: rule.length });
    case "min-items":
      return recipe(rule.kind, "too-few-items", { field, min: rule.count });
    case "max-items":
      return recipe(rule.kind, "too-many-items", { field, max: rule.count });
    case "unique-items":
      return recipe(rule.kind, "repeated-item", { field });
    case "enum":
      return recipe("allowed", "unknown-category", { field, allowed: rule.values });
    case "forbidden":
      return recipe("forbidden", "set-value", { field, value: rule.value });
    case "pattern":
      return recipe("pattern", "pattern-mismatch", { field, pattern: rule.pattern });
    case "format":
      return recipe("format", "set-value", { field, value: "not valid" });
    case "no-number":
      return recipe("type", "set-value", { field, value: 0 });
    case "integer":
    case "number":
    case "boolean":
      return recipe("type", "wrong-type", { field });
    case "date":
      return recipe("date", "invalid-date", { field });
    case "column-type":
      return recipe("type", "retyped-column", { field, to: rule.isNot });
    case "order":
      return recipe("order", "broken-order", { start: rule.fields[0], end: rule.fields[1] });
    case "column":
      return recipe("columns", "dropped-column", { field });
    case "no-column":
      return recipe("absent", "extra-column", { field });
    case "no-other-columns":
      return recipe("no-other-columns", "extra-column");
    case "min-rows":
      return tooFewRows(rule.count, table);
    case "max-rows":
      return rule.count <= table.rows
        ? recipe(rule.kind, "duplicate-record")
        : "one more record stays within it";
    case "same-records": {
      const compared = rule.fields.length > 0 ? rule.fields : table.fields();
      return recipe("same", "dropped-record", { field: mostDistinct(table, compared) });
    }
    case "unchanged":
      return recipe("unchanged", "dropped-record");
  }
}

/**
 * Defects that the rule's author would want caught, and that its plainest reading lets through. One that `siblings`,
 * the other rules on the field, are there to catch is left to them: it would only come back off-target.
 */
export function nearMissesOf(
  rule: Rule,
  table: Table,
  siblings: readonly Rule["kind"][],
): Recipe[] {
  const fields = fieldsOf(rule);
  const field = oneOrMany(fields);
  const near = (use: string, options: Settings = { field }) => [recipe(use, use, options)];
  const has = (...kinds: Rule["kind"][]) => kinds.some((kind) => siblings.includes(kind));
  const last = fields.at(-1) ?? "";
  const isNested = () =>
    hasRow(table, (row) => ["list", "object"].includes(table.column(last).type(row)));
  const isText = () =>
    hasCell(table, last, (_, number) => number === undefined) &&
    !isNested() &&
    !has("date", "boolean", "min-items", "max-items");
  // Most tools skip a null. Where the accepted data has one, it is meant to pass.
  const nulls = () =>
    has("required") || hasRow(table, (row) => !table.column(last).hasValue(row))
      ? []
      : near("missing-value", { field: last });
  const isFree = () =>
    isText() && !has("enum", "pattern", "format", "reference", "min-length", "max-length");
  switch (rule.kind) {
    case "required":
    case "key-present":
      return isFree() ? [...near("whitespace-only"), ...near("disguised-null")] : [];
    case "unique":
      return [...(isFree() ? near("padded-duplicate-key") : []), ...nulls()];
    case "reference":
      return has("required") || fields.length > 1 ? [] : near("missing-value");
    case "min":
    case "max":
      return has("required", "integer") || typeof rule.bound !== "number"
        ? []
        : near("not-a-number");
    case "enum": {
      const differInCase =
        new Set(rule.values.map((value) => String(value).toLowerCase())).size < rule.values.length;
      const respelled = [...(differInCase ? [] : near("changed-case")), ...near("padded-value")];
      return [...(isText() ? respelled : []), ...(rule.values.includes(null) ? [] : nulls())];
    }
    case "pattern":
      return has("max-length") ? [] : near("trailing-junk", { field, pattern: rule.pattern });
    case "min-items":
      // A repeat makes up the count with one item fewer.
      return rule.count < 2 || has("unique-items") || hasCell(table, rule.field, repeatsItem)
        ? []
        : near("repeated-item");
    case "column":
      return table.form?.delimiter === undefined
        ? []
        : [{ ...recipe("unclosed-quote", "unclosed-quote"), expect: { any: true } }];
    case "integer":
      return near("fractional-integer");
    case "date":
      return rule.spelled ? near("date-respelled") : [];
    case "min-rows":
      return rule.count < table.rows / 2 && !table.parts
        ? near("truncated-file", inText(table))
        : [];
    default:
      return [];
  }
}
