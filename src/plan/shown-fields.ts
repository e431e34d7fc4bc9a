// The fields that a gate's plan names, for the coverage map and under `redact`.
import { compareText } from "../base/text.js";
import { nestedFields } from "../data/items/fields.js";
import { filled, isWithin, pathTest } from "../data/items/pattern.js";
import { ItemTable } from "../data/items/table.js";
import type { DefectMaker } from "./defect-maker.js";
import type { Defect, GatePlan } from "./schema.js";

/** A defect's field with the `*` put back: everywhere, or only where it stood for a key. */
function starred(items: ItemTable, { site, field }: Defect, keysOnly: boolean): string | undefined {
  const steps = items.stepsOf(site);
  const kept = steps.map((step) => (keysOnly && typeof step === "number" ? step : "*"));
  const parts = items.pattern.split(".");
  let shown = field;
  for (let end = parts.lastIndexOf("*") + 1; end > 0; end--) {
    if (parts[end - 1] !== "*") continue;
    const outer = parts.slice(0, end).join(".");
    const path = filled(outer, steps);
    shown = shown
      ?.split(", ")
      .map((one) => (isWithin(one, path) ? filled(outer, kept) + one.slice(path.length) : one))
      .join(", ");
  }
  // A key may hold the comma that parts two fields.
  const isLeft = steps.some((step) => typeof step === "string" && step.includes(", "));
  return isLeft ? items.pattern : shown;
}

/** The defect with its field as the gate names it: "turns.*.text". */
export function withGateField({ siteTable }: DefectMaker, defect: Defect): Defect {
  if (!(siteTable instanceof ItemTable)) return defect;
  return { ...defect, field: starred(siteTable, defect, false) };
}

/** The defect without any of the corpus's values. A key that a `*` stood for is one. */
export function redacted({ siteTable }: DefectMaker, defect: Defect): Defect {
  const { id, site, file, row, field } = defect;
  const place = { id, site, file, row, field };
  if (!(siteTable instanceof ItemTable)) return place;
  return { ...place, field: starred(siteTable, defect, true) };
}

function editedFields(maker: DefectMaker, defects: readonly Defect[]): string[] {
  const edited = defects.flatMap((defect) => withGateField(maker, defect).field ?? []);
  return [...new Set(edited)].sort(compareText);
}

export function coveredFields(
  maker: DefectMaker,
  defects: readonly Defect[],
): Pick<GatePlan, "fields" | "nestedFields" | "touchedFields"> {
  const { table } = maker.opened;
  const fields = [...(table?.fields() ?? [])];
  const nested = table ? [...nestedFields(table)] : [];
  const named = maker.injector.fields ?? editedFields(maker, defects);
  const touchedFields = new Set(named);
  if (maker.injector.sitesFrom instanceof ItemTable) {
    // A field with `*` touches each path that it stands for, and the lists that it lies in.
    for (const name of named) {
      const isMatch = pathTest(name);
      for (const field of [...fields, ...nested])
        if (isMatch(field) || isWithin(name, field)) touchedFields.add(field);
    }
  }
  return {
    fields,
    nestedFields: nested.length > 0 ? nested : undefined,
    touchedFields: touchedFields.size > named.length ? [...touchedFields] : named,
  };
}
