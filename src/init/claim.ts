// A validator that was found in a folder, with its claims.

import type { ClaimSet, Rule } from "../validators/presets/claims.js";
import type { RealCommand } from "./command/find.js";

export type Settings = Record<string, unknown>;

export interface FoundValidator
  extends Required<Omit<ClaimSet, "options" | "corpusAt" | "onceBuilt">> {
  onceBuilt?: ClaimSet["onceBuilt"];
  /** Its claims name the tables of a database that was built, and no files. */
  isBuilt?: boolean;
  /** The file that the claims were read from. */
  definition: string;
  /** The command that its `confirmWith` names. */
  real?: RealCommand;
  /** The name of its preset. */
  tool: string;
  /** As the configuration will have them. */
  settings: Settings & { preset: string };
}

export function fieldsOf(rule: Rule): string[] {
  if ("fields" in rule) return rule.fields;
  return "field" in rule ? [rule.field] : [];
}
