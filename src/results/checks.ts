// How many of each validator's checks were measured, and the findings on those that have no gate.
import type { ListedCheck, ListedValidator } from "../plan/checks.js";
import type { Plan } from "../plan/schema.js";
import { isMeasured } from "./gate.js";
import type { CheckCount, GateReport, RunFinding, ValidatorReport } from "./schema.js";

/** The flag by which a run left gates out. */
export const skippingFlag = ({ unchangedSince }: Pick<Plan, "unchangedSince">): string =>
  unchangedSince ? "--changed" : "--gate";

type Gates = ReadonlyMap<string, GateReport>;

function whyUnmeasured(
  { gates: [id], reason = "" }: ListedCheck,
  gates: Gates,
  flag: string,
): string {
  if (id === undefined) return reason;
  const status = gates.get(id)?.status;
  return `its gate ${id} ${status ? `is ${status}` : `was left out by ${flag}`}`;
}

/** A check is measured when a gate of it has a figure, whatever that figure is. */
function countOf(checks: readonly ListedCheck[], gates: Gates, flag: string): CheckCount {
  const hasFigure = (check: ListedCheck): boolean =>
    check.gates.flatMap((id) => gates.get(id) ?? []).some(isMeasured);
  const measured = checks.filter(hasFigure);
  const unmeasured = checks
    .filter((check) => !hasFigure(check))
    .map((check) => ({
      name: check.name,
      reason: whyUnmeasured(check, gates, flag),
      skipped: check.skipped,
    }));
  const inPart = measured.flatMap(({ name, reason }) => (reason ? { name, reason } : []));
  return {
    total: checks.length,
    measured: measured.length,
    unmeasured,
    inPart: inPart.length > 0 ? inPart : undefined,
  };
}

export function checkCounts(plan: Plan, reports: readonly GateReport[]): ValidatorReport[] {
  const gates = new Map(reports.map((gate) => [gate.id, gate]));
  return (plan.listed ?? []).map(({ id, checks, unlisted }) => ({
    id,
    checks: checks && countOf(checks, gates, skippingFlag(plan)),
    unlisted,
  }));
}

function ungatedMessage({ name, reason, checksNothing }: ListedCheck, validator: string): string {
  const remedy = checksNothing ? "Mend its filter" : "Write a gate for it";
  const entry = `{ check: ${JSON.stringify(name)}, reason: "…" }`;
  return `${name} is not measured: ${reason}. ${remedy}, or add this to the \`skip\` of validator ${validator}: ${entry}`;
}

function findingsOn(listed: ListedValidator): Omit<RunFinding, "blocking">[] {
  const { id: validator, checks = [], staleSkips = [], otherEngine } = listed;
  const ungated = checks.filter(({ gates, skipped }) => gates.length === 0 && !skipped);
  return [
    ...(otherEngine ? [{ code: "other-engine" as const, message: otherEngine, validator }] : []),
    ...ungated.map((check) => ({
      code: "unmeasured-check" as const,
      message: ungatedMessage(check, validator),
      validator,
      check: check.name,
    })),
    ...staleSkips.map(({ check, nearest }) => ({
      code: "stale-skip" as const,
      message: `\`skip\` names "${check}", and there is no such check. ${nearest ? `Did you mean "${nearest}"?` : "Remove the entry."}`,
      validator,
      check,
    })),
  ];
}

/** A run with `--gate` is not asked about the whole, so there the findings on checks only warn. */
export function checkFindings({ listed = [], skippedGates, unchangedSince }: Plan): RunFinding[] {
  const isAboutWhole = skippedGates.length === 0 || unchangedSince !== undefined;
  return listed.flatMap((validator) =>
    findingsOn(validator).map((finding) => ({
      ...finding,
      blocking:
        (isAboutWhole || finding.code === "other-engine") &&
        validator.blockOn?.includes(finding.code) === true,
    })),
  );
}
