// The one place that says which corruptor breaks which claim, and which near misses lie one step from it.
import type { Table } from "../corpus/table.js";
import { fieldsOf, type Rule, type Settings } from "./claim.js";

export interface Recipe {
  /** The end of the gate's id. */
  name: string;
  corruptor: Settings & { use: string };
}

const recipe = (name: string, use: string, options: Settings = {}): Recipe => ({
  name,
  corruptor: { use, ...options },
});
const oneOrMany = (fields: readonly string[]) => (fields.length === 1 ? fields[0] : fields);

/** Whether any of a column's first cells is like this. */
function hasCell(table: Table, field: string, test: (text: string, number: string | undefined) => boolean): boolean {
  const column = table.column(field);
  for (let row = 1; row <= Math.min(table.rows, 1000); row++) {
    if (column.hasValue(row) && test(column.text(row), column.number(row))) return true;
  }
  return false;
}

function pastBound(rule: Rule & { kind: "min" | "max" }, table: Table): Recipe {
  const { kind, field, bound, exclusive } = rule;
  const fits = () => Number.isInteger(bound) || hasCell(table, field, (_, number) => number?.includes(".") === true);
  // The nearest value outside an exclusive bound is the bound itself.
  if (exclusive && typeof bound === "number" && fits()) return recipe(kind, "set-value", { field, value: bound });
  return recipe(kind, "out-of-range", { field, [kind]: bound });
}

function tooFewRows(count: number, { rows }: Table): Recipe {
  if (count <= 1) return recipe("min-rows", "header-only");
  if (count >= rows) return recipe("min-rows", "dropped-record");
  // Well under the limit, since a file is not cut at an exact record.
  const keep = Number(((count - 1) / rows / 2).toPrecision(1));
  return keep * rows >= 2 ? recipe("min-rows", "truncated-file", { keep }) : recipe("min-rows", "header-only");
}

/** The narrowest plain defect that breaks a rule, or why there is none. `fileOf` names a file from the corpus's root. */
export function recipeFor(rule: Rule, table: Table, fileOf: (file: string) => string | undefined): Recipe | string {
  const field = oneOrMany(fieldsOf(rule));
  switch (rule.kind) {
    case "required":
      if (rule.writtenAs !== undefined) return recipe("required", "set-value", { field, value: rule.writtenAs });
      return recipe("required", "missing-value", { field });
    case "key-present":
      return recipe("required", "absent-key", { field });
    case "unique":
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
      if (rule.length === 1 && table.format === "csv") return "in a CSV file, text of no length is a missing value";
      return recipe(rule.kind, "too-short", { field, min: rule.length });
    case "max-length":
      return recipe(rule.kind, "too-long", { field, max: rule.length });
    case "enum":
      return recipe("allowed", "unknown-category", { field, allowed: rule.values });
    case "forbidden":
      return recipe("forbidden", "set-value", { field, value: rule.value });
    case "pattern":
      return recipe("pattern", "pattern-mismatch", { field, pattern: rule.pattern });
    case "format":
      return recipe("format", "set-value", { field, value: "not valid" });
    case "integer":
    case "number":
    case "boolean":
      return recipe("type", "wrong-type", { field });
    case "date":
      return recipe("date", "invalid-date", { field });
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
      return rule.count <= table.rows ? recipe(rule.kind, "duplicate-record") : "one more record stays within it";
    case "unchanged":
      return recipe("unchanged", "dropped-record");
  }
}

/**
 * Defects that the rule's author would want caught, and that its plainest reading lets through. One that `siblings`,
 * the other rules on the field, are there to catch is left to them: it would only come back off-target.
 */
export function nearMissesOf(rule: Rule, table: Table, siblings: readonly Rule["kind"][]): Recipe[] {
  const fields = fieldsOf(rule);
  const field = oneOrMany(fields);
  const near = (use: string, options: Settings = { field }) => [recipe(use, use, options)];
  const has = (...kinds: Rule["kind"][]) => kinds.some((kind) => siblings.includes(kind));
  const isText = () =>
    hasCell(table, fields.at(-1) ?? "", (_, number) => number === undefined) && !has("date", "boolean");
  const isFree = () => isText() && !has("enum", "pattern", "format", "reference", "min-length", "max-length");
  switch (rule.kind) {
    case "required":
    case "key-present":
      return isFree() ? [...near("whitespace-only"), ...near("disguised-null")] : [];
    case "unique":
      return isFree() ? near("padded-duplicate-key") : [];
    case "reference":
      return has("required") || fields.length > 1 ? [] : near("missing-value");
    case "min":
    case "max":
      return has("required", "integer") || typeof rule.bound !== "number" ? [] : near("not-a-number");
    case "enum": {
      const differInCase = new Set(rule.values.map((value) => String(value).toLowerCase())).size < rule.values.length;
      return isText() ? [...(differInCase ? [] : near("changed-case")), ...near("padded-value")] : [];
    }
    case "pattern":
      return has("max-length") ? [] : near("trailing-junk", { field, pattern: rule.pattern });
    case "integer":
      return near("fractional-integer");
    case "date":
      return rule.spelled ? near("date-respelled") : [];
    case "min-rows":
      return rule.count < table.rows / 2 ? near("truncated-file", {}) : [];
    default:
      return [];
  }
}
