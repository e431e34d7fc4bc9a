// Makes rules from values as definitions write them. Each function gives the reason instead, where it cannot.
import type { Rule } from "../../src/plugin.js";
import { type Rules, reasons } from "./claims.js";
import { isGiven, isScalar, number, text } from "./loose.js";

/** All of these rules, or the first reason. */
export function all(...parts: (Rules | false | undefined)[]): Rules {
  const reason = parts.find((part) => typeof part === "string");
  const rules = parts.flatMap((part) => (typeof part === "object" ? part : []));
  return reason ?? (rules.length > 0 ? rules : "it sets no limit");
}

export function fieldsOf(rule: Rule): readonly string[] {
  if ("fields" in rule) return rule.fields;
  return "field" in rule ? [rule.field] : [];
}

export function bound(
  kind: "min" | "max",
  field: string,
  value: unknown,
  exclusive = false,
): Rules {
  const limit = number(value) ?? /^'?(\d{4}-\d\d-\d\d[\dTZ :.+-]*)'?$/.exec(text(value))?.[1];
  return limit === undefined
    ? "its bound is not a plain number or date"
    : { kind, field, bound: limit, exclusive };
}

export function range(
  field: string,
  min: unknown,
  max: unknown,
  exclusive = { min: false, max: false },
): Rules {
  return all(
    isGiven(min) && bound("min", field, min, exclusive.min),
    isGiven(max) && bound("max", field, max, exclusive.max),
  );
}

function limits(
  min: unknown,
  max: unknown,
  rule: (side: "min" | "max", limit: number) => Rule,
): Rules {
  const side = (name: "min" | "max", value: unknown): Rules => {
    const limit = number(value);
    return limit === undefined ? reasons.notLiteral : rule(name, limit);
  };
  return all(
    isGiven(min) && number(min) !== 0 && side("min", min),
    isGiven(max) && side("max", max),
  );
}

export function lengths(field: string, min: unknown, max: unknown): Rules {
  return limits(min, max, (side, length) => ({ kind: `${side}-length`, field, length }));
}

export function itemCount(kind: "min-items" | "max-items", field: string, value: unknown): Rules {
  const count = number(value);
  if (count === undefined) return reasons.notLiteral;
  if (count > 0) return { kind, field, count };
  return kind === "min-items" ? [] : reasons.unknown;
}

export function rowCount(min: unknown, max: unknown): Rules {
  return limits(min, max, (side, count) => ({ kind: `${side}-rows`, count }));
}

/** As JSON Schema and Frictionless both write them. */
export const limitKeywords: Record<string, (field: string, value: unknown) => Rules> = {
  minimum: (field, value) => bound("min", field, value),
  maximum: (field, value) => bound("max", field, value),
  exclusiveMinimum: (field, value) => bound("min", field, value, true),
  exclusiveMaximum: (field, value) => bound("max", field, value, true),
  minLength: (field, value) => lengths(field, value, undefined),
  maxLength: (field, value) => lengths(field, undefined, value),
};

const isLiteral = (value: unknown): boolean =>
  isScalar(value) && !/\{\{|\{%|\$\{/.test(text(value));

export function oneOf(field: string, values: unknown): Rules {
  const isListed = Array.isArray(values) && values.length > 0 && values.every(isLiteral);
  return isListed ? { kind: "enum", field, values } : reasons.notLiteral;
}

export function noneOf(field: string, values: unknown): Rules {
  const value: unknown = Array.isArray(values)
    ? values.find((one) => text(one) && isLiteral(one))
    : undefined;
  return isScalar(value) ? { kind: "forbidden", field, value } : reasons.notLiteral;
}

export function matching(field: string, pattern: unknown): Rules {
  return text(pattern) && isLiteral(pattern)
    ? { kind: "pattern", field, pattern: text(pattern) }
    : reasons.notLiteral;
}

const typeKinds = [
  ["integer", /^(u?(tiny|small|big|huge|long)?int(eger)?(\d+|_|type)?|year)\b/],
  ["number", /^(float\d*|double|decimal|numeric|number|real)(_|type)?\b/],
  ["boolean", /^bool(ean)?(_|type)?\b/],
  ["date", /^(date(time)?(64)?|timestamp(tz|_\w+)?)(type)?\b/],
] as const;

/** The claim in a type's name, as any of the tools spells it. Any text is a string, so a string type makes none. */
export function typed(field: string, type: unknown): Rules {
  const name = text(type).toLowerCase();
  const [kind] = typeKinds.find(([, pattern]) => pattern.test(name)) ?? [];
  if (kind) return { kind, field };
  return /^($|str|(n?var)?char|text|any|o$|object|categor|utf8|unicode)/.test(name)
    ? []
    : reasons.unknown;
}
