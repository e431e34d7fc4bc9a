// Reads a saved Great Expectations suite as claims. A blocker's code is its expectation's type.
import type { ClaimSet, ClaimsContext } from "../../src/plugin.js";
import { Claims, detailOf, type Settings, unusable } from "../preset_kit/claims.js";
import { expectationRules, toleranceOf } from "../preset_kit/expectations.js";
import { type Alternatives, allOf, alternativesOf, anyOf } from "../preset_kit/filter.js";
import { isMapping, isScalar, list, mapping, text, texts } from "../preset_kit/loose.js";
import { stemOf } from "../preset_kit/paths.js";

const columnsOf = (given: Settings): string[] =>
  texts(given.column_list ?? given.column_set ?? [given.column, given.column_A, given.column_B]);

/** A `row_condition`: a query as text, or the mapping that newer versions save. */
function conditionOf(condition: unknown): Alternatives {
  if (!isMapping(condition)) return alternativesOf([text(condition)], (column) => column);
  const { type, column, operator, parameter, conditions } = condition;
  if (type === "and") return allOf(list(conditions).map(conditionOf));
  if (type === "or") return anyOf(list(conditions).map(conditionOf));
  const values = list(parameter).filter(isScalar);
  const isEquality =
    type === "comparison" && ["==", "IN"].includes(text(operator)) && values.length > 0;
  return isEquality ? [{ [text(mapping(column).name)]: values }] : undefined;
}

/** A CSV file has no types, so a column that the suite compares with dates must be read as dates. */
function dateColumns(expectations: readonly Settings[]): string[] {
  const compared = expectations
    .map(({ kwargs }) => mapping(kwargs))
    .filter((given) => {
      const types = texts(given.type_ ?? given.type_list).join();
      return (
        /datetime|timestamp/i.test(types) ||
        /^\d{4}-\d\d-\d\d/.test(text(given.min_value ?? given.max_value))
      );
    });
  return [...new Set(compared.flatMap(columnsOf))];
}

/** pandas would raise if a column of `parse_dates` were the one dropped. */
function withoutColumns(given: Settings, columns: readonly string[]): Settings {
  const others = columnsOf(given).filter((column) => !columns.includes(column));
  return { ...given, column_list: others, column_set: others };
}

const severities = ["info", "warning", "critical"];
const inPython =
  "a suite is read without running Python. Save the suite as JSON, with `suite.to_json_dict()`; or give the preset `suite: file.py:function`, and write its gates";
const oldSuite =
  "it is a suite of Great Expectations 0.x, and the preset runs only 1.x. Measure it through the command that runs it: gatespike survey -- COMMAND";

const bareDate =
  "Great Expectations cannot compare pandas's dates with a bound that has no time. Add T00:00:00, or set `reader`.";

export async function readClaims(
  definition: string,
  { folder, tables, configured }: ClaimsContext,
): Promise<ClaimSet[]> {
  if (definition.endsWith(".py")) {
    throw unusable(inPython);
  }
  const suite = mapping(folder.document(definition));
  const expectations = list(suite.expectations).map(mapping);
  if (!expectations.some((one) => one.kwargs)) return [];
  if ("expectation_suite_name" in suite) {
    throw unusable(oldSuite);
  }
  const name = text(suite.name) || stemOf(definition);
  const required = expectations.flatMap(({ kwargs }) => columnsOf(mapping(kwargs)));
  // A configured reader may make columns that the file lacks.
  const wanted = configured ? { required: [], optional: required } : { required };
  const shape = await tables.fitting({ names: [name, stemOf(definition)], ...wanted });
  const dates = shape.capabilities.types === "none" ? dateColumns(expectations) : [];
  const claims = new Claims();
  for (const expectation of expectations) {
    const code = text(expectation.type);
    const given = mapping(expectation.kwargs);
    const field = code.startsWith("expect_table") ? "" : columnsOf(given).join(",");
    const rules = code.includes("_other_table")
      ? "it needs a database, and the preset validates one file"
      : expectationRules(code, field, field ? given : withoutColumns(given, dates));
    const severity = severities.indexOf(text(expectation.severity) || "critical");
    const details = {
      file: shape.file,
      written: field ? `${code} on ${field}` : code,
      detail: detailOf(given, ["column", "condition_parser", "batch_id"]),
      idPrefix: field ? undefined : stemOf(shape.file),
      expect: { code, ...(field && { field }) },
      tolerance: toleranceOf(given.mostly),
      warns: severity < severities.indexOf(text(configured?.options.failOn)),
    };
    claims.addFiltered(rules, details, conditionOf(given.row_condition));
  }
  const read = dates.length > 0 ? { parse_dates: dates } : undefined;
  const options = { suite: definition, read };
  const cost = { start: 5000, call: 110 + 12 * expectations.length, cells: 0.5 };
  const bounds = expectations.flatMap(({ kwargs }) => [
    mapping(kwargs).min_value,
    mapping(kwargs).max_value,
  ]);
  const hasBareDate =
    shape.capabilities.types === "none" &&
    bounds.some((one) => /^\d{4}-\d\d-\d\d$/.test(text(one)));
  const notes = [shape.note, ...(hasBareDate ? [bareDate] : [])];
  return [
    {
      name,
      options,
      corpus: shape.file,
      claims: claims.found,
      leftOut: claims.leftOut,
      cost,
      notes,
    },
  ];
}
