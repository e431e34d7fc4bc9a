// Reads the checks of SodaCL, the language of Soda 3.
import { detailOf, type Rules, reasons, type Settings } from "../preset_kit/claims.js";
import { isMapping, mapping, text, texts } from "../preset_kit/loose.js";
import { stemOf } from "../preset_kit/paths.js";
import { typed } from "../preset_kit/rules.js";
import { codes } from "./codes.js";
import { checksIn, type Dataset, type Datasets, unquoted } from "./dataset.js";
import { anyValidity, counting, limitsOf, measuring, validity } from "./limits.js";

const metricLine = /^(\w+)\s*(?:\(([^)]*)\))?\s*(.*)$/s;
const referenceLine = /^values in\s+\(?([^()]+?)\)?\s+must exist in\s+([^\s(]+)\s*\(?([^()]+?)\)?$/;
const crossLine = /^row_count\s+same as\s+(\S+)$/;
const namesIn = (names = ""): string[] => names.split(",").map(unquoted).filter(Boolean);

const breaksScan = "other checks query that column, and Soda 3 stops before it checks the schema";

/** `queried` are the columns that the table's other checks name. */
function readSchema(dataset: Dataset, given: Settings, queried: readonly string[]): void {
  const isFree = (name: string) => !queried.map(dataset.field).includes(dataset.field(name));
  for (const level of ["fail", "warn"]) {
    for (const [condition, value] of Object.entries(mapping(given[level]))) {
      const about = { code: codes.schema, written: `schema ${condition}`, warns: level === "warn" };
      const name = texts(value).findLast((one) => !/[*%]/.test(one) && isFree(one));
      if (condition === "when required column missing") {
        const rules: Rules =
          name === undefined ? breaksScan : { kind: "column", field: dataset.field(name) };
        dataset.add(rules, { ...about, idPrefix: stemOf(dataset.file) });
      } else if (condition === "when forbidden column present" && name) {
        dataset.add({ kind: "no-column", field: name }, about);
      } else if (condition === "when wrong column type") {
        for (const [column, type] of Object.entries(mapping(value))) {
          const rules = typed(dataset.field(column), type);
          const gated = isFree(column) ? rules : breaksScan;
          dataset.add(Array.isArray(rules) ? "any text has that type" : gated, {
            ...about,
            written: `the type of ${column}`,
          });
        }
      } else dataset.add(reasons.unknown, about);
    }
  }
}

/** What the records break that a metric of this kind counts. */
function countedRules(kind: string, fields: string[], given: Settings): Rules {
  const [field = ""] = fields;
  if (kind === "missing") return { kind: "required", field };
  if (kind === "duplicate") return { kind: "unique", fields };
  return anyValidity(validity(field, given));
}

function readMetric(dataset: Dataset, line: string, given: Settings, filters: string[]): void {
  const [, code = "", names, condition = ""] = metricLine.exec(line) ?? [];
  const fields = namesIn(names);
  const [field = ""] = fields.map(dataset.field);
  const detail = detailOf(given, ["filter"]);
  const about = { code, fields, filters, written: line, detail, warns: !condition && !given.fail };
  const limits = limitsOf(condition || text(given.fail ?? given.warn), !condition);
  const [, kind, unit] = /^(missing|duplicate|invalid)_(count|percent)$/.exec(code) ?? [];
  if (!limits) dataset.add(kind ? "its threshold is not one plain figure" : reasons.unknown, about);
  else if (!kind) dataset.add(measuring(code, field, limits), about);
  else {
    const counted = countedRules(kind, fields.map(dataset.field), given);
    const { rules, tolerance } = counting(counted, limits, unit === "percent");
    dataset.add(rules, { ...about, tolerance });
  }
}

async function sameRowCount(dataset: Dataset, other: string, datasets: Datasets): Promise<Rules> {
  if (datasets.fileCalled(other) === undefined) return `no file is called ${other}`;
  const { file } = await datasets.open(other, []);
  return file === dataset.file ? "it compares a table with itself" : { kind: "unchanged" };
}

function columnsIn(lines: readonly [string, Settings][]): string[] {
  return lines.flatMap(([line]) =>
    namesIn(referenceLine.exec(line)?.[1] ?? metricLine.exec(line)?.[2]),
  );
}

export async function readChecks(top: Settings, datasets: Datasets): Promise<void> {
  for (const [heading, checks] of Object.entries(top)) {
    const [, table, partition] = /^checks for\s+(.+?)\s*(\[.*\])?$/.exec(heading) ?? [];
    if (/^(for each|reconciliation|automated monitoring|checks$)/.test(heading)) {
      const own = checksIn(isMapping(checks) ? checks.checks : checks).map(
        ([line]) => `${line} in ${heading}`,
      );
      for (const name of own.length > 0 ? own : [heading])
        datasets.claims.skip(name, "it names no one table");
    }
    if (table === undefined) continue;
    const lines = checksIn(checks);
    const dataset = await datasets.open(unquoted(table), columnsIn(lines));
    const shared =
      partition && (text(mapping(top[`filter ${table} ${partition}`]).where) || partition);
    for (const [line, given] of lines) {
      const filters = [shared ?? "", text(given.filter)];
      const [, own, other, theirs] = referenceLine.exec(line) ?? [];
      const [, compared] = crossLine.exec(line) ?? [];
      if (line === "schema") readSchema(dataset, given, columnsIn(lines));
      else if (compared !== undefined) {
        const rules = await sameRowCount(dataset, unquoted(compared), datasets);
        dataset.add(rules, { code: codes.sameRowCount, filters, written: line });
      } else if (other === undefined) readMetric(dataset, line, given, filters);
      else {
        const parent = await datasets.open(unquoted(other), namesIn(theirs));
        const to = { file: parent.file, fields: namesIn(theirs).map(parent.field) };
        const about = { code: codes.reference, fields: namesIn(own), filters, written: line };
        dataset.add({ kind: "reference", fields: namesIn(own).map(dataset.field), to }, about);
      }
    }
  }
}
