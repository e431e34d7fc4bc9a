import { digestOfValue } from "../base/digest.js";
import { SettingError } from "../base/errors.js";
import { compareText } from "../base/text.js";
import { pairOf } from "../config/load.js";
import type { Expect, GateConfig } from "../config/schema.js";
import { drawArms, samplingOf } from "./arms.js";
import { type DrawnDecoy, drawDecoys } from "./decoys.js";
import { expectationOf } from "./expectation.js";
import { corruptorDigest } from "./find-corruptor.js";
import type { Project } from "./project.js";
import type { ArmPlan, Defect, GatePlan } from "./schema.js";
import { loadHash } from "./seed.js";
import type { Drawn, Spiker } from "./spiker.js";
import { traitsOf } from "./traits.js";

/** A gate's plan, with what it takes to make its defects and to judge the answers. */
export interface PlannedGate {
  plan: GatePlan;
  expect: Expect;
  spiker: Spiker;
  drawn: Map<string, Drawn>;
  decoys: Map<string, DrawnDecoy>;
}

function byId<T extends Drawn>(drawn: Map<string, T>): T[] {
  return [...drawn.values()].sort((a, b) => compareText(a.defect.id, b.defect.id));
}

function checkTolerance(tolerance: number, arms: readonly ArmPlan[], sites: number): void {
  if (sites === 0 || arms.some(({ density, count }) => Math.max(density, count / sites) > tolerance)) return;
  throw new SettingError(
    ["densities"],
    `\`policy: dosed\` needs a density above the tolerance of ${tolerance}. Add one.`,
  );
}

export async function planGate(project: Project, gate: GateConfig, seed: string): Promise<PlannedGate> {
  const { config, directory } = project;
  const pair = pairOf(config, gate);
  const { attributed } = await project.validator(pair.validator);
  const spiker = await project.spiker(gate);
  const { corruptor, opened, siteTable, sites } = spiker;
  const hash = await loadHash();

  const { expect, arms, drawn } = await project.atGate(gate, ["corruptor"], () => {
    if (corruptor.harmless) {
      throw new SettingError(["use"], `${corruptor.name} makes no defect. List it under this gate's \`decoys\`.`);
    }
    const expect = expectationOf(gate, corruptor, attributed);
    const draws = drawArms(hash, spiker, samplingOf(config, gate, seed, !siteTable));
    spiker.tryEdits(draws.drawn);
    return { expect, ...draws };
  });
  const policy = gate.policy ?? config.policy;
  const tolerance = policy === "dosed" ? (gate.tolerance ?? config.tolerance) : undefined;
  if (tolerance !== undefined) await project.atGate(gate, [], () => checkTolerance(tolerance, arms, sites.length));
  // An unmeasured gate replays nothing, and its decoys may lack sites for the same reason that it does.
  const decoys = drawn.size > 0 ? await drawDecoys(project, gate, seed) : new Map<string, DrawnDecoy>();

  const defects = byId(drawn).map(({ defect }) => defect);
  const kept = ({ before, after, ...place }: Defect): Defect => (config.redact ? place : { ...place, before, after });
  const modules = [gate.corruptor, ...(gate.decoys ?? [])].map(({ use }) => corruptorDigest(use, directory));
  const plan: GatePlan = {
    id: gate.id,
    ...pair,
    corruptor: corruptor.name,
    digest: digestOfValue([gate.id, gate.corruptor, gate.where, modules, expect, config.corpora[pair.corpus]]),
    file: opened.target.file,
    documents: opened.table?.documents ? [...opened.files] : undefined,
    fields: [...(opened.table?.fields() ?? [])],
    touchedFields:
      spiker.injector.fields ?? [...new Set(defects.flatMap(({ field }) => field ?? []))].sort(compareText),
    expect: expect.code,
    attributed,
    floor: gate.floor ?? config.floor,
    policy,
    tolerance,
    waiver: gate.waiver,
    records: siteTable?.rows,
    sites: sites.length,
    arms,
    defects: defects.map(kept),
    traits: traitsOf(siteTable, defects, config.redact),
    decoys: gate.decoys?.length
      ? byId(decoys).map((decoy) => ({ ...kept(decoy.defect), use: decoy.spiker.corruptor.name }))
      : undefined,
  };
  return { plan, expect, spiker, drawn, decoys };
}
