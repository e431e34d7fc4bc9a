// What the corruptors that rewrite one cell have in common.

import {
  type Column,
  type Injector,
  type Json,
  type NewValue,
  SettingError,
  type Table,
} from "../../src/plugin.js";
import { type Decimal, parseDecimal, spellDecimal } from "./decimal.js";
import { withQuotedNumbers } from "./numbers.js";
import { isDelimited, quoteOf } from "./raw.js";
import { byText, firstRow } from "./rows.js";
import { nameOf } from "./shown.js";

interface Rewrite {
  /** A cheaper test than `value`. Where it holds, `value` must give one. */
  isSite?(row: number): boolean;
  /** The cell's new value, or undefined where no defect can be made. */
  value(row: number): NewValue | undefined;
}

/** The injector that changes one cell. It refuses a file that can hold the defect in no record. */
export function rewriting(table: Table, column: Column, { isSite, value }: Rewrite): Injector {
  const isCandidate = isSite ?? ((row: number) => value(row) !== undefined);
  const obstacle = (row: number) => column.cannotHold(row, value(row) as NewValue);
  const holdsAnything =
    isDelimited(table) && table.form?.encoding !== "windows-1252" && quoteOf(table) !== "";
  const isHeld = (row: number): boolean => {
    const fresh = isSite?.(row) === false ? undefined : value(row);
    return fresh !== undefined && column.cannotHold(row, fresh) === undefined;
  };
  const first = firstRow(table.rows, isCandidate);
  if (first !== undefined && firstRow(table.rows, isHeld) === undefined)
    throw cannotHold(table, obstacle(first));
  return {
    fields: [column.field],
    isSite: holdsAnything ? isCandidate : isHeld,
    inject: (row) => ({
      changes: [{ kind: "set", row, field: column.field, value: value(row) as NewValue }],
    }),
  };
}

/** The injector that edits text. `edit` gives undefined where it can make no defect. */
export function rewritingText(
  table: Table,
  column: Column,
  edit: (text: string) => string | undefined,
): Injector {
  requireText(table, column);
  const edited = byText(column, (row) => {
    const before = column.text(row);
    const text = edit(before);
    return text === undefined || text === before ? undefined : { text };
  });
  return rewriting(table, column, {
    value: (row) => (isText(column, row) ? edited(row) : undefined),
  });
}

export function isText(column: Column, row: number): boolean {
  return column.hasValue(row) && column.type(row) === "text";
}

/** Text in place of a number would be a second defect, and a check of types would take the credit. */
export function requireText(table: Table, column: Column): void {
  const first = firstRow(table.rows, (row) => column.hasValue(row));
  if (first === undefined || firstRow(table.rows, (row) => isText(column, row))) return;
  const holds = `"${column.field}" in ${nameOf(table)} holds ${column.type(first)}s`;
  throw new SettingError(
    ["field"],
    `${holds}, and this corruptor edits text. Choose another field or corruptor.`,
  );
}

export function cannotHold(
  table: Table,
  reason: string | undefined,
  remedy = "Choose another corruptor",
): SettingError {
  const because = reason?.replace(/\.$/, "");
  return new SettingError(
    ["use"],
    `${nameOf(table)} cannot hold this defect: ${because}. ${remedy}.`,
  );
}

export function isScalar(column: Column, row: number): boolean {
  return column.hasValue(row) && column.type(row) !== "list" && column.type(row) !== "object";
}

/** The column, or the first item of each list where it holds lists. */
export function itemColumn(table: Table, field: string): Column {
  const column = table.column(field);
  const first = firstRow(table.rows, (row) => column.hasValue(row) && column.text(row) !== "[]");
  const holdsLists = first !== undefined && column.type(first) === "list";
  return withQuotedNumbers(table, holdsLists ? table.column(`${field}.0`) : column);
}

/** A setting's value, to be written with its type. */
export function written(value: Json): NewValue {
  if (typeof value === "number")
    return { number: spellDecimal(parseDecimal(String(value)) as Decimal) };
  return typeof value === "string" ? { text: value } : { json: value };
}

/** The value of a cell, to be written into another as it is. */
export function copyOf({ field }: Column, row: number): NewValue {
  return { copyOf: { row, field } };
}
