// The keys of a labelled fixture.
import * as z from "zod";
import { corpusSchema } from "../config/corpus-schema.js";

/** Text that names something. A number is read as its text. */
export const name = z.union([z.string().trim().min(1), z.number()]).transform(String);
export const share = z.number().min(0).max(1);

const glob = z
  .string()
  .trim()
  .min(1)
  .max(1000)
  .refine((text) => !text.startsWith("!"), 'cannot start with "!". List only what is excluded');

const labelSchema = z.strictObject({
  id: name,
  kind: z.enum(["planted", "decoy"]),
  class: name,
  target: name,
  location: name.optional(),
  alsoAt: z
    .array(z.strictObject({ target: name.optional(), location: name.optional() }))
    .optional()
    .describe("Other places that name the same fault, such as the other half of a duplicate."),
  preconditions: z
    .json()
    .optional()
    .describe("What must hold for the fault to show. Pinned and shown, never tested."),
});

export const fixtureSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1),
  id: name,
  hash: z.string().nullish().describe("Written by `gatespike pin`."),
  corpus: corpusSchema.extend({
    digest: z.string().nullish().describe("Written by `gatespike pin`."),
  }),
  match: z.enum(["location", "target"]).default("location"),
  threshold: share
    .optional()
    .describe("A finding counts from this confidence up. Without it, every finding counts."),
  scope: z
    .strictObject({ revision: name.optional(), exclude: z.array(glob).default([]) })
    .default({ exclude: [] }),
  labels: z.array(labelSchema),
});

export type Fixture = z.output<typeof fixtureSchema>;
export type Label = z.output<typeof labelSchema>;
export type Scope = Fixture["scope"];
