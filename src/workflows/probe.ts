// `gatespike probe`: the first defect that a run would draw for a gate, which may still lack its `expect`.

import { GatespikeError } from "../base/errors.js";
import { tableWords } from "../base/text.js";
import { pairOf } from "../config/load.js";
import type { Probe } from "../execute/single-replay.js";
import { samplingOf } from "../plan/arms.js";
import type { Drawn } from "../plan/defect-maker.js";
import { armDensities, armId, countOf } from "../plan/density.js";
import { expectationOf } from "../plan/expectation.js";
import { instanceSeed, loadHash } from "../plan/seed.js";
import { openProject } from "./steps/inputs.js";
import { tryDefect } from "./steps/try-defect.js";

export interface ProbeRequest {
  gate: string;
  config?: string;
  seed?: string;
  signal: AbortSignal;
}

export async function probe(request: ProbeRequest): Promise<Probe> {
  const project = await openProject(request.config, request.signal);
  const { config } = project;
  const gate = project.gate(request.gate);
  const { attributed } = await project.validator(pairOf(config, gate).validator);
  const maker = await project.maker(gate);
  const { corruptor, sites, siteTable, opened } = maker;
  if (sites.length === 0) {
    const message = `no-eligible-sites: ${corruptor.name} can make no defect in ${tableWords(opened.target.file)}. Check its options.`;
    throw new GatespikeError("no-eligible-sites", message);
  }

  const seed = request.seed ?? config.seed;
  const { densities } = samplingOf(config, gate, seed, !siteTable);
  const density = armDensities(densities).find((one) => countOf(one, sites.length) > 0) ?? 1;
  const drawSeed = instanceSeed(await loadHash(), seed, "0", armId(gate.id, density));
  const hasExpect = !attributed || gate.corruptor.expect || corruptor.expect;
  const { drawn, expect } = await project.atGate(gate, ["corruptor"], () => ({
    drawn: maker.draw(drawSeed, countOf(density, sites.length), 1)[0] as Drawn,
    expect: hasExpect ? expectationOf(config, gate, corruptor, attributed) : undefined,
  }));
  return tryDefect(project, { gate, maker, drawn, expect }, { signal: request.signal });
}
