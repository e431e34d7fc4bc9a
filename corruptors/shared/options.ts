// The options that many corruptors take, and errors that name the one at fault.
import * as z from "zod";
import { type Column, SettingError, type Table } from "../../src/plugin.js";

// YAML reads a column named 2024 as a number.
export const name = z
  .union([z.string().min(1), z.number().transform(String)])
  .meta({ title: "name" });
export const names = z.union([name.transform((one) => [one]), z.array(name).min(1)]);
export const scalar = z.union([z.string(), z.number(), z.boolean()]);

export const field = name.describe("A column, or a dotted path in a record.");
export const fieldOnly = z.strictObject({ field });

/** Throws an error on. If it is about a wrong setting, it then names the option at `path`. */
export const blame =
  (path: PropertyKey[]) =>
  (error: unknown): never => {
    throw error instanceof SettingError
      ? new SettingError(path, error.message, { cause: error })
      : error;
  };

export function columnAt(table: Table, field: string, ...path: PropertyKey[]): Column {
  try {
    return table.column(field);
  } catch (error) {
    return blame(path)(error);
  }
}

export function columnIfAny(table: Table, field: string, row?: number): Column | undefined {
  try {
    return table.column(field, row);
  } catch (error) {
    if (error instanceof SettingError) return undefined;
    throw error;
  }
}

/** The name under which the corpus has another table: its file, its name in the gate's database, or both. */
export function otherTable({ file, table }: { file?: string; table?: string }): string | undefined {
  return file !== undefined && table !== undefined ? `${file}/${table}` : (file ?? table);
}
