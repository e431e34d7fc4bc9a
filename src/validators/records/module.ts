// The module that the Node host loads for a preset with a `recordSchema`.
import { importUserModule } from "../../base/import.js";
import { presetHelpers } from "../presets/helpers.js";
import type { RecordSchema } from "../presets/preset.js";
import { checkRecords, type RecordCheck, type RecordOptions } from "./check.js";

export interface RecordSettings extends RecordOptions {
  /** The absolute path of the preset's module. */
  recordSchema: string;
  options: unknown;
}

export async function load({
  recordSchema,
  options,
  ...reading
}: RecordSettings): Promise<RecordCheck> {
  const makeSchema = (await importUserModule(recordSchema)).default;
  if (typeof makeSchema !== "function")
    throw new Error(`${recordSchema} has no default export that is a function.`);
  const schema: RecordSchema = await makeSchema(options, presetHelpers);
  return { ...reading, isList: schema.isList, issues: (value) => schema.issues(value) };
}

export default checkRecords;
