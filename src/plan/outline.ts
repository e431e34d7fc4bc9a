import type { PlannedGate } from "./gate.js";
import { jobsOf, pairsOf } from "./jobs.js";
import type { Planned } from "./plan.js";
import type { ArmPlan } from "./schema.js";

function armOutline({ plan, spiker }: PlannedGate, { id, density, count, instances }: ArmPlan) {
  if (count === 0) return { id, requestedDensity: density, count, refusal: "density-unrealisable" };
  const refused = count > 1 ? instances.filter(({ seed }) => "unrealisable" in spiker.dose(seed, count)).length : 0;
  return {
    id,
    requestedDensity: density,
    realisedDensity: count / plan.sites,
    count,
    injected: count * instances.length,
    replayed: instances.reduce((sum, { defects }) => sum + defects.length, 0),
    unrealisableDoses: refused,
    doseRefusal: refused > 0 ? "dose-unrealisable" : undefined,
  };
}

function gateOutline(gate: PlannedGate) {
  const { id, corpus, validator, corruptor, file, sites, defects, decoys } = gate.plan;
  const arms = gate.plan.arms.map((arm) => armOutline(gate, arm));
  const refusal = sites === 0 ? "no-eligible-sites" : defects.length === 0 ? "density-unrealisable" : undefined;
  const calls = jobsOf(gate.plan).length - arms.reduce((sum, arm) => sum + (arm.unrealisableDoses ?? 0), 0);
  return {
    id,
    corpus,
    validator,
    corruptor,
    file,
    sites,
    refusal,
    defects: defects.length,
    decoys: decoys?.length,
    calls,
    arms,
  };
}

/** What a run would do. `calls` is for one job: each further job runs both controls too, and a silent gate costs one more. */
export function outlineOf({ plan, gates: planned }: Planned) {
  const gates = [...planned.values()].map(gateOutline);
  const controls = 2 * pairsOf(plan).length;
  return { seed: plan.seed, calls: gates.reduce((sum, { calls }) => sum + calls, controls), controls, gates };
}

export type Outline = ReturnType<typeof outlineOf>;
