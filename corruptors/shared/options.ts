import * as z from "zod";
import { type Column, SettingError, type Table } from "../../src/plugin.js";

// YAML reads a column named 2024 as a number.
export const name = z.union([z.string().min(1), z.number().transform(String)]).meta({ title: "name" });
export const names = z.union([name.transform((one) => [one]), z.array(name).min(1)]);
export const scalar = z.union([z.string(), z.number(), z.boolean()]);

export const field = name.describe("A column, or a dotted path in a record.");
export const fieldOnly = z.strictObject({ field });

/** Runs `work`, and blames a wrong setting that it meets on the option at `path`. */
function forOption<T>(path: PropertyKey[], work: () => T): T {
  try {
    return work();
  } catch (error) {
    return blame(path)(error);
  }
}

export const blame =
  (path: PropertyKey[]) =>
  (error: unknown): never => {
    throw error instanceof SettingError ? new SettingError(path, error.message) : error;
  };

export function columnAt(table: Table, field: string, ...path: PropertyKey[]): Column {
  return forOption(path, () => table.column(field));
}
