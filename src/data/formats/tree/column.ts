// One dotted path through nested records, as a column of a table.
import type { NewValue } from "../../change.js";
import { perRow } from "../../per-row.js";
import type { Column, ValueType } from "../../table.js";
import { checkRow } from "../faults.js";
import { plainDecimal } from "../numbers.js";
import { type Found, follow } from "./paths.js";
import type { Held, Node, Records } from "./syntax.js";
import {
  fromLiteral,
  isFiniteText,
  isJsonNumber,
  shownValue,
  type Value,
  withItems,
} from "./value.js";

/** The spellings that YAML readers take for a date or a time. */
export const timestamp =
  /^\d{4}-\d\d-\d\d(?:[Tt ]\d\d?:\d\d:\d\d(?:\.\d+)? ?(?:Z|[-+]\d\d?(?::\d\d)?)?)?$/;

export interface Owner {
  readonly name: string;
  readonly rows: number;
  readonly records: Records;
  column(field: string): TreeColumn;
}

export class TreeColumn implements Column {
  #row = -1;
  #found: Found | undefined;
  readonly #search: (row: number) => Found | undefined;

  /** `keys` are the steps of the path in the first record that has it. */
  constructor(
    readonly field: string,
    readonly keys: readonly string[],
    private readonly table: Owner,
    remembers = false,
  ) {
    const search = (row: number): Found | undefined => {
      const { syntax, node } = table.records.at(row);
      return follow(syntax, node, field);
    };
    this.#search = remembers ? perRow(table.rows, search) : search;
  }

  find(row: number): Found | undefined {
    if (row === this.#row) return this.#found;
    checkRow(this.table, row);
    this.#found = this.#search(row);
    this.#row = row;
    return this.#found;
  }

  /** The object that would hold the key, in a record that lacks it. */
  homeIn(row: number): Node | undefined {
    const { syntax, node } = this.table.records.at(row);
    const home =
      this.keys.length === 1 ? node : follow(syntax, node, this.keys.slice(0, -1).join("."))?.node;
    return home?.type === "object" ? home : undefined;
  }

  hasValue(row: number): boolean {
    const node = this.find(row)?.node;
    if (!node || node.type === "null") return false;
    // In JSON, only "" is empty. YAML and TOML have more ways to write it.
    const { file } = this.#record(row).syntax;
    const mayBeEmpty = !file.holds(node.start, '"') || file.holds(node.start, '""');
    return node.type !== "text" || !mayBeEmpty || this.text(row) !== "";
  }

  type(row: number): ValueType {
    return this.find(row)?.node.type ?? "absent";
  }

  value(row: number): Value {
    const found = this.find(row);
    return found ? this.#record(row).syntax.value(found.node) : { type: "null", text: "" };
  }

  text(row: number): string {
    return shownValue(this.value(row));
  }

  number(row: number): string | undefined {
    return this.type(row) === "number" ? plainDecimal(this.text(row)) : undefined;
  }

  resolved(row: number, value: NewValue): Value {
    if ("copyOf" in value)
      return withItems(this.table.column(value.copyOf.field).value(value.copyOf.row), value.items);
    const staysDate = "text" in value && timestamp.test(value.text) && this.type(row) === "date";
    return staysDate ? { type: "date", text: value.text } : fromLiteral(value);
  }

  preview(row: number, value: NewValue): string {
    return shownValue(this.resolved(row, value));
  }

  cannotHold(row: number, value: NewValue): string | undefined {
    const found = this.find(row);
    const resolved = this.resolved(row, value);
    if (resolved.type === "number" && isFiniteText(resolved.text) && !isJsonNumber(resolved.text)) {
      return `"${resolved.text}" is not a number`;
    }
    const node = found?.node ?? this.homeIn(row);
    if (!node) return `record ${row} has no object that could hold "${this.field}"`;
    return this.#record(row).syntax.cannotHold(node, resolved, !found);
  }

  #record(row: number): Held {
    return this.table.records.at(row);
  }
}
