// Finds the field that holds free text.

import { type Column, SettingError, type Table } from "../../src/plugin.js";
import { isText } from "./cells.js";
import { columnIfAny } from "./options.js";
import { firstRow } from "./rows.js";
import { nameOf } from "./shown.js";

/** The named field; or else the first that holds sentences, and not the same one throughout, as a system prompt does. */
export function proseColumn(table: Table, field: string | undefined): Column {
  if (field !== undefined) return table.column(field);
  const sample = Math.min(table.rows, 200);
  const turns = (list: string) =>
    [0, 1].flatMap((turn) => [`${list}.${turn}.content`, `${list}.${turn}.value`]);
  for (const candidate of table.fields()) {
    const own = table.column(candidate);
    const isList = firstRow(sample, (row) => own.type(row) === "list") !== undefined;
    for (const column of isList
      ? turns(candidate).map((path) => columnIfAny(table, path))
      : [own]) {
      if (!column) continue;
      const sentences = new Set<string>();
      for (let row = 1; row <= sample; row++) {
        if (isText(column, row) && /\S\s+\S+\s+\S/.test(column.text(row)))
          sentences.add(column.text(row));
      }
      if (sentences.size * 2 > sample) return column;
    }
  }
  throw new SettingError(
    ["field"],
    `is needed: no field of ${nameOf(table)} stands out as free text. Name one.`,
  );
}
