// Draws the arms and instances of a gate.
import type { Config, GateConfig } from "../config/schema.js";
import type { DefectMaker, Drawn } from "./defect-maker.js";
import { armDensities, armId, countAbove, countOf } from "./density.js";
import type { ArmPlan, GatePlan } from "./schema.js";
import { type Hash, instanceSeed } from "./seed.js";

export interface Sampling {
  seed: string;
  densities: readonly number[];
  instances: number;
  replayLimit: number | "all";
}

export function samplingOf(
  config: Config,
  gate: GateConfig,
  seed: string,
  hasOneSite: boolean,
): Sampling {
  return {
    seed,
    densities: gate.densities ?? (hasOneSite ? [1] : config.densities),
    instances: gate.instances ?? config.instances,
    replayLimit: gate.replayLimit ?? config.replayLimit,
  };
}

/** The dose that tests a claimed tolerance, however far above it the gate's densities lie. */
export function drawToleranceDose(
  hash: Hash,
  { owner, sites }: Pick<DefectMaker, "owner" | "sites">,
  { seed, instances }: Sampling,
  tolerance: number,
): GatePlan["toleranceDose"] {
  const count = countAbove(tolerance, sites.length);
  const seeds = Array.from({ length: count > 1 ? instances : 0 }, (_, index) =>
    instanceSeed(hash, seed, String(index), `${owner}@tolerance`),
  );
  return { count, seeds };
}

/** Draws every instance of every arm. `drawn` holds each distinct defect once. */
export function drawArms(
  hash: Hash,
  maker: Pick<DefectMaker, "owner" | "sites" | "draw">,
  { seed: runSeed, densities, instances, replayLimit }: Sampling,
): { arms: ArmPlan[]; drawn: Map<string, Drawn> } {
  const drawn = new Map<string, Drawn>();
  const arms = armDensities(maker.sites.length > 0 ? densities : []).map((density): ArmPlan => {
    const id = armId(maker.owner, density);
    const count = countOf(density, maker.sites.length);
    const limit = replayLimit === "all" ? count : Math.min(count, replayLimit);
    const drawInstance = (_: unknown, index: number) => {
      const seed = instanceSeed(hash, runSeed, String(index), id);
      const defects = maker.draw(seed, count, limit).map((one) => {
        drawn.set(one.defect.id, one);
        return one.defect.id;
      });
      return { id: String(index), seed, defects };
    };
    return {
      id,
      density,
      count,
      instances: Array.from({ length: count > 0 ? instances : 0 }, drawInstance),
    };
  });
  return { arms, drawn };
}
