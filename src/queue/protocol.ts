import * as z from "zod";
import { entrySchema } from "../results/answers.js";
import { controlRefusalSchema } from "../results/schema.js";
import { subjectSchema } from "../run/subject.js";

/** A run announces itself, and workers whose own files give the same digests join its queue. */
export const keys = {
  runs: "gatespike:runs",
  announcement: (run: string): string => `gatespike:run:${run}`,
  workers: (run: string): string => `gatespike:run:${run}:workers`,
  queue: (run: string): string => `gatespike-${run}`,
};

/** How long a sign of life holds. */
export const lifeMs = 15_000;

export const announcementSchema = z.object({ seed: z.string(), gates: z.array(z.string()), subject: subjectSchema });

/** `beat` changes as long as the worker lives. */
export const presenceSchema = z.object({ beat: z.number(), refusal: z.string().optional() });

/** Ids alone: no command and no data. */
export const batchSchema = z.object({
  pair: z.string(),
  jobs: z.array(
    z.object({ kind: z.enum(["replay", "again", "dose", "decoy", "unread"]), gate: z.string(), id: z.string() }),
  ),
});

/** A batch ends with the last control, so a worker that is lost leaves no answer that a control has not vouched for. */
export const resultSchema = z.union([
  z.object({ refusal: controlRefusalSchema }),
  z.object({ entries: z.array(entrySchema) }),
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
