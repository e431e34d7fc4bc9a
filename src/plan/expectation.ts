import { SettingError } from "../base/errors.js";
import { parseSettings } from "../config/parse.js";
import { type Expect, expectSchema, type GateConfig } from "../config/schema.js";
import type { Corruptor } from "../corpus/corruptor.js";

/** The blocker that a gate expects. It is declared beforehand, and never inferred from a run. */
export function expectationOf(gate: GateConfig, corruptor: Corruptor, attributed: boolean): Expect {
  const written = gate.corruptor.expect;
  if (!attributed) {
    if (!written || (written.code === "rejected" && Object.keys(written).length === 1)) return { code: "rejected" };
    const reason = "its validator is read by `exit-code`, whose only blocker is `rejected`";
    throw new SettingError(["expect"], `cannot be met: ${reason}. Leave it out, or read the validator's output.`);
  }
  if (written) return written;
  if (corruptor.expect) return parseSettings(expectSchema, corruptor.expect);
  const remedy = `\`gatespike probe ${gate.id}\` shows what the validator says about this defect.`;
  throw new SettingError(["expect"], `is missing. Give the code of the blocker that should come. ${remedy}`);
}
