import * as z from "zod";

export const validatorSchema = z.looseObject({
  timeout: z.number().positive().optional().describe("Seconds."),
  inputs: z.array(z.string()).optional().describe("Globs for the files that the validator imports or reads."),
});

export type ValidatorConfig = z.output<typeof validatorSchema>;
