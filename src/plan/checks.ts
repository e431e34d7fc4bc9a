// The checks that each preset's tool lists, with the gates that measure them, as plan.json stores them.
import * as z from "zod";
import { findingCodeSchema } from "../config/finding-codes.js";
import type { Expect } from "../config/schema.js";
import type { LeftOut } from "../validators/presets/claims.js";

const listedCheckSchema = z.object({
  name: z.string(),
  gates: z.array(z.string()),
  /** Why it has no gate. Beside a gate: why a part of it has none. */
  reason: z.string().optional(),
  /** The reason is the user's, from `skip`. */
  skipped: z.literal(true).optional(),
  checksNothing: z.literal(true).optional(),
  /** Of all that it rests on, if its preset says. */
  digest: z.string().optional(),
});

export const listedValidatorSchema = z.object({
  id: z.string(),
  checks: z.array(listedCheckSchema).optional(),
  /** Why there are no `checks`. */
  unlisted: z.string().optional(),
  /** The entries of `skip` that name no check. */
  staleSkips: z.array(z.object({ check: z.string(), nearest: z.string().optional() })).optional(),
  /** The message of the finding `other-engine`. */
  otherEngine: z.string().optional(),
  blockOn: z.array(findingCodeSchema).optional(),
});

/** A blocker that a listed check gives. No plan stores it. */
export interface CheckBlocker {
  validator: string;
  check: string;
  expect: Expect;
  /** The corpus that its check is on. */
  corpus: string;
  lead?: LeftOut["lead"];
}

export type ListedCheck = z.infer<typeof listedCheckSchema>;
export type ListedValidator = z.infer<typeof listedValidatorSchema>;
