// The injector that gives a record another valid value.
import type { Column, Injector, Table, Target } from "../../src/plugin.js";
import { rewriting, written } from "./cells.js";
import { donorsOf } from "./donors.js";
import { isTypedText } from "./numbers.js";
import { folded, plainText } from "./value-set.js";

/** Gives a record another of the column's values, or of `listed`. "Yes" for "yes" would not be another. */
export function otherValue(
  table: Table,
  column: Column,
  listed?: readonly (string | number | boolean)[],
  where?: Target["where"],
): Injector {
  const { field } = column;
  const keyOf = (row: number) => folded(plainText(column, row));
  if (listed) {
    const keys = listed.map((one) => folded(String(one)));
    return rewriting(table, column, {
      value(row) {
        const own = column.hasValue(row) ? keys.indexOf(keyOf(row)) : -1;
        const others = listed.filter((_, at) => keys[at] !== keys[own]);
        const other = own < 0 ? undefined : others[row % others.length];
        if (other === undefined) return undefined;
        return isTypedText(table, column, row) ? { text: String(other) } : written(other);
      },
    });
  }
  const donors = donorsOf(table.rows, (row) => column.hasValue(row), keyOf, where);
  return {
    fields: [field],
    isSite: donors.existFor,
    inject: (row, draw) => ({
      changes: [
        { kind: "set", row, field, value: { copyOf: { row: donors.draw(row, draw), field } } },
      ],
    }),
  };
}
