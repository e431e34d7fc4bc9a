// The options that say which data files a preset reads, and how.
import * as z from "zod";

const name = z.string().min(1);

export const fileOption = z
  .union([name, z.array(name).min(1)])
  .optional()
  .describe("The data files or globs, from the corpus's root. The default is every data file.");

/** The options of a preset that holds each record to a schema. */
export const recordOptions = {
  file: fileOption,
  records: name.optional().describe("The dotted path of the records in a JSON or YAML file."),
  empty: z.enum(["absent", "null", "text"]).optional().describe("What an empty CSV cell is."),
};
