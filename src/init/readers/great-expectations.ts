import { Claims, reasons, type Settings, type Where } from "../claim.js";
import { stemOf, Unusable } from "../folder.js";
import { isGiven, isMapping, isScalar, list, mapping, text, texts } from "../loose.js";
import { expectationRules, toleranceOf } from "./expectations.js";
import { whereOf } from "./filter.js";
import { hasKey, type Reader } from "./reader.js";

const columnsOf = (given: Settings): string[] =>
  texts(given.column_list ?? given.column_set ?? [given.column, given.column_A, given.column_B]);

/** A `row_condition`: a query as text, or the mapping that newer versions save. */
function conditionOf(condition: unknown): Where | undefined {
  if (!isMapping(condition)) return whereOf(text(condition), (column) => column);
  const { type, column, operator, parameter, conditions } = condition;
  if (type === "and") {
    const parts = list(conditions).map(conditionOf);
    const entries = parts.flatMap((part) => Object.entries(part ?? {}));
    return parts.includes(undefined) || new Map(entries).size < entries.length
      ? undefined
      : Object.fromEntries(entries);
  }
  const values = list(parameter).filter(isScalar);
  const isEquality = type === "comparison" && ["==", "IN"].includes(text(operator)) && values.length > 0;
  return isEquality ? { [text(mapping(column).name)]: values } : undefined;
}

/** A CSV file has no types, so a column that the suite compares with dates must be read as dates. */
function dateColumns(expectations: readonly Settings[]): string[] {
  const compared = expectations
    .map(({ kwargs }) => mapping(kwargs))
    .filter((given) => {
      const types = texts(given.type_ ?? given.type_list).join();
      return /datetime|timestamp/i.test(types) || /^\d{4}-\d\d-\d\d/.test(text(given.min_value ?? given.max_value));
    });
  return [...new Set(compared.flatMap(columnsOf))];
}

/** pandas would raise if a column of `parse_dates` were the one dropped. */
function withoutColumns(given: Settings, columns: readonly string[]): Settings {
  const others = columnsOf(given).filter((column) => !columns.includes(column));
  return { ...given, column_list: others, column_set: others };
}

const bareDate =
  "Great Expectations cannot compare pandas's dates with a bound that has no time. Add T00:00:00, or set `reader`.";

export const greatExpectations: Reader = {
  suspects: (file, source) =>
    file.endsWith(".py") ? /ExpectationSuite\(/.test(source) : /\.json$/i.test(file) && hasKey(source, "expectations"),
  async read(definition, { folder, tables }) {
    if (definition.endsWith(".py")) {
      throw new Unusable("init runs no Python. Save the suite as JSON, with `suite.to_json_dict()` or a file context");
    }
    const suite = mapping(folder.document(definition));
    const expectations = list(suite.expectations).map(mapping);
    if (!expectations.some((one) => one.kwargs)) return [];
    if ("expectation_suite_name" in suite) {
      throw new Unusable("it is a suite of Great Expectations 0.x. Save it again with 1.x");
    }
    const name = text(suite.name) || stemOf(definition);
    const required = expectations.flatMap(({ kwargs }) => columnsOf(mapping(kwargs)));
    const shape = await tables.fitting({ names: [name, stemOf(definition)], required });
    const dates = shape.format === "csv" ? dateColumns(expectations) : [];
    const claims = new Claims();
    for (const expectation of expectations) {
      const [code, given] = [text(expectation.type), mapping(expectation.kwargs)];
      const field = code.startsWith("expect_table") ? "" : columnsOf(given).join(",");
      const rules = expectationRules(code, field, field ? given : withoutColumns(given, dates));
      const isFiltered = isGiven(given.row_condition);
      const where = isFiltered ? conditionOf(given.row_condition) : undefined;
      claims.add(isFiltered && !where ? reasons.filter : rules, {
        file: shape.file,
        written: field ? `${code} on ${field}` : code,
        subject: field ? undefined : stemOf(shape.file),
        expect: { code, ...(field && { field }) },
        where,
        tolerance: toleranceOf(given.mostly),
        warns: ["warning", "info"].includes(text(expectation.severity)),
      });
    }
    const read = dates.length > 0 ? { parse_dates: dates } : undefined;
    const validator = { preset: "great-expectations", suite: definition, read };
    const cost = { start: 5000, call: 110 + 12 * expectations.length, cells: 0.5 };
    const bounds = expectations.flatMap(({ kwargs }) => [mapping(kwargs).min_value, mapping(kwargs).max_value]);
    const hasBareDate = shape.format === "csv" && bounds.some((one) => /^\d{4}-\d\d-\d\d$/.test(text(one)));
    const notes = [shape.note, ...(hasBareDate ? [bareDate] : [])];
    return [{ definition, name, validator, corpus: shape.file, claims, cost, notes }];
  },
};
