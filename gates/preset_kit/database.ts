// Finds the database that a tool is to check.
import * as z from "zod";
import { type PresetContext, SettingError } from "../../src/plugin.js";

export type Database = PresetContext["corpora"][number]["databases"][number];

export const databaseOption = z
  .string()
  .min(1)
  .optional()
  .describe("The database file to check, where the corpus holds several.");

/** Undefined if no gate of this validator names a table. */
export function databaseOf(file: string | undefined, context: PresetContext): Database | undefined {
  const found = context.corpora.map(({ databases }) => {
    const named = databases.filter((one) => file === undefined || one.file === file);
    if (named.length === 1 || (databases.length === 0 && file === undefined)) return named[0];
    const choice = databases.flatMap((one) => one.file ?? []).join(", ");
    const remedy = choice ? `Name one of: ${choice}.` : "Remove it.";
    const fault = file === undefined ? "is missing." : `no gate names a table in "${file}".`;
    throw new SettingError(["database"], `${fault} ${remedy}`);
  });
  const [first] = found;
  const isAlike = (one: Database | undefined, at: number): boolean =>
    one?.engine === first?.engine && (context.corpora[at]?.isFile || one?.file === first?.file);
  if (found.every(isAlike)) return first;
  const remedy = "Give each its own validator.";
  throw new SettingError(["preset"], `its corpora are not databases of one kind. ${remedy}`);
}
