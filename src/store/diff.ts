import { compareRuns } from "../results/baseline.js";
import { isMeasured } from "../results/gate.js";
import type { Comparison, Report } from "../results/schema.js";
import { Stored } from "./read.js";
import { asBaseline, resultsAt } from "./record.js";

/** Compares two stored runs. The verdict is on the change alone: a gate that is as blind as before does not block. */
export function diffRuns(oldPath: string, newPath: string): { verdict: Report["verdict"]; gates: Comparison[] } {
  const [baseline, record] = [asBaseline(Stored.run(oldPath).record()), Stored.run(newPath).record()];
  const gates = compareRuns(baseline, asBaseline(record), record.plan);
  const { report } = resultsAt({ ...record, baseline }, new Date());
  const isWorse = report.gates.some(
    (gate) => !isMeasured(gate) || (gate.blocking && gate.findings.some(({ code }) => code === "regressed")),
  );
  return {
    verdict: report.verdict === "withheld" ? "withheld" : isWorse || report.findings ? "blocked" : "pass",
    gates,
  };
}
