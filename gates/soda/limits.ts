// Reads the thresholds and the validity settings of Soda's checks.
import { type Rules, reasons, type Settings, type Tolerance } from "../preset_kit/claims.js";
import { isGiven, mapping, number } from "../preset_kit/loose.js";
import { all, bound, lengths, matching, noneOf, oneOf, rowCount } from "../preset_kit/rules.js";

/** The values of a metric that pass. */
export interface Limits {
  min?: number | undefined;
  max?: number | undefined;
  excludesMin?: boolean;
  excludesMax?: boolean;
}

/** The least whole number that passes. */
function leastOf({ min, excludesMin }: Limits): number | undefined {
  if (min === undefined) return undefined;
  return excludesMin ? Math.floor(min) + 1 : Math.ceil(min);
}

/** The greatest whole number that passes. */
function mostOf({ max, excludesMax }: Limits): number | undefined {
  if (max === undefined) return undefined;
  return excludesMax ? Math.ceil(max) - 1 : Math.floor(max);
}

/** The claims of a check that counts bad records. */
export function counting(
  rules: Rules,
  limits: Limits,
  isPercent: boolean,
): { rules: Rules; tolerance?: Tolerance } {
  const most = isPercent ? limits.max : mostOf(limits);
  if (most === undefined) return { rules: "it sets no upper limit on the bad records" };
  return most > 0
    ? { rules, tolerance: isPercent ? { share: most / 100 } : { count: most } }
    : { rules };
}

/** The claims of a check on a figure, such as `min` or `row_count`. */
export function measuring(metric: string, field: string, limits: Limits): Rules {
  if (metric === "row_count") return rowCount(leastOf(limits), mostOf(limits));
  if (metric === "min" && isGiven(limits.min))
    return bound("min", field, limits.min, limits.excludesMin);
  if (metric === "max" && isGiven(limits.max))
    return bound("max", field, limits.max, limits.excludesMax);
  if (metric === "min_length") return lengths(field, leastOf(limits), undefined);
  return metric === "max_length" ? lengths(field, undefined, mostOf(limits)) : reasons.unknown;
}

const validityKeys: Record<string, (field: string, value: unknown) => Rules> = {
  valid_values: oneOf,
  invalid_values: noneOf,
  valid_min: (field, value) => bound("min", field, value),
  valid_max: (field, value) => bound("max", field, value),
  valid_length: (field, value) => lengths(field, value, value),
  valid_min_length: (field, value) => lengths(field, value, undefined),
  valid_max_length: (field, value) => lengths(field, undefined, value),
  valid_regex: matching,
  valid_format(field, value) {
    if (typeof value !== "string") return matching(field, mapping(value).regex);
    return { kind: "format", field };
  },
};

/** What makes a value valid. Soda 3 writes these keys with spaces. */
export function validity(field: string, settings: Settings): Rules[] {
  const keys = new Map(Object.entries(validityKeys));
  return Object.entries(settings).flatMap(([key, value]) => {
    const read = keys.get(key.replaceAll(" ", "_"));
    return read ? [read(field, value)] : [];
  });
}

/** A condition of SodaCL, such as "< 5%" or "between 1 and 9". With `alerts`, it names the values that fail. */
export function limitsOf(condition: string, alerts: boolean): Limits | undefined {
  const source = condition.replace(/^when\s+|%/g, "").trim();
  const [, not, open, low, high, close] =
    /^(not\s+)?between\s+([[(]?)\s*(\S+)\s+and\s+([^\s)\]]+)\s*([\])]?)$/.exec(source) ?? [];
  if (low !== undefined) {
    const limits = {
      min: number(low),
      max: number(high),
      excludesMin: open === "(",
      excludesMax: close === ")",
    };
    return Boolean(not) === alerts && limits.min !== undefined && limits.max !== undefined
      ? limits
      : undefined;
  }
  const [, written = "", figure] = /^([<>!=]+)\s*(\S+)$/.exec(source) ?? [];
  const opposites: Record<string, string> = {
    ">": "<=",
    ">=": "<",
    "<": ">=",
    "<=": ">",
    "!=": "=",
    "<>": "=",
  };
  const operator = alerts ? (opposites[written] ?? "") : written;
  const value = number(figure);
  if (value === undefined || !/^([<>]=?|==?)$/.test(operator)) return undefined;
  const min = operator.startsWith("<") ? undefined : value;
  const max = operator.startsWith(">") ? undefined : value;
  return { min, max, excludesMin: operator === ">", excludesMax: operator === "<" };
}

/** A contract's `threshold`. Undefined if it gives no figure. */
export function thresholdOf(threshold: Settings): Limits | undefined {
  const between = mapping(threshold.must_be_between);
  const at = (name: string) => number(threshold[`must_be_${name}`] ?? between[name]);
  const exact = number(threshold.must_be);
  const above = at("greater_than");
  const below = at("less_than");
  const min = exact ?? above ?? at("greater_than_or_equal");
  const max = exact ?? below ?? at("less_than_or_equal");
  if (min === undefined && max === undefined) return undefined;
  return { min, max, excludesMin: above !== undefined, excludesMax: below !== undefined };
}

export const anyValidity = (parts: Rules[]): Rules =>
  parts.length > 0 ? all(...parts) : reasons.unknown;
