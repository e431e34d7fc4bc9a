// Reads the checks of a data contract of Soda 4.
import { detailOf, type Rules, reasons, type Settings } from "../preset_kit/claims.js";
import { isOn, list, mapping, text, texts } from "../preset_kit/loose.js";
import { stemOf } from "../preset_kit/paths.js";
import { typed } from "../preset_kit/rules.js";
import { codes } from "./codes.js";
import { checksIn, type Dataset, type Datasets } from "./dataset.js";
import { anyValidity, counting, measuring, thresholdOf, validity } from "./limits.js";

const tableOf = (dataset: unknown): string => text(dataset).split("/").at(-1) ?? "";

async function validityOf(field: string, settings: Settings, datasets: Datasets): Promise<Rules[]> {
  const rules = validity(field, settings);
  if (!settings.valid_reference_data) return rules;
  const { dataset, column } = mapping(settings.valid_reference_data);
  const parent = await datasets.open(tableOf(dataset), texts(column));
  return [
    ...rules,
    {
      kind: "reference",
      fields: [field],
      to: { file: parent.file, fields: texts(column).map(parent.field) },
    },
  ];
}

class Contract {
  constructor(
    private readonly top: Settings,
    private readonly dataset: Dataset,
    private readonly datasets: Datasets,
  ) {}

  async read(code: string, given: Settings, column: Settings): Promise<void> {
    const fields = texts(column.name ?? given.columns);
    const [field = ""] = fields.map(this.dataset.field);
    const threshold = mapping(given.threshold);
    const about = {
      code,
      fields,
      filters: [text(this.top.filter), text(given.filter)],
      written: fields.length > 0 ? `${code} on ${fields.join(",")}` : code,
      detail: detailOf(given, ["filter"]),
      warns: threshold.level === "warn",
    };
    const hasFigure = Object.keys(threshold).some((key) => key.startsWith("must"));
    const usual = code === "row_count" ? { min: 1 } : { max: 0 };
    const limits = hasFigure ? thresholdOf(threshold) : usual;
    const counted = await this.#counted(code, fields.map(this.dataset.field), {
      ...column,
      ...given,
    });
    if (given.column_expression ?? column.column_expression)
      this.dataset.add("it checks an expression", about);
    else if (!limits) this.dataset.add("its threshold is not one plain figure", about);
    else if (!counted)
      this.dataset.add(measuring(text(given.function) || code, field, limits), about);
    else {
      const { rules, tolerance } = counting(counted, limits, threshold.metric === "percent");
      this.dataset.add(rules, { ...about, tolerance });
    }
  }

  async #counted(code: string, fields: string[], settings: Settings): Promise<Rules | undefined> {
    const [field = ""] = fields;
    if (code === "missing") return { kind: "required", field };
    if (code === "duplicate") return { kind: "unique", fields };
    if (code === codes.invalid)
      return anyValidity(await validityOf(field, settings, this.datasets));
    return code === "failed_rows" || code === "metric" ? reasons.custom : undefined;
  }
}

function readSchema(
  dataset: Dataset,
  columns: readonly Settings[],
  check: Settings | undefined,
): void {
  const ignored = check ? undefined : "the contract has no `schema` check";
  for (const { name, data_type: type } of columns) {
    const written = `data_type on ${text(name)}`;
    dataset.add(typed(dataset.field(text(name)), type), { code: codes.schema, written, ignored });
  }
  if (!check) return;
  const about = { code: codes.schema, written: "schema", idPrefix: stemOf(dataset.file) };
  if (columns.length > 0)
    dataset.add({ kind: "column", field: dataset.field(text(columns.at(-1)?.name)) }, about);
  if (!isOn(check.allow_extra_columns)) dataset.add({ kind: "no-other-columns" }, about);
}

export async function readContract(top: Settings, datasets: Datasets): Promise<void> {
  const columns = list(top.columns).map(mapping);
  const dataset = await datasets.open(tableOf(top.dataset), texts(columns.map(({ name }) => name)));
  const contract = new Contract(top, dataset, datasets);
  for (const column of columns) {
    const name = text(column.name);
    const checks = checksIn(column.checks);
    for (const [code, given] of checks) await contract.read(code, given, column);
    if (checks.some(([code]) => code === codes.invalid)) continue;
    const about = { code: codes.invalid, fields: [name], written: `the valid values of ${name}` };
    for (const rules of await validityOf(dataset.field(name), column, datasets)) {
      dataset.add(rules, { ...about, ignored: "the column has no `invalid` check" });
    }
  }
  for (const [code, given] of checksIn(mapping(top.reconciliation).checks)) {
    const about = { code, written: `reconciliation ${code}`, detail: detailOf(given) };
    dataset.add("it compares with another source", about);
  }
  const checks = checksIn(top.checks);
  for (const [code, given] of checks)
    if (code !== codes.schema) await contract.read(code, given, {});
  readSchema(dataset, columns, checks.find(([code]) => code === codes.schema)?.[1]);
}
