// The codes of findings, which `blockOn` names and reports carry.
import * as z from "zod";

const alwaysBlocking = [
  "corpus-not-read",
  "hidden-state",
  "gate-blind",
  "policy-unmet",
  "regressed",
  "redefined",
  "not-compared",
  "gate-removed",
  "fires-on-decoys",
  "stand-in-differs",
] as const;

/** These block only where `blockOn` names them. */
export const warningCodes = [
  "blind-region",
  "thin-evidence",
  "unmeasured-check",
  "gate-leaks",
  "validator-errors",
  "tolerance",
  "dose-accepted",
  "unattributed",
  "waiver-expired",
  "stale-skip",
  "unconfirmed",
  "other-engine",
] as const;

export const findingCodeSchema = z.enum([...alwaysBlocking, ...warningCodes]);
export type FindingCode = z.infer<typeof findingCodeSchema>;
