// The settings of a corpus, and of how its files are read.
import * as z from "zod";
import { formatNames } from "./formats.js";

export const validationClassSchema = z.enum(["public-documented", "synthetic", "held-out"]);

const character = z
  .string()
  .regex(/^[\t -!#-/:-@[-`{-~]$/, 'must be one punctuation mark, a space or "\\t"');

export const sheetSchema = z
  .union([z.string().min(1), z.int().min(1)])
  .describe("The sheet of a workbook: its name, or its place from 1.");

/** What settles how a file is read, where its bytes leave that open. */
export const readingSchema = z.strictObject({
  format: z
    .enum(formatNames)
    .optional()
    .describe("The format, where the file's extension does not give it."),
  encoding: z.enum(["utf-8", "utf-16le", "utf-16be", "windows-1252"]).optional(),
  records: z
    .string()
    .optional()
    .describe('The dotted path of the records in a JSON, YAML or TOML file; "." is the top.'),
  delimiter: character.optional().describe("The character between the cells of a CSV file."),
  quote: z.enum(['"', "'", "none"]).optional().describe("The character around a quoted CSV cell."),
  escape: character
    .optional()
    .describe("The character before a quote inside a CSV cell, where quotes are not doubled."),
  comment: z
    .string()
    .regex(/^[!-~][ -~]*$/, 'must be ASCII, such as "#"')
    .optional()
    .describe("What a comment line of a CSV file starts with."),
  commentRows: z
    .array(z.int().min(1))
    .optional()
    .describe("The numbers of further rows that are comments, from the file's first."),
  skipInitialSpace: z
    .boolean()
    .optional()
    .describe("Spaces after a delimiter are no part of the cell."),
  columns: z
    .array(z.string())
    .optional()
    .describe("The names of the columns, in place of the header's."),
  sheet: sheetSchema.optional(),
  decimal: z.enum([".", ","]).optional().describe("The decimal mark of a CSV file."),
  headerRow: z
    .int()
    .min(0)
    .optional()
    .describe("The line or row of the header, from 1; 0 if it has none."),
  footerRows: z
    .int()
    .min(0)
    .optional()
    .describe("How many rows at the end of a CSV file or a sheet are not records."),
  ragged: z
    .boolean()
    .optional()
    .describe("Accept CSV rows with more or fewer cells than the header."),
  dateOrder: z.enum(["day-first", "month-first"]).optional().describe("How to read 03/04/2020."),
});

const excluded = z
  .string()
  .max(1000)
  .regex(/[^./]/, "must name a file or folder inside the corpus")
  .regex(/^(?!!)/, 'cannot start with "!". List only what is left out')
  .regex(/^(?!\.\.\/)/, "must not leave the corpus. Globs start from its root");

const address = z.string().min(1);
const names = z.array(z.string().min(1)).min(1).optional();

const postgres = z.strictObject({
  source: address.describe(
    "The URL of the accepted data, or $NAME for a variable. It is only read.",
  ),
  scratch: address.describe("The URL of a server on which copies may be made, or $NAME."),
  schemas: names.describe("Every table of these schemas is copied."),
  tables: names.describe("These tables are copied. With neither list, all are."),
});

/** The name in `$NAME` or `${NAME}`. */
export function variableIn(written: string): string | undefined {
  const [, bare, braced] = /^\$(?:(\w+)|\{(\w+)\})$/.exec(written) ?? [];
  return bare ?? braced;
}

const corpusKeys = readingSchema.extend({
  path: z.string().default("").describe("A file or folder of accepted data, or a database file."),
  postgres: postgres.optional().describe("In the place of `path`: tables on a Postgres server."),
  exclude: z
    .array(excluded)
    .optional()
    .describe("Globs, from the corpus's root, of what is neither copied nor digested."),
  sourceUrl: z.string().optional(),
  class: validationClassSchema.optional(),
  files: z
    .record(z.string(), readingSchema)
    .optional()
    .describe("Reading settings for single files."),
});

const besidePostgres = ["postgres", "sourceUrl", "class"];

export const corpusSchema = corpusKeys.check(({ value, issues }) => {
  const refuse = (key: string, message: string) =>
    issues.push({ code: "custom", input: value, path: [key], message });
  if (!value.postgres && value.path === "")
    refuse("path", "is missing. Name a file or folder of accepted data, or set `postgres`.");
  const [stray] =
    Object.entries(value.postgres ? value : {}).find(
      ([key, given]) => given !== undefined && given !== "" && !besidePostgres.includes(key),
    ) ?? [];
  if (stray) refuse(stray, "is for files, and this corpus is on Postgres. Remove it.");
});

export type PostgresConfig = z.output<typeof postgres>;
export type Reading = z.output<typeof readingSchema>;
export type CorpusConfig = z.output<typeof corpusSchema>;
