// Measures a check that the items of a list all differ.

import * as z from "zod";
import { type Column, defineCorruptor, SettingError } from "../../src/plugin.js";
import { copyOf } from "../shared/cells.js";
import { jsonl } from "../shared/examples.js";
import { allDiffer, listField, listsOf } from "../shared/lists.js";
import { name } from "../shared/options.js";
import { firstRow, pick } from "../shared/rows.js";
import { eachField, kindOf } from "../shared/rules/fields.js";

/** Each item of a list as text. Undefined for a list with NaN or the like, which is not JSON. */
function itemsIn(list: string): string[] | undefined {
  try {
    return (JSON.parse(list) as unknown[]).map((item) => JSON.stringify(item));
  } catch {
    return undefined;
  }
}

export default defineCorruptor({
  name: "repeated-item",
  summary:
    "Makes one item of a list the same as another, both drawn at random. The list keeps its length.",
  options: z.strictObject({
    field: listField,
    key: name.optional().describe("Where the items are objects: repeat only this field of them."),
  }),
  example: jsonl([{ question: "2 + 2?", choices: ["3", "4", "5"] }], { field: "choices" }),
  survey: eachField((field) => {
    if (kindOf(field) !== "list") return undefined;
    let longLists = 0;
    const isDistinct = field.every((text) => {
      const items = itemsIn(text);
      if (!items) return false;
      if (items.length > 1) longLists++;
      return new Set(items).size === items.length;
    });
    return isDistinct && longLists >= 3 && { says: "never repeats an item", weight: 0.6 };
  }),
  prepare({ table }, { field, key }) {
    const lists = listsOf(table, field);
    const itemsAt = (row: number): Column[] =>
      lists.itemsAt(row, key)?.filter((item) => item.hasValue(row)) ?? [];
    const isKeyUnknown =
      key !== undefined &&
      !firstRow(table.rows, (row) => itemsAt(row).length > 0) &&
      firstRow(table.rows, (row) => Boolean(lists.itemsAt(row)?.length));
    if (isKeyUnknown)
      throw new SettingError(["key"], `no item of "${field}" has a value at "${key}". Check it.`);
    const changeable = (items: readonly Column[], row: number): Column[] =>
      items.filter((item) => item.cannotHold(row, copyOf(item, row)) === undefined);
    return {
      fields: [field],
      isSite(row) {
        const items = itemsAt(row);
        // A list that was accepted with a repeat in it is not held to this claim.
        return items.length > 1 && allDiffer(items, row) && changeable(items, row).length > 0;
      },
      inject(row, draw) {
        const items = itemsAt(row);
        const changed = pick(changeable(items, row), draw.random());
        const others = items.filter((item) => item !== changed);
        const value = copyOf(pick(others, draw.random()), row);
        return { changes: [{ kind: "set", row, field: changed.field, value }] };
      },
    };
  },
});
