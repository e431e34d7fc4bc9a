import * as z from "zod";

export const validationClassSchema = z.enum(["public-documented", "synthetic", "held-out"]);

const character = z.string().regex(/^[\t -!#-/:-@[-`{-~]$/, 'must be one punctuation mark, a space or "\\t"');

/** What settles how a file is read, where its bytes leave that open. */
const reading = z.strictObject({
  format: z
    .enum(["csv", "tsv", "jsonl", "json", "yaml", "parquet", "markdown"])
    .optional()
    .describe("The format, where the file's extension does not give it."),
  encoding: z.enum(["utf-8", "utf-16le", "utf-16be", "windows-1252"]).optional(),
  records: z.string().optional().describe('The dotted path of the records in a JSON or YAML file; "." is the top.'),
  delimiter: character.optional().describe("The character between the cells of a CSV file."),
  quote: z.enum(['"', "'", "none"]).optional().describe("The character around a quoted CSV cell."),
  decimal: z.enum([".", ","]).optional().describe("The decimal mark of a CSV file."),
  headerRow: z.int().min(0).optional().describe("The line of a CSV file's header, from 1; 0 if it has none."),
  footerRows: z.int().min(0).optional().describe("How many rows at the end of a CSV file are not records."),
  ragged: z.boolean().optional().describe("Accept CSV rows with more or fewer cells than the header."),
  dateOrder: z.enum(["day-first", "month-first"]).optional().describe("How to read 03/04/2020."),
});

export const corpusSchema = reading.extend({
  path: z.string().min(1).describe("A file or folder of accepted data."),
  sourceUrl: z.string().optional(),
  class: validationClassSchema.optional(),
  files: z.record(z.string(), reading).optional().describe("Reading settings for single files."),
});

export type Reading = z.output<typeof reading>;
export type CorpusConfig = z.output<typeof corpusSchema>;
