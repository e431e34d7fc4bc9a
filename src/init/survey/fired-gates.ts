// Writes a gate for each check that a search in the built tables has fired.
import type { Config, CorruptorConfig } from "../../config/schema.js";
import type { PresetConfig } from "../../config/validator-schema.js";
import type { CheckBlocker } from "../../plan/checks.js";
import { corpusFor } from "../derive/builds.js";
import { Names } from "../names.js";
import { ownSampling } from "../sampling.js";
import type { NewGate } from "./additions.js";

export interface FiredCheck extends CheckBlocker {
  corruptor: CorruptorConfig;
  /** Undefined for a corruptor with one site by nature. */
  sites: number | undefined;
}

/** The id of the corpus that a validator's tables are built from. */
export const sourceOf = (config: Config, validator = ""): string | undefined =>
  corpusFor(config, validator, config.validators[validator] as PresetConfig);

/** `taken` has the ids that are in use. */
export function firedGates(
  fired: readonly FiredCheck[],
  config: Config,
  taken: readonly string[],
): NewGate[] {
  const names = new Names(taken);
  return fired.map(({ validator, check, expect, corruptor, sites }) => ({
    settings: {
      id: names.take(String(corruptor.table), expect.code ?? ""),
      corpus: sourceOf(config, validator),
      validator,
      check,
      corruptor: { ...corruptor, expect },
      ...ownSampling({ sites }, config),
      ...(config.policy === "dosed" && { policy: "overall" }),
    },
    comments: [
      `A defect that was seen to fire ${check}. Move it to the edge of what that check should catch.`,
    ],
  }));
}
