// The rules of each expectation, which Great Expectations and dbt-expectations name alike.
import { type Rules, reasons, type Settings, type Tolerance } from "./claims.js";
import { isOff, isOn, list, number, text, texts } from "./loose.js";
import { all, bound, lengths, matching, noneOf, oneOf, range, rowCount, typed } from "./rules.js";

type Read = (field: string, given: Settings) => Rules;

/** dbt-expectations has `strictly` for both ends. */
const strictness = (given: Settings) => ({
  min: isOn(given.strict_min ?? given.strictly),
  max: isOn(given.strict_max ?? given.strictly),
});

const shifted = (value: unknown, by: number): unknown =>
  number(value) === undefined ? value : Number(value) + by;

/** The least and the greatest whole number that is allowed. */
function wholeLimits(given: Settings): [unknown, unknown] {
  const { min, max } = strictness(given);
  return [shifted(given.min_value, min ? 1 : 0), shifted(given.max_value, max ? -1 : 0)];
}

const columns = (names: unknown): Rules => {
  const field = texts(names).at(-1);
  return field === undefined ? reasons.notLiteral : { kind: "column", field };
};

const inSet: Read = (field, given) => oneOf(field, given.value_set);

function anyType(field: string, types: unknown[]): Rules {
  const kinds = types.map((type) => typed(field, type));
  if (kinds.some((kind) => Array.isArray(kind))) return "any text has one of its types";
  // With a choice of types, only a word is sure to be none of them.
  return new Set(kinds.map((kind) => JSON.stringify(kind))).size === 1
    ? all(kinds[0])
    : { kind: "number", field };
}

const readers: Record<string, Read> = {
  column_values_to_not_be_null: (field) => ({ kind: "required", field }),
  column_values_to_be_unique: (field) => ({ kind: "unique", fields: [field] }),
  compound_columns_to_be_unique: (_, given) => ({
    kind: "unique",
    fields: texts(given.column_list),
  }),
  column_values_to_be_between: (field, given) =>
    range(field, given.min_value, given.max_value, strictness(given)),
  // One record can take the minimum down, but not up.
  column_min_to_be_between: (field, given) =>
    bound("min", field, given.min_value, strictness(given).min),
  column_max_to_be_between: (field, given) =>
    bound("max", field, given.max_value, strictness(given).max),
  column_values_to_be_in_set: inSet,
  column_distinct_values_to_be_in_set: inSet,
  column_distinct_values_to_equal_set: inSet,
  column_values_to_not_be_in_set: (field, given) => noneOf(field, given.value_set),
  column_value_lengths_to_be_between: (field, given) => lengths(field, ...wholeLimits(given)),
  column_value_lengths_to_equal: (field, { value }) => lengths(field, value, value),
  column_values_to_match_regex: (field, given) => matching(field, given.regex),
  column_values_to_match_regex_list: (field, given) =>
    matching(field, texts(given.regex_list).join("|")),
  column_values_to_match_strftime_format: (field) => ({ kind: "date", field, spelled: true }),
  column_values_to_be_dateutil_parseable: (field) => ({ kind: "date", field }),
  column_values_to_be_of_type: (field, given) => anyType(field, [given.type_ ?? given.column_type]),
  column_values_to_be_in_type_list: (field, given) =>
    anyType(field, list(given.type_list ?? given.column_type_list)),
  column_pair_values_a_to_be_greater_than_b: (_, given) => ({
    kind: "order",
    fields: [text(given.column_B), text(given.column_A)],
  }),
  column_to_exist: (field) => ({ kind: "column", field }),
  table_columns_to_match_ordered_list: (_, given) =>
    all(columns(given.column_list), { kind: "no-other-columns" }),
  table_columns_to_match_set: (_, given) =>
    all(
      columns(given.column_set ?? given.column_list),
      !isOff(given.exact_match) && { kind: "no-other-columns" },
    ),
  table_column_count_to_equal: () => ({ kind: "no-other-columns" }),
  table_row_count_to_be_between: (_, given) => rowCount(...wholeLimits(given)),
  table_row_count_to_equal_other_table: () => ({ kind: "unchanged" }),
  table_row_count_to_equal_other_table_times_factor: () => ({ kind: "unchanged" }),
  table_row_count_to_equal: (_, { value }) => rowCount(value, value),
};

/** The rules of an expectation, as Great Expectations and dbt-expectations name it. */
export function expectationRules(type: string, field: string, given: Settings): Rules {
  const name = type.toLowerCase().replace(/^expect_/, "");
  return (
    (Object.hasOwn(readers, name) ? readers[name]?.(field, given) : undefined) ?? reasons.unknown
  );
}

/** The tolerance of a check that this share of the records must pass. */
export function toleranceOf(mostly: unknown): Tolerance | undefined {
  const share = Number((1 - (number(mostly) ?? 1)).toFixed(10));
  return share > 0 ? { share } : undefined;
}
