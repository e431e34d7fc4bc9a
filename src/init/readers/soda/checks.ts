// SodaCL, the language of Soda 3.
import { type Rules, reasons, type Settings } from "../../claim.js";
import { stemOf } from "../../folder.js";
import { isMapping, list, mapping, text, texts } from "../../loose.js";
import { typed } from "../../rules.js";
import { type Dataset, type Datasets, unquoted } from "./dataset.js";
import { anyValidity, counting, limitsOf, measuring, validity } from "./limits.js";

const metricLine = /^(\w+)\s*(?:\(([^)]*)\))?\s*(.*)$/s;
const referenceLine = /^values in\s+\(?([^()]+?)\)?\s+must exist in\s+([^\s(]+)\s*\(?([^()]+?)\)?$/;
const namesIn = (names = ""): string[] => names.split(",").map(unquoted).filter(Boolean);

function linesOf(checks: unknown): [string, Settings][] {
  return list(checks).flatMap((check): [string, Settings][] =>
    isMapping(check) ? Object.entries(check).map(([line, given]) => [line, mapping(given)]) : [[text(check), {}]],
  );
}

const breaksScan = "other checks query that column, and Soda 3 stops before it checks the schema";

/** `queried` are the columns that the table's other checks name. */
function readSchema(dataset: Dataset, given: Settings, queried: readonly string[]): void {
  const isFree = (name: string) => !queried.map(dataset.field).includes(dataset.field(name));
  for (const level of ["fail", "warn"]) {
    for (const [condition, value] of Object.entries(mapping(given[level]))) {
      const about = { code: "schema", written: `schema ${condition}`, warns: level === "warn" };
      const name = texts(value).findLast((one) => !/[*%]/.test(one) && isFree(one));
      if (condition === "when required column missing") {
        const rules: Rules = name === undefined ? breaksScan : { kind: "column", field: dataset.field(name) };
        dataset.add(rules, { ...about, subject: stemOf(dataset.file) });
      } else if (condition === "when forbidden column present" && name) {
        dataset.add({ kind: "no-column", field: name }, about);
      } else if (condition === "when wrong column type") {
        for (const [column, type] of Object.entries(mapping(value))) {
          const rules = typed(dataset.field(column), type);
          const isBlocked = !isFree(column) && !Array.isArray(rules);
          dataset.add(isBlocked ? breaksScan : rules, { ...about, written: `the type of ${column}` });
        }
      } else dataset.add(reasons.unknown, about);
    }
  }
}

function readMetric(dataset: Dataset, line: string, given: Settings, filters: string[]): void {
  const [, code = "", names, condition = ""] = metricLine.exec(line) ?? [];
  const fields = namesIn(names);
  const [field = ""] = fields.map(dataset.field);
  const about = { code, fields, filters, written: line, warns: !condition && !given.fail };
  const limits = limitsOf(condition || text(given.fail ?? given.warn), !condition);
  const [, kind, unit] = /^(missing|duplicate|invalid)_(count|percent)$/.exec(code) ?? [];
  if (!limits) dataset.add(kind ? "its threshold is not one plain figure" : reasons.unknown, about);
  else if (!kind) dataset.add(measuring(code, field, limits), about);
  else {
    const counted: Rules[] =
      kind === "missing"
        ? [{ kind: "required", field }]
        : kind === "duplicate"
          ? [{ kind: "unique", fields: fields.map(dataset.field) }]
          : validity(field, given);
    const { rules, tolerance } = counting(anyValidity(counted), limits, unit === "percent");
    dataset.add(rules, { ...about, tolerance });
  }
}

function columnsIn(lines: readonly [string, Settings][]): string[] {
  return lines.flatMap(([line]) => namesIn(referenceLine.exec(line)?.[1] ?? metricLine.exec(line)?.[2]));
}

export async function readChecks(top: Settings, datasets: Datasets): Promise<void> {
  for (const [heading, checks] of Object.entries(top)) {
    const [, table, partition] = /^checks for\s+(.+?)\s*(\[.*\])?$/.exec(heading) ?? [];
    if (/^(for each|checks$)/.test(heading)) datasets.claims.skip(heading, "it names no one table");
    if (table === undefined) continue;
    const lines = linesOf(checks);
    const dataset = await datasets.open(unquoted(table), columnsIn(lines));
    const shared = partition && (text(mapping(top[`filter ${table} ${partition}`]).where) || partition);
    for (const [line, given] of lines) {
      const filters = [shared ?? "", text(given.filter)];
      const [, own, other, theirs] = referenceLine.exec(line) ?? [];
      if (line === "schema") readSchema(dataset, given, columnsIn(lines));
      else if (other === undefined) readMetric(dataset, line, given, filters);
      else {
        const parent = await datasets.open(unquoted(other), namesIn(theirs));
        const to = { file: parent.file, fields: namesIn(theirs).map(parent.field) };
        const about = { code: "reference", fields: namesIn(own), filters, written: line };
        dataset.add({ kind: "reference", fields: namesIn(own).map(dataset.field), to }, about);
      }
    }
  }
}
