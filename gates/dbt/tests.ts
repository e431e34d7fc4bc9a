// The generic tests in a dbt schema file, and the rule that each one states.
import { type Rules, reasons, type Settings, type Tolerance } from "../preset_kit/claims.js";
import { expectationRules, toleranceOf } from "../preset_kit/expectations.js";
import {
  isGiven,
  isMapping,
  isOff,
  isScalar,
  keywords,
  list,
  mapping,
  text,
  texts,
} from "../preset_kit/loose.js";
import { noneOf, oneOf, range } from "../preset_kit/rules.js";

/** A generic test, as a schema file writes it. */
export interface Test {
  /** With its package: "dbt_utils.accepted_range". */
  type: string;
  column: string;
  /** Its arguments and its config, wherever they were written. */
  given: Settings;
  ignored?: string | undefined;
  /** The key above it is, so dbt never sees it. */
  isMisspelt?: boolean;
}

function testsIn(owner: Settings, column: string): Test[] {
  return keywords(owner, ["tests", "data_tests"]).flatMap(({ value, ignored }) =>
    list(value).map((written) => {
      const [short = text(written), inside] = Object.entries(mapping(written))[0] ?? [];
      const own = mapping(isMapping(written) && "test_name" in written ? written : inside);
      const given: Settings = { ...own, ...mapping(own.arguments), ...mapping(own.config) };
      const disabled = isOff(given.enabled) ? "it has `enabled: false`" : undefined;
      return {
        type: text(own.test_name) || short,
        column: column || text(given.column_name),
        given,
        ignored: ignored ?? disabled,
        isMisspelt: ignored !== undefined,
      };
    }),
  );
}

/** The tests of a model, seed or source's table, and of its columns. */
export function testsOf(node: Settings): Test[] {
  const columns = list(node.columns).map(mapping);
  return [...columns.flatMap((column) => testsIn(column, text(column.name))), ...testsIn(node, "")];
}

/** `expression_is_true` on a column, where it is a comparison with a number. */
function comparison(field: string, expression: string): Rules {
  const [, sign, equal, limit] = /^\s*([<>])(=?)\s*(-?[\d.]+)\s*$/.exec(expression) ?? [];
  if (!sign || !field) return reasons.custom;
  return range(field, sign === ">" ? limit : null, sign === "<" ? limit : null, {
    min: !equal,
    max: !equal,
  });
}

function equality({ compare_columns, exclude_columns, precision }: Settings): Rules {
  // Two records may differ only in what the test leaves out, and then the loss of one is no defect.
  if (isGiven(exclude_columns) || isGiven(precision))
    return "it compares only a part of each record, and does not name that part";
  return { kind: "same-records", fields: texts(compare_columns) };
}

/** The `ref(…)` or `source(…)` of the table that a test compares its own with. */
export function comparedTable({ type, given }: Test): string | undefined {
  return (
    text(type === "dbt_utils.cardinality_equality" ? given.to : given.compare_model) || undefined
  );
}

const inherited = ["severity", "error_if", "enabled", "where"];

/**
 * A test with the settings that dbt_project.yml gives it: for all tests, for the project's, and for each of the `folders`
 * that lead to its schema file. The nearest wins. In dbt's manifest they are merged already.
 */
export function withProjectConfig(test: Test, project: Settings, folders: readonly string[]): Test {
  const levels = [mapping(project.data_tests ?? project.tests)];
  for (const step of [text(project.name), ...folders]) levels.push(mapping(levels.at(-1)?.[step]));
  const shared = levels.flatMap((level) =>
    inherited
      .map((key) => [key, level[`+${key}`] ?? level[key]])
      .filter(([, value]) => isScalar(value)),
  );
  const given: Settings = { ...Object.fromEntries(shared), ...test.given };
  const disabled = isOff(given.enabled) ? "dbt_project.yml has `enabled: false` for it" : undefined;
  return { ...test, given, ignored: test.ignored ?? disabled };
}

/** A test's rules, in the model's own column names. A reference is not among them, since it needs the project. */
export function rulesOf({ type, column: field, given }: Test): Rules {
  if (type.startsWith("dbt_expectations."))
    return expectationRules(type.replace(/^\w+\./, ""), field, given);
  const exclusive = isOff(given.inclusive);
  switch (type.replace(/^dbt\./, "")) {
    case "unique":
      return { kind: "unique", fields: [field] };
    case "not_null":
    case "dbt_utils.not_null_proportion":
      return { kind: "required", field };
    case "accepted_values":
      return oneOf(field, given.values);
    case "dbt_utils.not_accepted_values":
      return noneOf(field, given.values);
    case "dbt_utils.accepted_range":
      return range(field, given.min_value, given.max_value, { min: exclusive, max: exclusive });
    case "dbt_utils.unique_combination_of_columns":
      return { kind: "unique", fields: texts(given.combination_of_columns) };
    case "dbt_utils.expression_is_true":
      return comparison(field, text(given.expression));
    case "dbt_utils.equality":
      return equality(given);
    case "dbt_utils.equal_rowcount":
    case "dbt_utils.cardinality_equality":
      return { kind: "unchanged" };
    default:
      return type.startsWith("dbt_utils.") ? reasons.unknown : reasons.custom;
  }
}

export function toleranceIn({ given }: Test): Tolerance | undefined {
  const [, equal, limit] = /^\s*>(=?)\s*(\d+)\s*$/.exec(text(given.error_if)) ?? [];
  const count = Number(limit) - (equal ? 1 : 0);
  return count > 0 ? { count } : toleranceOf(given.at_least);
}
