import * as z from "zod";
import { defineCorruptor, SettingError } from "../../src/plugin.js";
import { isScalar, itemColumn, rewriting } from "../shared/cells.js";
import { csv, orders, withFile } from "../shared/examples.js";
import { freshValues } from "../shared/fresh-value.js";
import { keyOf } from "../shared/key.js";
import { blame, columnAt, names } from "../shared/options.js";
import { ValueSet } from "../shared/value-set.js";

export const danglingReference = defineCorruptor({
  name: "dangling-reference",
  summary: "Writes a key of the same form that the other table lacks.",
  options: z.strictObject({
    field: names.describe("The field that refers. Of a list, the last is changed."),
    references: z.strictObject({
      file: z.string().min(1).optional().describe("The other table. The default is this one."),
      field: names.describe("Its key."),
    }),
  }),
  example: withFile(
    orders({ field: "customer", references: { file: "customers.csv", field: "id" } }),
    csv(["id,name", "C07,Ada", "C08,Bo"], {}, "customers.csv"),
  ),
  async prepare({ table, file, corpus }, { field, references }) {
    if (field.length !== references.field.length) {
      throw new SettingError(["references", "field"], "must list as many fields as `field` does.");
    }
    const other = references.file ?? file;
    const parent = other === file ? table : await corpus.table(other).catch(blame(["references", "file"]));
    const parentKeys = references.field.map((one) => columnAt(parent, one, "references", "field"));
    const known = { table: parent, column: parentKeys.at(-1) as (typeof parentKeys)[number] };
    const key = keyOf(table, field);
    const column = itemColumn(table, field.at(-1) as string);
    return rewriting(table, column, {
      isSite: (row) => key.isWhole(row) && isScalar(column, row),
      value: freshValues(table, column, ValueSet.of(parent.rows, known.column), known),
    });
  },
});
