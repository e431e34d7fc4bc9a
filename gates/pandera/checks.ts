// The rule of each of pandera's built-in checks.
import { detailOf, type Rules, reasons, type Settings } from "../preset_kit/claims.js";
import {
  isMapping,
  isOff,
  isOn,
  keywords,
  list,
  literalPattern,
  mapping,
  text,
} from "../preset_kit/loose.js";
import { bound, lengths, matching, noneOf, oneOf, range } from "../preset_kit/rules.js";

/** Reads one of a check's arguments, by its position or its name. */
type Argument = (position: number, name: string) => unknown;

const aliases = new Map(
  Object.entries({
    ge: "greater_than_or_equal_to",
    gt: "greater_than",
    le: "less_than_or_equal_to",
    lt: "less_than",
    eq: "equal_to",
    ne: "not_equal_to",
    between: "in_range",
  }),
);

/** What a column or a schema may have that is no check. In a model, any other key names a registered check. */
const settings = new Set(
  `alias check_name checks coerce columns default description drop_invalid_rows dtype dtype_kwargs ignore_na
  index metadata n_failure_cases name nullable parsers raise_warning regex report_duplicates required title unique
  add_missing_columns api ordered schema_type strict unique_column_names version dataframe_library`.split(
    /\s+/,
  ),
);
const isSetting = (key: string): boolean =>
  settings.has(key) ||
  /^(multiindex|from_format|to_format|_)/.test(key) ||
  keywords({ [key]: true }, ["unique"]).length > 0;

const affix = (field: string, value: unknown, pattern: (literal: string) => string): Rules =>
  text(value) ? matching(field, pattern(literalPattern(text(value)))) : reasons.notLiteral;

const builtIn = new Map(
  Object.entries<(field: string, at: Argument) => Rules>({
    greater_than_or_equal_to: (field, at) => bound("min", field, at(0, "min_value")),
    greater_than: (field, at) => bound("min", field, at(0, "min_value"), true),
    less_than_or_equal_to: (field, at) => bound("max", field, at(0, "max_value")),
    less_than: (field, at) => bound("max", field, at(0, "max_value"), true),
    in_range: (field, at) =>
      range(field, at(0, "min_value"), at(1, "max_value"), {
        min: isOff(at(2, "include_min")),
        max: isOff(at(3, "include_max")),
      }),
    equal_to: (field, at) => oneOf(field, [at(0, "value")]),
    not_equal_to: (field, at) => noneOf(field, [at(0, "value")]),
    isin: (field, at) => oneOf(field, at(0, "allowed_values")),
    notin: (field, at) => noneOf(field, at(0, "forbidden_values")),
    unique_values_eq: (field, at) => oneOf(field, at(0, "values")),
    str_matches: (field, at) => matching(field, at(0, "pattern")),
    str_contains: (field, at) => matching(field, at(0, "pattern")),
    str_startswith: (field, at) => affix(field, at(0, "string"), (literal) => `^${literal}`),
    str_endswith: (field, at) => affix(field, at(0, "string"), (literal) => `${literal}$`),
    str_length(field, at) {
      // One number alone is the exact length.
      const isExact = at(0, "") !== undefined && at(1, "max_value") === undefined;
      const exact = at(-1, "exact_value") ?? (isExact ? at(0, "") : undefined);
      return lengths(field, exact ?? at(0, "min_value"), exact ?? at(1, "max_value"));
    },
  }),
);

interface ReadCheck {
  code: string;
  rules: Rules;
  warns: boolean;
  detail: string;
}

function readCheck(field: string, name: string, written: unknown, owner: Settings): ReadCheck {
  const code = aliases.get(name) ?? name;
  const given = mapping(written);
  const options = mapping(given.options);
  const isPair = code === "in_range" || code === "str_length";
  const alone = isPair && Array.isArray(written) ? written : [written];
  const positional = !isMapping(written) || given.unknown ? alone : list(given.positional);
  const at: Argument = (position, key) =>
    positional[position] ?? given[key] ?? (position === 0 ? given.value : undefined);
  const read = options.custom || !field ? undefined : builtIn.get(code);
  const rules = read?.(field, at) ?? (builtIn.has(code) ? reasons.unknown : reasons.custom);
  const detail = isMapping(written) ? detailOf(given, ["options"]) : JSON.stringify(written);
  return {
    code,
    rules,
    detail,
    warns: [given, options, owner].some((one) => isOn(one.raise_warning)),
  };
}

/** The checks of a column, or with no field of the whole frame. pandera has saved them in three ways. */
export function checksOf(field: string, owner: Settings): ReadCheck[] {
  const { checks } = owner;
  const listed = Array.isArray(checks)
    ? checks.map((one): [string, unknown] => [text(mapping(mapping(one).options).check_name), one])
    : Object.entries(mapping(checks));
  const flat = Object.entries(owner).filter(([key, value]) => value !== null && !isSetting(key));
  return [...listed, ...flat].map(([name, written]) => readCheck(field, name, written, owner));
}
