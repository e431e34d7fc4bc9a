// `gatespike replay`: rebuilds a stored defect from today's files, and puts it to today's validator.
import { GatespikeError } from "../base/errors.js";
import { pairOf } from "../config/load.js";
import type { GateConfig } from "../config/schema.js";
import type { ExampleReplay, Probe } from "../execute/single-replay.js";
import { doseCount } from "../plan/calls.js";
import type { DefectMaker, Drawn } from "../plan/defect-maker.js";
import { expectationOf } from "../plan/expectation.js";
import { inputsOf } from "../plan/fingerprint.js";
import type { Project } from "../plan/project.js";
import { remake } from "../plan/rechecks.js";
import { findDefect, hasHits, type StoredDefect } from "../results/find-defect.js";
import type { RunRecord } from "../results/run-record.js";
import { Stored } from "../store/read.js";
import { replayExample } from "./replay-example.js";
import { openProject } from "./steps/inputs.js";
import { folderToKeep } from "./steps/placement.js";
import { surveyedExample } from "./steps/surveyed-example.js";
import { tryDefect } from "./steps/try-defect.js";

export interface ReplayRequest {
  defect: string;
  out: string;
  config?: string;
  keep?: string;
  signal: AbortSignal;
}

const runAgain = "Run again, and take an id from the new report.";

export async function replay(request: ReplayRequest): Promise<Probe | ExampleReplay> {
  const example = surveyedExample(request.out, request.defect);
  if (example) return replayExample(example, request);
  const record = Stored.run(request.out).record();
  const project = await openProject(request.config, request.signal);
  const stored = findDefect(record, request.defect);
  const gate = project.gate(stored.gate.id);
  await requireSameData(record, stored, project, gate);

  const pair = pairOf(project.config, gate);
  const { attributed } = await project.validator(pair.validator);
  const maker = await project.maker(gate);
  const { drawn, expect } = await project.atGate(gate, ["corruptor"], () => ({
    drawn: drawAgain(stored, maker),
    expect: expectationOf(project.config, gate, maker.corruptor, attributed),
  }));
  const keep = folderToKeep(request.keep, await project.dataset(pair.corpus));
  const options = { signal: request.signal, keep };
  const probe = await tryDefect(project, { gate, maker, drawn, expect }, options);
  return { ...probe, hasHits: hasHits(stored.gate, record.answers) };
}

async function requireSameData(
  record: RunRecord,
  stored: StoredDefect,
  project: Project,
  gate: GateConfig,
): Promise<void> {
  const { corpus } = pairOf(project.config, gate);
  const measured = project.config.gates.filter(
    (other) => other === gate || record.plan.gates.some((old) => old.id === other.id),
  );
  const today = (await inputsOf(project, measured)).corpora[corpus];
  const then = record.fingerprint.corpora[stored.gate.corpus];
  if (today?.digest === then?.digest || today?.data === then?.data) return;
  throw new GatespikeError(
    "corpus-changed",
    `corpus "${corpus}" has changed since that run. ${runAgain}`,
  );
}

function drawAgain({ gate, defect, dose }: StoredDefect, maker: DefectMaker): Drawn {
  if (dose && gate.sites === maker.sites.length) {
    const [drawn] = maker.pick(dose.seed, doseCount(gate, dose.seed) ?? 0, [dose.position]);
    if (drawn?.defect.id === defect.id) return drawn;
  }
  const recheck = gate.rechecks?.find(({ id }) => id === defect.id);
  if (recheck && maker.sites.includes(recheck.site)) {
    const drawn = remake(maker, recheck.rows);
    if (drawn.defect.id === defect.id) return drawn;
  }
  const instance = gate.arms
    .flatMap(({ count, instances }) => instances.map((one) => ({ ...one, count })))
    .find(({ defects }) => defects.includes(defect.id));
  if (instance && gate.sites === maker.sites.length) {
    const position = instance.defects.indexOf(defect.id);
    const drawn = maker.draw(instance.seed, instance.count, position + 1)[position];
    if (drawn?.defect.id === defect.id) return drawn;
  }
  throw new GatespikeError(
    "gate-changed",
    `the corruptor of gate "${gate.id}" no longer makes that defect. ${runAgain}`,
  );
}
