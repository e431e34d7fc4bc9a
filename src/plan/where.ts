// Narrows a table to the records, or the items, that `where` names.
import { SettingError } from "../base/errors.js";
import type { CorruptorConfig } from "../config/schema.js";
import type { Target } from "../data/corruptor.js";
import { containersOf, hasStar } from "../data/items/pattern.js";
import { ItemTable, itemsOf } from "../data/items/table.js";
import type { Column, Table } from "../data/table.js";

type Where = NonNullable<CorruptorConfig["where"]>;
type Scalar = string | number | boolean | null;
type Condition = (row: number) => boolean;

function holds(column: Column, row: number, value: Scalar): boolean {
  if (value === null || value === "") return !column.hasValue(row);
  if (typeof value === "number") return Number(column.number(row) ?? Number.NaN) === value;
  // YAML reads `true` as a boolean, where a spreadsheet wrote TRUE.
  if (typeof value === "boolean") return column.text(row).toLowerCase() === String(value);
  return column.text(row) === value;
}

/** Whether any of `items` passes, of those that lie in the same record as a row, and in the same outer items. */
function anyItem(table: Table, items: ItemTable, passes: Condition): Condition {
  const own = table instanceof ItemTable ? containersOf(table.pattern) : [];
  const shared = containersOf(items.pattern).filter((one) => own.includes(one)).length;
  const homeOf = (rows: Table, row: number): string =>
    JSON.stringify(
      rows instanceof ItemTable
        ? [rows.recordOf(row), ...rows.stepsOf(row).slice(0, shared)]
        : [row],
    );
  const homes = new Set<string>();
  for (let item = 1; item <= items.rows; item++) if (passes(item)) homes.add(homeOf(items, item));
  return (row) => homes.has(homeOf(table, row));
}

function conditionOn(table: Table, field: string, values: readonly Scalar[]): Condition {
  const isOwn = !hasStar(field) || (table instanceof ItemTable && table.reaches(field));
  const rows = isOwn ? table : itemsOf(table, field);
  const other = rows !== table && rows instanceof ItemTable ? rows : undefined;
  const column = (other ?? table).column(field);
  const passes: Condition = (row) => values.some((value) => holds(column, row, value));
  return other ? anyItem(table, other, passes) : passes;
}

/** Whether a row has, in every field that `where` names, one of the values given. */
export function narrowing(table: Table, where: Where): Condition {
  const conditions = Object.entries(where).map(([field, values]) => {
    try {
      return conditionOn(table, field, [values].flat());
    } catch (error) {
      throw error instanceof SettingError
        ? new SettingError(["where", field], error.message, { cause: error })
        : error;
    }
  });
  return (row) => conditions.every((condition) => condition(row));
}

/** The target, with the gate's `where` for its corruptor to ask. */
export function withWhere(target: Target, where: Where | undefined): Target {
  if (!where) return target;
  // Both are late: a file may have no table, and `where` may be about the table that the sites come from.
  let isWanted: ((row: number) => boolean) | undefined;
  return {
    file: target.file,
    corpus: target.corpus,
    get table(): Table {
      return target.table;
    },
    where: {
      fields: Object.keys(where),
      includes(row) {
        isWanted ??= narrowing(target.table, where);
        return isWanted(row);
      },
    },
  };
}
