import * as z from "zod";

export const validationClassSchema = z.enum(["public-documented", "synthetic", "held-out"]);

/** What settles how a file is read, where its bytes leave that open. */
const reading = z.strictObject({
  records: z.string().optional().describe("The dotted path of the records in a JSON or YAML file."),
});

export const corpusSchema = reading.extend({
  path: z.string().min(1).describe("A file or folder of accepted data."),
  sourceUrl: z.string().optional(),
  class: validationClassSchema.optional(),
  files: z.record(z.string(), reading).optional().describe("Reading settings for single files."),
});

export type Reading = z.output<typeof reading>;
export type CorpusConfig = z.output<typeof corpusSchema>;
