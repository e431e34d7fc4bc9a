// What a run and its workers write to Redis.
import * as z from "zod";
import { callKinds } from "../../plan/calls.js";
import { fingerprintSchema } from "../../plan/fingerprint.js";
import { entrySchema } from "../../results/answers.js";
import { controlRefusalSchema } from "../../results/schema.js";
import { loadedSchema } from "../../validators/loaded.js";

/** A run announces itself, and workers whose own files give the same digests join its queue. */
export const keys = {
  // A cluster keeps keys with the same text between braces on one node, as a script needs them.
  runs: "gatespike:runs",
  announcement: (run: string): string => `gatespike:run:{${run}}`,
  workers: (run: string): string => `gatespike:run:{${run}}:workers`,
  queue: (run: string): string => `gatespike-{${run}}`,
};

/** How long a sign of life holds. */
export const lifeMs = 15_000;

export const announcementSchema = z.object({
  seed: z.string(),
  gates: z.array(z.string()),
  fingerprint: fingerprintSchema,
});

/** `beat` changes as long as the worker lives. */
export const presenceSchema = z.object({ beat: z.number(), refusal: z.string().optional() });

/** Ids alone: no command and no data. */
export const batchSchema = z.object({
  pair: z.string(),
  calls: z.array(
    z.object({
      kind: z.enum(callKinds),
      gate: z.string(),
      id: z.string(),
    }),
  ),
});

/** A batch ends with the last control, so a worker that is lost leaves no answer that a control has not vouched for. */
export const resultSchema = z.union([
  z.object({ refusal: controlRefusalSchema, loaded: loadedSchema.optional() }),
  z.object({ entries: z.array(entrySchema), loaded: loadedSchema.optional() }),
]);

export type Announcement = z.infer<typeof announcementSchema>;
export type Batch = z.infer<typeof batchSchema>;
export type BatchResult = z.infer<typeof resultSchema>;

/** What another machine wrote, or undefined if it is not what the schema says. */
export function decoded<T>(schema: z.ZodType<T>, text: string | null): T | undefined {
  try {
    return schema.parse(JSON.parse(text ?? ""));
  } catch {
    return undefined;
  }
}
