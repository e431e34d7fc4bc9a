// Reads each field of a table once, so that all corruptors can find their rules in what it holds.
import { GatespikeError } from "../base/errors.js";
import { nestedFields } from "../data/items/fields.js";
import { itemsPart, keyField } from "../data/items/pattern.js";
import { itemTable } from "../data/items/table.js";
import type { FieldProfile, Profile } from "../data/profile.js";
import type { Column, Table } from "../data/table.js";
import { TextSet } from "./text-set.js";

const mostValues = 1000;
/** Up to so many different values, each is looked at once however often it comes. */
const mostKnown = 20_000;
/** More than this, and they are keys that are data. */
const mostFields = 2000;

/** Undefined too where the file leaves open what 1,234 means. */
function numberAt(column: Column, row: number): number | undefined {
  try {
    const number = Number(column.number(row));
    return Number.isFinite(number) ? number : undefined;
  } catch (error) {
    if (error instanceof GatespikeError) return undefined;
    throw error;
  }
}

function placesOf(table: Table, field: string): number {
  const parent = field.slice(0, Math.max(0, field.lastIndexOf(".")));
  if (!table.capabilities.nesting || parent === "" || field.endsWith("*")) return table.rows;
  let column: Column;
  try {
    column = table.column(parent);
  } catch (error) {
    // The dot is a part of the key.
    if (error instanceof GatespikeError) return table.rows;
    throw error;
  }
  let places = 0;
  for (let row = 1; row <= table.rows; row++) if (column.type(row) === "object") places++;
  return places;
}

class ProfiledField implements FieldProfile {
  readonly column: Column;
  readonly places: number;
  readonly values: ReadonlyMap<string, number> | undefined;
  filled = 0;
  range: FieldProfile["range"] = { min: Infinity, max: -Infinity, whole: true };
  /** Dropped when a value comes twice. */
  #keys: TextSet | undefined;
  #known: Map<string, { firstRow: number; times: number }> | undefined = new Map();

  constructor(
    readonly table: Table,
    readonly field: string,
  ) {
    this.column = table.column(field);
    this.#keys = new TextSet();
    for (let row = 1; row <= table.rows; row++) if (this.column.hasValue(row)) this.#add(row);
    if (this.filled === 0) this.range = undefined;
    const few = this.#known && this.#known.size <= mostValues ? [...this.#known] : undefined;
    this.values = few && new Map(few.map(([text, { times }]) => [text, times]));
    this.places = Math.max(this.filled, placesOf(table, field));
  }

  get unique(): boolean {
    return this.#keys !== undefined;
  }

  every(test: (text: string, row: number) => boolean): boolean {
    const { column } = this;
    if (this.#known) {
      for (const [text, { firstRow }] of this.#known) if (!test(text, firstRow)) return false;
      return true;
    }
    for (let row = 1; row <= this.table.rows; row++) {
      if (column.hasValue(row) && !test(column.text(row), row)) return false;
    }
    return true;
  }

  hasKey(text: string): boolean {
    return this.#keys?.has(text) ?? false;
  }

  #add(row: number): void {
    this.filled++;
    if (this.#known || this.#keys) {
      const text = this.column.text(row);
      if (this.#keys && !this.#keys.add(text)) this.#keys = undefined;
      const known = this.#known?.get(text);
      if (known) {
        known.times++;
        // Where cells have types, "7" and 7 have one text.
        if (
          this.range &&
          this.table.capabilities.types === "cell" &&
          this.column.type(row) !== "number"
        )
          this.range = undefined;
        return;
      }
      if (this.#known?.set(text, { firstRow: row, times: 1 }).size === mostKnown)
        this.#known = undefined;
    }
    if (this.range) this.#addNumber(this.range, numberAt(this.column, row));
  }

  #addNumber(range: NonNullable<FieldProfile["range"]>, number: number | undefined): void {
    if (number === undefined) {
      this.range = undefined;
      return;
    }
    range.min = Math.min(range.min, number);
    range.max = Math.max(range.max, number);
    range.whole &&= Number.isInteger(number);
  }
}

function fieldsOf(table: Table): FieldProfile[] {
  const own = [...(table.keyed ? [keyField] : []), ...table.fields().slice(0, mostFields)];
  const nested = new Set(nestedFields(table));
  return [...new Set([...own, ...nested])].flatMap((field) => {
    try {
      return new ProfiledField(
        nested.has(field) ? itemTable(table, itemsPart(field)) : table,
        field,
      );
    } catch (error) {
      // A field that cannot be named, such as one of two columns with one name, has no rules.
      if (error instanceof GatespikeError) return [];
      throw error;
    }
  });
}

export function profilesOf(tables: readonly Table[]): Profile[] {
  const profiles: Profile[] = [];
  for (const table of tables) profiles.push({ table, fields: fieldsOf(table), tables: profiles });
  return profiles;
}
