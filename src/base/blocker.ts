// The shape of a validator's complaint.
import * as z from "zod";

export const blockerSchema = z.object({
  code: z.string(),
  message: z.string().optional(),
  file: z.string().optional(),
  row: z.number().optional().describe("Counts records from 1, without the header."),
  field: z.string().optional(),
  severity: z.enum(["error", "warning"]).optional().describe("`error` when absent."),
  confidence: z.number().optional(),
});

/** One complaint from a validator. */
export type Blocker = z.infer<typeof blockerSchema>;
