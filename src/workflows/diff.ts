// `gatespike diff`: what changed between two stored runs.
import { isMeasured } from "../results/gate.js";
import { asBaseline, resultsAt } from "../results/run-record.js";
import type { Comparison, GateReport, Report } from "../results/schema.js";
import { Stored } from "../store/read.js";

const changeCodes = ["regressed", "redefined", "not-compared"];

function blocksDiff(gate: GateReport): boolean {
  if (!gate.blocking) return false;
  return !isMeasured(gate) || gate.findings.some(({ code }) => changeCodes.includes(code));
}

/** Compares two stored runs. The verdict is on the change alone: a gate that is as blind as before does not block. */
export function diffRuns(
  oldPath: string,
  newPath: string,
): { verdict: Report["verdict"]; gates: Comparison[] } {
  const baseline = asBaseline(Stored.run(oldPath).record());
  const record = Stored.run(newPath).record();
  const { report } = resultsAt({ ...record, baseline }, new Date());
  const gates = report.baseline ?? [];
  if (report.verdict === "withheld") return { verdict: "withheld", gates };
  const isWorse = report.gates.some(blocksDiff);
  const hasLost = gates.some(({ change }) => change === "removed");
  return { verdict: isWorse || hasLost ? "blocked" : "pass", gates };
}
