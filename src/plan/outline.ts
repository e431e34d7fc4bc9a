// Sums a plan up for `gatespike plan`.
import { countCalls, pairKey } from "./calls.js";
import { checkDrawn, drawGate, type PlannedGate } from "./gate.js";
import { eachGate, type Selection } from "./plan.js";
import type { Project } from "./project.js";
import type { ArmPlan, GatePlan } from "./schema.js";
import { repeatsOf, soundStage, upToStage } from "./stages.js";

function armOutline({ plan, maker }: PlannedGate, { id, density, count, instances }: ArmPlan) {
  if (count === 0) return { id, requestedDensity: density, count, refusal: "density-unrealisable" };
  const refused =
    count > 1
      ? instances.filter(({ seed }) => "unrealisable" in maker.dose(seed, count)).length
      : 0;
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

/** What a staged gate costs if every defect is caught: its first stage that can pass, and its repeats. */
function soundCalls(gate: GatePlan): number | undefined {
  const size = soundStage(gate.stages ?? [], gate.floor);
  if (size === undefined) return undefined;
  const sample = upToStage(gate, size);
  const harmless = gate.harmless?.slice(0, 1);
  return countCalls({ ...sample, harmless, repeats: repeatsOf(size, true) });
}

function gateOutline(gate: PlannedGate) {
  const { id, corpus, validator, corruptor, file, sites, defects, decoys, harmless } = gate.plan;
  const arms = gate.plan.arms.map((arm) => armOutline(gate, arm));
  const refusal =
    sites === 0 ? "no-eligible-sites" : defects.length === 0 ? "density-unrealisable" : undefined;
  const refusedDoses = arms.reduce((sum, arm) => sum + (arm.unrealisableDoses ?? 0), 0);
  const sound = soundCalls(gate.plan);
  return {
    id,
    corpus,
    validator,
    corruptor,
    file,
    sites,
    refusal,
    defects: defects.length,
    decoys: (decoys ?? harmless)?.length,
    calls: countCalls(gate.plan) - refusedDoses,
    stages: gate.plan.stages,
    callsIfSound: sound && sound - refusedDoses,
    arms,
  };
}

/**
 * What a run would do. `calls` is for one job and every stage: each further job runs both controls too, a silent
 * gate costs one more, and a gate with suspects a few.
 */
export async function outlineOf(project: Project, selection: Selection = {}) {
  const seed = selection.seed ?? project.config.seed;
  const gates: ReturnType<typeof gateOutline>[] = [];
  // Only each gate's sums are kept, so memory does not grow with the defects of the others.
  for await (const config of eachGate(project, selection)) {
    const gate = await drawGate(project, config, seed);
    checkDrawn(gate);
    gates.push(gateOutline(gate));
  }
  // A run would refuse a corpus that it cannot read through.
  for (const id of new Set(gates.map(({ corpus }) => corpus)))
    await (await project.dataset(id)).digest();
  const controls = 2 * new Set(gates.map(pairKey)).size;
  return {
    seed,
    calls: gates.reduce((sum, { calls }) => sum + calls, controls),
    callsIfSound: gates.some(({ stages }) => stages)
      ? gates.reduce((sum, gate) => sum + (gate.callsIfSound ?? gate.calls), controls)
      : undefined,
    controls,
    gates,
  };
}

export type Outline = Awaited<ReturnType<typeof outlineOf>>;
