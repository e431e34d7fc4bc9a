// Puts one defect of a gate to today's validator, and judges the answer.
import { pairOf } from "../../config/load.js";
import type { Expect, GateConfig } from "../../config/schema.js";
import { type Probe, replaySingly, type SingleReplayOptions } from "../../execute/single-replay.js";
import type { DefectMaker, Drawn } from "../../plan/defect-maker.js";
import { takesAny } from "../../plan/expectation.js";
import type { Project } from "../../plan/project.js";
import { judge, matcher } from "../../results/outcome.js";
import { preventedBy } from "../../results/prevented.js";

export interface GateDefect {
  gate: GateConfig;
  maker: DefectMaker;
  drawn: Drawn;
  /** Absent while the gate lacks one. */
  expect: Expect | undefined;
}

export async function tryDefect(
  project: Project,
  { gate, maker, drawn, expect }: GateDefect,
  options: SingleReplayOptions,
): Promise<Probe> {
  const pair = pairOf(project.config, gate);
  const dataset = await project.dataset(pair.corpus);
  const validator = await project.validator(pair.validator);
  const { edit, places } = await project.atGate(gate, ["corruptor"], () => maker.alone(drawn));
  const replay = await replaySingly(dataset, validator, edit, options);
  const exact = expect && (validator.exactExpect?.(expect) ?? expect);
  const judged = exact && judge(replay.answer, matcher(exact, places));
  const outcome = replay.prevented === undefined ? judged : preventedBy(replay.prevented);
  const judgement = replay.refusal ? undefined : outcome;
  const attributed = validator.attributed && !(expect && takesAny(expect));
  return {
    ...replay,
    gate: gate.id,
    validator: validator.id,
    defect: drawn.defect,
    attributed,
    expect,
    judgement,
  };
}
