// Groupings by where an item lies: its place in its list, or its key in its object.
import { shortened, thousands } from "../../base/text.js";
import { containersOf } from "../../data/items/pattern.js";
import type { ItemTable } from "../../data/items/table.js";
import { categories, type Grouping, scale } from "./grouping.js";

/** `recordOf` is given under `redact`, where a key is named by a record that has it. */
export function itemGroupings(
  table: ItemTable,
  sites: readonly number[],
  recordOf?: (defect: number) => string,
): Grouping[] {
  const containers = containersOf(table.pattern).map((field) => field || "the record");
  const groupings = containers.flatMap((subject, depth): Grouping[] => {
    const steps = sites.map((site) => table.stepsOf(site)[depth]);
    const places = steps.map((step) => (typeof step === "number" ? step + 1 : undefined));
    const keys = steps.map((step) => (typeof step === "string" ? step : undefined));
    const label = (key: string, defect: number): string =>
      recordOf ? `the one edited in ${recordOf(defect)}` : `"${shortened(key, 40)}"`;
    return [
      { kind: "item", subject, ...scale(places, thousands) },
      { kind: "value", subject: `the key in ${subject}`, ...categories(keys, label) },
    ];
  });
  const ends = sites.map((site) => {
    if (typeof table.stepsOf(site).at(-1) !== "number") return undefined;
    return `${table.isLast(site) ? "the last" : "before the last"} of ${containers.at(-1)}`;
  });
  return [...groupings, { kind: "value", subject: "the item", ...categories(ends) }];
}
