// Measures a check for records that are almost the same.
import * as z from "zod";
import { type Change, type Column, defineCorruptor } from "../../src/plugin.js";
import { isScalar, isText, requireText } from "../shared/cells.js";
import { jsonl } from "../shared/examples.js";
import { unusedKeys } from "../shared/fresh-value.js";
import { recased, typosOf } from "../shared/letters.js";
import { columnAt, name } from "../shared/options.js";
import { proseColumn } from "../shared/prose.js";
import { firstThat, once } from "../shared/rows.js";
import { ShownLater } from "../shared/shown.js";
import { ValueSet } from "../shared/value-set.js";

const edits = {
  spacing: (text: string) => [text.replace(/(?<=\S) /, "  "), `${text} `],
  case: (text: string) => [text.replace(/\p{L}/u, recased), recased(text)],
  punctuation: (text: string) => [text.replace(/(?<=\S)[.?!。]$/, ""), `${text}.`],
  typo: typosOf,
};

export default defineCorruptor({
  name: "near-duplicate",
  summary: "Repeats a record after the last one, with one small difference in its text.",
  options: z.strictObject({
    field: name
      .optional()
      .describe("The text. The default is the first field that holds sentences."),
    change: z
      .enum(["spacing", "case", "punctuation", "typo"])
      .default("spacing")
      .describe("What differs."),
    key: name
      .optional()
      .describe("A field in which the copy gets a new value. The default is id, if there is one."),
  }),
  example: jsonl([{ id: 1, question: "How many legs has a spider?" }]),
  prepare({ table }, { field, change, key }) {
    const column = proseColumn(table, field);
    requireText(table, column);
    const accepted = ValueSet.exactly(table.rows, column);
    const near = (row: number) =>
      firstThat(edits[change](column.text(row)), (text) => accepted.lacks(text));
    // With the old id, a check of ids would catch the copy without reading it.
    const idField = key ?? table.fields().find((one) => one === "id");
    const id = idField === undefined ? undefined : columnAt(table, idField, "key");
    const newId = once(() => unusedKeys(table, id as Column));
    return {
      fields: [column.field],
      isSite: (row) => isText(column, row) && near(row) !== undefined,
      inject(row) {
        const after = near(row) as string;
        const set = {
          ...(id && isScalar(id, row) ? { [id.field]: newId()(row) } : {}),
          [column.field]: { text: after },
        };
        const changes: Change[] = [{ kind: "append-record", row, set }];
        return new ShownLater(changes, () => ({ before: column.text(row), after }), column.field);
      },
    };
  },
});
