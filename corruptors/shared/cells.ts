import { type Column, type Injector, type NewValue, SettingError, type Table } from "../../src/plugin.js";
import { firstRow } from "./rows.js";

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
  const holdsAnything = table.form !== undefined && table.form.encoding !== "windows-1252";
  const isHeld = (row: number) => isCandidate(row) && obstacle(row) === undefined;
  const first = firstRow(table.rows, isCandidate);
  if (first !== undefined && firstRow(table.rows, isHeld) === undefined) throw cannotHold(table, obstacle(first));
  return {
    fields: [column.field],
    isSite: holdsAnything ? isCandidate : isHeld,
    inject: (row) => ({ changes: [{ kind: "set", row, field: column.field, value: value(row) as NewValue }] }),
  };
}

export function cannotHold(table: Table, reason: string | undefined): SettingError {
  const because = reason?.replace(/\.$/, "");
  return new SettingError(["use"], `${table.name} cannot hold this defect: ${because}. Choose another corruptor.`);
}

/** Digits in the cell's own type: a number that was quoted stays quoted, and a decimal comma stays a comma. */
export function numberFor(table: Table, column: Column, row: number, digits: string): NewValue {
  return table.format !== "csv" && column.type(row) === "text" ? { text: digits } : { number: digits };
}

export function isScalar(column: Column, row: number): boolean {
  return column.hasValue(row) && column.type(row) !== "list" && column.type(row) !== "object";
}

/** The column, or the first item of each list where it holds lists. */
export function itemColumn(table: Table, field: string): Column {
  const column = table.column(field);
  const first = firstRow(table.rows, (row) => column.hasValue(row) && column.text(row) !== "[]");
  return first !== undefined && column.type(first) === "list" ? table.column(`${field}.0`) : column;
}

/** A setting's value, to be written with its type. */
export function written(value: string | number | boolean): NewValue {
  return typeof value === "string" ? { text: value } : { json: value };
}
