import { GatespikeError } from "../base/errors.js";
import { pairOf } from "../config/load.js";
import type { Expect } from "../config/schema.js";
import { samplingOf } from "../plan/arms.js";
import { armDensities, armId, countOf } from "../plan/density.js";
import { expectationOf } from "../plan/expectation.js";
import type { Project } from "../plan/project.js";
import type { Defect } from "../plan/schema.js";
import { instanceSeed, loadHash } from "../plan/seed.js";
import type { Drawn } from "../plan/spiker.js";
import type { Judgement } from "../results/answers.js";
import { judge, matcher } from "../results/outcome.js";
import { runTrial, type Trial } from "./trial.js";

/** One defect put to today's validator. There is no judgement without an `expect`, or after a failed control. */
export interface Probe extends Trial {
  gate: string;
  defect: Defect;
  attributed: boolean;
  expect?: Expect;
  judgement?: Judgement;
}

/** Tries the first defect that a run would draw for this gate. The gate may still lack its `expect`. */
export async function probeGate(project: Project, id: string, seed: string, signal: AbortSignal): Promise<Probe> {
  const gate = project.gate(id);
  const { attributed } = await project.validator(pairOf(project.config, gate).validator);
  const spiker = await project.spiker(gate);
  const { corruptor, sites, siteTable, opened } = spiker;
  if (sites.length === 0) {
    const message = `no-eligible-sites: ${corruptor.name} can make no defect in ${opened.target.file}. Check its options.`;
    throw new GatespikeError("no-eligible-sites", message);
  }
  const { densities } = samplingOf(project.config, gate, seed, !siteTable);
  const density = armDensities(densities).find((candidate) => countOf(candidate, sites.length) > 0) ?? 1;
  const hasExpect = !attributed || gate.corruptor.expect || corruptor.expect;
  const drawSeed = instanceSeed(await loadHash(), seed, "0", armId(id, density));
  const { drawn, spike, expect } = await project.atGate(gate, ["corruptor"], () => {
    const drawn = spiker.draw(drawSeed, countOf(density, sites.length), 1)[0] as Drawn;
    return {
      drawn,
      spike: spiker.spike(drawn),
      expect: hasExpect ? expectationOf(gate, corruptor, attributed) : undefined,
    };
  });
  const trial = await runTrial(project, gate, spike, { signal });
  const judgement = expect && !trial.refusal ? judge(trial.answer, matcher(expect, spike.places)) : undefined;
  return { ...trial, gate: id, defect: drawn.defect, attributed, expect, judgement };
}
