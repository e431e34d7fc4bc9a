// survey.json: counts and examples, with every sentence and figure that a view shows. It holds no verdict.
import * as z from "zod";
import { blockerSchema } from "../base/blocker.js";
import { valuesShape } from "../plan/shown-types.js";

const settings = z.record(z.string(), z.unknown());
const count = z.int().min(0);

export const cellResults = [
  "caught",
  "partly",
  "through",
  "unenforced",
  "masked",
  "crashed",
  "not-tried",
] as const;

const complaintSchema = blockerSchema.extend({
  validator: z.string(),
  sameRow: z.literal(true).optional().describe("It names a row that the defect touched."),
});

const exampleSchema = z.object({
  defect: z.string().describe("The id that `show` and `replay` take."),
  site: z.int().describe("With the survey's seed and the cell's `corruptor`, it makes the defect."),
  file: z.string(),
  row: z.int().optional(),
  record: z.string().optional().describe("The record's key or id."),
  field: z.string().optional(),
  ...valuesShape,
  outcome: z.enum(["hit", "miss", "error"]),
  reason: z
    .enum(["silent", "unenforced", "off-target", "crash", "timeout", "unreadable-output"])
    .optional()
    .describe("`off-target`: it was rejected, but only as harmless edits are."),
  blockers: z.array(complaintSchema).describe("The first few that are credited to the defect."),
  moreBlockers: count.optional(),
  detail: z.string().optional().describe("What the validator said as it failed."),
});

const cellSchema = z.object({
  id: z.string(),
  corpus: z.string(),
  file: z.string().describe("The table's `file`."),
  field: z.string().optional().describe("Absent for a rule of the whole table."),
  defect: z.string().describe("The corruptor's name."),
  rule: z.string(),
  strength: z.number().describe("From 0 to 1. Cells are sorted by it, the strongest first."),
  corruptor: settings.describe("As a gate would have it, without `expect`."),
  nearMissOf: z.string().optional().describe("The id of the caught cell that it lies beside."),
  result: z.enum(cellResults).describe("`not-tried` too when the budget left it too few defects."),
  sites: count.optional(),
  tried: count,
  caught: count,
  by: z.array(z.string()).describe("The codes of the complaints, the commonest first."),
  where: z.string().optional().describe("For `partly`: what sets the misses apart."),
  incidental: z.literal(true).optional().describe("What stopped it is the check of another rule."),
  doses: z.array(z.object({ count, caught: z.boolean() })).describe("Many defects at once."),
  examples: z.array(exampleSchema).describe("Every defect that was tried, in the table's order."),
});

const tableSchema = z.object({
  corpus: z.string(),
  file: z.string().describe("A file or a glob, from the corpus's root."),
  records: count,
  fields: z.array(z.string()).describe("The rows of its grid."),
  defects: z.array(z.string()).describe("The columns of its grid."),
  unread: z.literal(true).optional().describe("The check is silent when it is garbled or gone."),
});

const noteSchema = z.object({
  text: z.string().describe("A whole sentence, with its evidence."),
  corpus: z.string(),
  file: z.string(),
  cells: z.array(z.string()),
  example: z.string().optional().describe("The id of a defect that shows it."),
});

const faultSchema = noteSchema.extend({
  kind: z.enum(["partly", "unenforced", "dose-accepted", "near-miss"]),
});

export const surveySchema = z.object({
  format: z.literal(1),
  kind: z.literal("survey"),
  seed: z.string(),
  calls: count,
  complete: z.boolean().describe("False when the budget ended first."),
  directory: z.string().describe("Where paths start, from the working directory of the survey."),
  config: z
    .string()
    .optional()
    .describe("The configuration's name in `directory`, if its validators were surveyed."),
  commandConfig: z
    .string()
    .optional()
    .describe("The configuration's name in `directory`, if one was given beside a command."),
  corpora: z.array(z.object({ id: z.string(), settings: settings.optional() })),
  validators: z.array(
    z.object({
      id: z.string(),
      corpus: z.string(),
      title: z.string().describe("The command, or the validator's name."),
      settings: settings.optional().describe("As a configuration has them. Absent with `config`."),
      attributed: z.boolean(),
      listedChecks: count.describe("How many checks the tool lists."),
    }),
  ),
  tables: z.array(tableSchema),
  counts: z.record(z.enum(cellResults), count.default(0)).describe("Cells by result."),
  faults: z.array(faultSchema).describe("Likely faults in a check, the likeliest first."),
  unguarded: z.array(noteSchema).describe("Rules that nothing guards, the strongest first."),
  uncredited: z
    .array(noteSchema.extend({ codes: z.array(z.string()), complaints: z.array(complaintSchema) }))
    .describe("Complaints that harmless edits draw too."),
  neverFired: z.array(z.string()),
  firedTogether: z.array(z.array(z.string())).describe("Checks of which none ever fired alone."),
  skipped: z
    .array(z.object({ file: z.string(), rule: z.string().optional(), reason: z.string() }))
    .describe("Files that could not be read, and cells that did not fit."),
  cells: z.array(cellSchema),
});

export type Survey = z.infer<typeof surveySchema>;
export type SurveyTable = z.infer<typeof tableSchema>;
export type SurveyCell = z.infer<typeof cellSchema>;
export type CellResult = (typeof cellResults)[number];
export type Example = z.infer<typeof exampleSchema>;
export type Complaint = z.infer<typeof complaintSchema>;
export type SurveyNote = z.infer<typeof noteSchema>;
export type Fault = z.infer<typeof faultSchema>;
