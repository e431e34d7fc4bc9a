// Measures a check that a reference leads to a record.

import * as z from "zod";
import { defineCorruptor, itemsOf, SettingError } from "../../src/plugin.js";
import { isScalar, itemColumn, rewriting } from "../shared/cells.js";
import { csv, orders, withFile } from "../shared/examples.js";
import { freshValues } from "../shared/fresh-value.js";
import { keyOf } from "../shared/key.js";
import { blame, columnAt, names, otherTable } from "../shared/options.js";
import { eachField } from "../shared/rules/fields.js";
import { referenceOf } from "../shared/rules/keys.js";
import { TakenValues } from "../shared/taken-values.js";

export default defineCorruptor({
  name: "dangling-reference",
  summary: "Writes a key of the same form that the other table lacks.",
  options: z.strictObject({
    field: names.describe("The field that refers. Of a list, the last is changed."),
    references: z.strictObject({
      file: z.string().min(1).optional().describe("The other table. The default is this one."),
      sheet: z
        .union([z.string().min(1), z.int().min(1)])
        .optional()
        .describe("Its sheet, in a workbook."),
      table: z.string().min(1).optional().describe("The other table, in a database."),
      field: names.describe("Its key."),
    }),
  }),
  example: withFile(
    orders({ field: "customer", references: { file: "customers.csv", field: "id" } }),
    csv(["id,name", "C07,Ada", "C08,Bo"], {}, "customers.csv"),
  ),
  survey: eachField((field, profile) => {
    const reference = referenceOf(field, profile);
    if (!reference) return undefined;
    const references = { file: reference.to.table.name, field: reference.key.field };
    const says = `is among the values of ${references.field} in ${references.file},`;
    return { says, weight: reference.named ? 0.93 : 0.75, options: { references } };
  }),
  async prepare({ table, file, corpus }, { field, references }) {
    if (field.length !== references.field.length) {
      throw new SettingError(["references", "field"], "must list as many fields as `field` does.");
    }
    const other = otherTable(references) ?? file;
    const { sheet } = references;
    const records =
      other === file && sheet === undefined
        ? table
        : await corpus
            .table(other, sheet === undefined ? {} : { sheet })
            .catch(blame(["references", references.table ? "table" : "file"]));
    const parent = itemsOf(records, ...references.field);
    const parentKeys = references.field.map((one) => columnAt(parent, one, "references", "field"));
    const known = { table: parent, column: parentKeys.at(-1) as (typeof parentKeys)[number] };
    const key = keyOf(table, field);
    const column = itemColumn(table, field.at(-1) as string);
    return rewriting(table, column, {
      isSite: (row) => key.isWhole(row) && isScalar(column, row),
      value: freshValues(table, column, new TakenValues(parent.rows, known.column), known),
    });
  },
});
