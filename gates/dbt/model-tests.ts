// What a dbt test claims of its own model, and what it is called. `init` and the run must agree on both.
import { detailOf, type Rules, reasons } from "../preset_kit/claims.js";
import { type Alternatives, alternativesOf } from "../preset_kit/filter.js";
import { literalPattern, text, texts } from "../preset_kit/loose.js";
import { rulesOf, type Test } from "./tests.js";

/** dbt refuses two tests that differ only in these, so they need not tell one from another. */
const notArguments = [
  ...["arguments", "config", "column_name", "test_name", "name", "description"],
  ...["severity", "tags", "enabled", "where", "limit", "warn_if", "error_if", "fail_calc"],
  ...["store_failures", "store_failures_as", "meta", "database", "schema", "alias"],
];

export const unquoted = (column: string): string => column.replace(/^"(.*)"$/, "$1");

export const codeOf = ({ type }: Test): string => type.split(".").at(-1) ?? "";

/** As its blocker gives it. */
export const fieldOf = ({ given, column }: Test): string =>
  texts(given.combination_of_columns).join(",") || unquoted(column);

export function namesOf(test: Test, key: string): { written: string; detail: string } {
  const written = `${test.type} on ${[key, fieldOf(test)].filter(Boolean).join(".")}`;
  return { written, detail: detailOf(test.given, notArguments) };
}

export const isReference = ({ type }: Test): boolean =>
  /^((dbt\.)?relationships|dbt_utils\.relationships_where)$/.test(type);

/** These ask the database for the column's type, which no single value can change. */
function typeRule(field: string, { column_type, column_type_list }: Test["given"]): Rules {
  const types = texts(column_type_list ?? column_type).join();
  if (!/char|text|string/i.test(types)) return { kind: "column-type", field, isNot: "text" };
  if (!/\bint(eger|4)?\b/i.test(types)) return { kind: "column-type", field, isNot: "integer" };
  return "it takes both text and integers";
}

/** Its rules, but for a reference, which needs the other table. */
export function ownRules(test: Test): Rules {
  const column = unquoted(test.column);
  if (test.type === "dbt_utils.not_empty_string")
    return { kind: "forbidden", field: column, value: "" };
  if (/^dbt_expectations\.expect_column_values_to_be_(of_type|in_type_list)$/.test(test.type))
    return typeRule(column, test.given);
  return rulesOf({ ...test, column });
}

/** A filter that only passes over empty cells or one placeholder still lets a defect in that column reach the test. */
function sparesDefect(filter: string, test: Test): boolean {
  const column = `"?${literalPattern(unquoted(test.column))}"?`;
  const isFilter = (rest: string): boolean =>
    new RegExp(String.raw`^\s*${column}\s*${rest}\s*$`, "i").test(filter);
  if (/^\s*(1\s*=\s*1|true)\s*$/i.test(filter)) return true;
  if (isReference(test) && isFilter(String.raw`(<>|!=)\s*(0|-1|'[^']*')`)) return true;
  return !/null/.test(codeOf(test)) && isFilter(String.raw`\sis\s+not\s+null`);
}

export function filtersOf(test: Test): string[] {
  const { where, row_condition, from_condition } = test.given;
  return [where, row_condition, from_condition]
    .map(text)
    .filter((filter) => filter !== "" && !sparesDefect(filter, test));
}

export function rowsOf(test: Test, spell: (column: string) => string | undefined): Alternatives {
  return alternativesOf(filtersOf(test), spell);
}

export const singular = (name: string) => ({
  written: `the test ${name}`,
  expect: { code: name },
  reason: reasons.custom,
});

export const unitTest = (name: string) => ({
  written: `the unit test ${name}`,
  reason: "it runs on rows of its own, and never reads the data",
});
