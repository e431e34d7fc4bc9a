// The check that every assertion is attested.
import type { RuleGate } from "./format.js";

export const attestations: RuleGate = {
  code: "UNATTESTED_ASSERTION",
  problem: "Nothing attests an assertion.",
  faults(corpus) {
    const attested = new Set(corpus.attestations.map(({ assertion }) => assertion));
    return corpus.assertions
      .filter(({ id }) => !attested.has(id))
      .map((assertion) => ({
        at: assertion,
        field: "id",
        detail: `${assertion.id} has no attestation.`,
      }));
  },
};
