// The defects for a column of a built table that has no value to spoil: they bring a bad one of their own.
import { SqlTable } from "../data/backends/sql/table.js";
import type { Table } from "../data/table.js";
import type { Claim } from "../validators/presets/claims.js";
import { fieldsOf } from "./claim.js";
import type { Recipe } from "./recipes.js";

function hasValue(table: Table, field: string): boolean {
  const column = table.column(field);
  for (let row = 1; row <= table.rows; row++) if (column.hasValue(row)) return true;
  return false;
}

/** The least whole number from 1 that is none of these, as this column's type takes it. */
function freshValue(table: SqlTable, field: string, taken: readonly unknown[] = []) {
  const { kind, type } = table.column(field).info;
  const numbers = new Set(taken.map(Number));
  let number = 1;
  while (numbers.has(number)) number++;
  if (["integer", "decimal", "float32", "float64"].includes(kind)) return number;
  return /char|text/i.test(type) && kind === "text" ? String(number) : undefined;
}

function textsOf(table: Table, field: string): string[] {
  const column = table.column(field);
  return Array.from({ length: table.rows }, (_, at) => column.text(at + 1));
}

/** A value that breaks the claim. Undefined where none is sure to. */
async function badValue(
  claim: Claim,
  table: SqlTable,
  field: string,
  open: (table: string) => Promise<Table>,
): Promise<unknown> {
  const fresh = freshValue(table, field);
  switch (claim.kind) {
    case "required":
      return null;
    case "unique":
      return fresh;
    case "reference":
      return freshValue(table, field, textsOf(await open(claim.to.file), claim.to.fields.join()));
    case "enum":
      return freshValue(table, field, claim.values);
    case "forbidden":
      return claim.value;
    case "max-length":
      return typeof fresh === "string" ? "x".repeat(claim.length + 1) : undefined;
    case "min":
    case "max": {
      if (typeof fresh !== "number" || typeof claim.bound !== "number") return undefined;
      return claim.kind === "min" ? Math.ceil(claim.bound) - 1 : Math.floor(claim.bound) + 1;
    }
    default:
      return undefined;
  }
}

/** In the place of the usual corruptor, which would have no site. A filter that no record passes is left to show itself. */
export async function forValueless(
  claim: Claim,
  table: Table,
  open: (table: string) => Promise<Table>,
): Promise<Recipe["corruptor"] | undefined> {
  const [field, ...others] = fieldsOf(claim);
  const isPlain = field !== undefined && others.length === 0 && !claim.where;
  if (!(table instanceof SqlTable) || !isPlain || hasValue(table, field)) return undefined;
  const value = await badValue(claim, table, field, open);
  if (value === undefined) return undefined;
  const isTwice = claim.kind === "unique";
  if (table.rows > 0 && !isTwice) return { use: "set-value", field, value, includeEmpty: true };
  return { use: "sparse-record", values: { [field]: value }, ...(isTwice && { times: 2 }) };
}
