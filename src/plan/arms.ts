import type { Config, GateConfig } from "../config/schema.js";
import { armDensities, armId, countOf } from "./density.js";
import type { ArmPlan } from "./schema.js";
import { type Hash, instanceSeed } from "./seed.js";
import type { Drawn, Spiker } from "./spiker.js";

export interface Sampling {
  seed: string;
  densities: readonly number[];
  instances: number;
  replayLimit: number | "all";
}

export function samplingOf(config: Config, gate: GateConfig, seed: string, hasOneSite: boolean): Sampling {
  return {
    seed,
    densities: gate.densities ?? (hasOneSite ? [1] : config.densities),
    instances: gate.instances ?? config.instances,
    replayLimit: gate.replayLimit ?? config.replayLimit,
  };
}

/** Draws every instance of every arm. `drawn` holds each distinct defect once. */
export function drawArms(
  hash: Hash,
  spiker: Pick<Spiker, "owner" | "sites" | "draw">,
  { seed: runSeed, densities, instances, replayLimit }: Sampling,
): { arms: ArmPlan[]; drawn: Map<string, Drawn> } {
  const drawn = new Map<string, Drawn>();
  const arms = armDensities(spiker.sites.length > 0 ? densities : []).map((density): ArmPlan => {
    const id = armId(spiker.owner, density);
    const count = countOf(density, spiker.sites.length);
    const limit = replayLimit === "all" ? count : Math.min(count, replayLimit);
    const drawInstance = (_: unknown, index: number) => {
      const seed = instanceSeed(hash, runSeed, String(index), id);
      const defects = spiker.draw(seed, count, limit).map((one) => {
        drawn.set(one.defect.id, one);
        return one.defect.id;
      });
      return { id: String(index), seed, defects };
    };
    return { id, density, count, instances: Array.from({ length: count > 0 ? instances : 0 }, drawInstance) };
  });
  return { arms, drawn };
}
