// Runs the chosen checks on a rule corpus, and gives their blockers.
import * as z from "zod";
import type { Blocker } from "../../src/plugin.js";
import { attestations } from "./attestations.js";
import { citations } from "./citations.js";
import { contradictions } from "./contradictions.js";
import type { Fault } from "./format.js";
import { horizon } from "./horizon.js";
import { readRuleCorpus } from "./read.js";
import { supersessions } from "./supersessions.js";

const gates = { citations, contradictions, horizon, supersessions, attestations };
const names = Object.keys(gates) as (keyof typeof gates)[];

const hint = "The option `locate: true` says which.";

export const ruleOptions = z.strictObject({
  checks: z
    .array(z.enum(names))
    .min(1, "needs a check")
    .default(names)
    .describe("The checks to run."),
  locate: z
    .boolean()
    .default(false)
    .describe("One blocker for each fault, with its record, for mending a corpus."),
});

export default function checkRules(
  root: string,
  { checks, locate }: z.output<typeof ruleOptions>,
): Blocker[] {
  const corpus = readRuleCorpus(root);
  if (Array.isArray(corpus))
    return corpus.map((fault) => located("MALFORMED_RULE_CORPUS", fault.detail, fault));
  return [...new Set(checks)].flatMap((name) => {
    const { code, problem, faults } = gates[name];
    const found = faults(corpus);
    if (locate) return found.map((fault) => located(code, `${problem} ${fault.detail}`, fault));
    return found.length > 0 ? [{ code, message: `${problem} ${hint}` }] : [];
  });
}

function located(code: string, message: string, { at, field }: Fault): Blocker {
  return { code, message, file: at.file, ...(at.row && { row: at.row }), ...(field && { field }) };
}
