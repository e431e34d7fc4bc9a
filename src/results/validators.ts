// The report's entry for each validator.
import { compareText } from "../base/text.js";
import type { Fingerprint } from "../plan/fingerprint.js";
import { isMeasured } from "./gate.js";
import type { GateReport, ValidatorReport } from "./schema.js";

/** Joins what each validator was with the count of its checks. A run of 0.1.0 has neither. */
export function validatorReports(
  validators: Fingerprint["validators"],
  counts: readonly ValidatorReport[],
  gates: readonly GateReport[],
): ValidatorReport[] {
  const reports = new Map(counts.map((one) => [one.id, one]));
  for (const [id, { measuredWith }] of Object.entries(validators)) {
    if (!measuredWith) continue;
    const measured = gates.filter(isMeasured).filter(({ validator }) => validator === id);
    const confirmed = measured.length > 0 && measured.every((one) => one.confirmation?.confirmed);
    reports.set(id, { id, ...measuredWith, confirmed, ...reports.get(id) });
  }
  return [...reports.values()].sort((a, b) => compareText(a.id, b.id));
}
