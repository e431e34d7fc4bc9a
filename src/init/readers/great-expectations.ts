import { Claims, reasons, type Settings, type Where } from "../claim.js";
import { stemOf, Unusable } from "../folder.js";
import { isGiven, isMapping, isScalar, list, mapping, text, texts } from "../loose.js";
import { pandasReading } from "../tables.js";
import { expectationRules, toleranceOf } from "./expectations.js";
import { whereOf } from "./filter.js";
import { hasKey, type Reader } from "./reader.js";

const columnsOf = (given: Settings): string[] =>
  texts(given.column_list ?? [given.column, given.column_A, given.column_B]);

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

export const greatExpectations: Reader = {
  suspects: (file, source) => /\.json$/i.test(file) && hasKey(source, "expectations"),
  async read(definition, { folder, tables }) {
    const suite = mapping(folder.document(definition));
    const expectations = list(suite.expectations).map(mapping);
    if (!expectations.some((one) => one.kwargs)) return [];
    if ("expectation_suite_name" in suite) {
      throw new Unusable("it is a suite of Great Expectations 0.x. Save it again with 1.x");
    }
    const name = text(suite.name) || stemOf(definition);
    const required = expectations.flatMap(({ kwargs }) => columnsOf(mapping(kwargs)));
    const shape = await tables.fitting({ names: [name, stemOf(definition)], required });
    const claims = new Claims();
    for (const expectation of expectations) {
      const [code, given] = [text(expectation.type), mapping(expectation.kwargs)];
      const field = code.startsWith("expect_table") ? "" : columnsOf(given).join(",");
      const isFiltered = isGiven(given.row_condition);
      const where = isFiltered ? conditionOf(given.row_condition) : undefined;
      claims.add(isFiltered && !where ? reasons.filter : expectationRules(code, field, given), {
        file: shape.file,
        written: field ? `${code} on ${field}` : code,
        expect: { code, ...(field && !code.includes("table_") && { field }) },
        where,
        tolerance: toleranceOf(given.mostly),
        warns: ["warning", "info"].includes(text(expectation.severity)),
      });
    }
    const dates = shape.format === "csv" ? dateColumns(expectations) : [];
    const read = { ...pandasReading(shape), ...(dates.length > 0 && { parse_dates: dates }) };
    const validator = {
      preset: "great-expectations",
      suite: definition,
      ...(Object.keys(read).length > 0 && { read }),
    };
    const cost = { start: 4000, call: 110 + 12 * expectations.length, cells: 0.5 };
    return [{ definition, name, validator, corpus: shape.file, claims, cost, notes: [shape.note] }];
  },
};
