// Settles a gate's `expect`.
import { SettingError } from "../base/errors.js";
import { parseSettings } from "../config/parse.js";
import { type Config, type Expect, expectSchema, type GateConfig } from "../config/schema.js";
import type { Corruptor } from "../data/corruptor.js";
import { refuseSetAside } from "./set-aside.js";

function declared(gate: GateConfig, corruptor: Corruptor, attributed: boolean): Expect {
  const written = gate.corruptor.expect;
  if (!attributed) {
    if (
      !written ||
      written.any ||
      (written.code === "rejected" && Object.keys(written).length === 1)
    )
      return { code: "rejected" };
    const reason = "its validator is read by `exit-code`, whose only blocker is `rejected`";
    throw new SettingError(
      ["expect"],
      `cannot be met: ${reason}. Leave it out, or read the validator's output.`,
    );
  }
  if (written) return written;
  if (corruptor.expect) return parseSettings(expectSchema, corruptor.expect);
  const remedy = `\`gatespike probe ${gate.id}\` shows what the validator says about this defect.`;
  throw new SettingError(
    ["expect"],
    `is missing. Give the code of the blocker that should come. ${remedy}`,
  );
}

/** The blocker that a gate expects. It is declared beforehand, and never inferred from a run. */
export function expectationOf(
  config: Config,
  gate: GateConfig,
  corruptor: Corruptor,
  attributed: boolean,
): Expect {
  const expect = declared(gate, corruptor, attributed);
  refuseSetAside(config, gate, expect);
  return expect;
}

/** What stands in a report for an `expect` that any blocker meets. */
export const anyComplaint = "any complaint";

/** A pattern such as "." narrows nothing, and must not pass for a named cause. */
export function takesAny({ any, message, ...others }: Expect): boolean {
  if (any) return true;
  const isNarrowed = Object.values(others).some((part) => part !== undefined && part !== false);
  return !isNarrowed && ["x", "Q q"].every((text) => new RegExp(message ?? "").test(text));
}

/** The code, or else what is expected in words. */
export function expectedWords(expect: Expect, redact: boolean): string {
  if (expect.code !== undefined) return expect.code;
  if (takesAny(expect)) return anyComplaint;
  const { file, field, message, sameRow } = expect;
  const parts = [
    file !== undefined && `in ${file}`,
    field !== undefined && `on ${field}`,
    sameRow && "at the defect's row",
    message !== undefined && (redact ? "with the given message" : `matching /${message}/`),
  ];
  return ["a blocker", ...parts.filter(Boolean)].join(" ");
}
