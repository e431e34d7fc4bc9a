// Plans one gate.
import { digestOfValue } from "../base/digest.js";
import { SettingError } from "../base/errors.js";
import { pairOf } from "../config/load.js";
import type { Expect, GateConfig } from "../config/schema.js";
import { blockOnOf, isStaged, versionDefaults } from "../config/versions.js";
import { recordsOf } from "../data/items/table.js";
import { drawArms, drawToleranceDose, samplingOf } from "./arms.js";
import { type DrawnDecoy, drawDecoys } from "./decoys.js";
import type { DefectMaker, Drawn } from "./defect-maker.js";
import { corpusPartOf, definitionOf, partDigests, withoutValues } from "./definition.js";
import { currentEdition } from "./edition.js";
import { expectationOf, expectedWords, takesAny } from "./expectation.js";
import { moduleDigest } from "./find-corruptor.js";
import { checkNeighbours, groupingsOf } from "./groupings/groupings.js";
import { harmlessEdits } from "./harmless.js";
import type { Project } from "./project.js";
import { drawRechecks, type Identity, identityOf } from "./rechecks.js";
import type { ArmPlan, Defect, GatePlan } from "./schema.js";
import { loadHash } from "./seed.js";
import { coveredFields, redacted, withGateField } from "./shown-fields.js";
import { stagesOf } from "./stages.js";

/** A gate's plan, with what it takes to make its defects and to judge the answers. */
export interface PlannedGate {
  plan: GatePlan;
  expect: Expect;
  maker: DefectMaker;
  drawn: Map<string, Drawn>;
  decoys: Map<string, DrawnDecoy>;
  /** Whether it takes the answer to a copy that was made before. */
  sharesCalls: boolean;
}

function byId<T extends Drawn>(drawn: Map<string, T>): T[] {
  return [...drawn.keys()].sort().map((id) => drawn.get(id) as T);
}

function checkTolerance(tolerance: number, arms: readonly ArmPlan[], sites: number): void {
  if (
    sites === 0 ||
    arms.some(({ density, count }) => Math.max(density, count / sites) > tolerance)
  )
    return;
  throw new SettingError(
    ["densities"],
    `\`policy: dosed\` needs a density above the tolerance of ${tolerance}. Add one.`,
  );
}

function repeatsValue(defects: readonly Defect[]): boolean {
  const bySite = [...new Map(defects.map((defect) => [defect.site, defect])).values()];
  const differ = (key: "before" | "after"): boolean =>
    new Set(bySite.map((defect) => defect[key])).size === bySite.length;
  return bySite.every(({ after }) => after !== undefined) && differ("before") && !differ("after");
}

/** Draws a gate's defects, and so settles its calls. Its plan lacks what only a stored run needs. */
export async function drawGate(
  project: Project,
  gate: GateConfig,
  seed: string,
): Promise<PlannedGate> {
  const { config, directory } = project;
  const pair = pairOf(config, gate);
  const validator = await project.validator(pair.validator);
  const maker = await project.maker(gate);
  const { corruptor, opened, siteTable, sites } = maker;
  const hash = await loadHash();
  const sampling = samplingOf(config, gate, seed, !siteTable);

  const { expect, arms, drawn } = await project.atGate(gate, ["corruptor"], () => {
    if (corruptor.harmless) {
      throw new SettingError(
        ["use"],
        `${corruptor.name} makes no defect. List it under this gate's \`decoys\`.`,
      );
    }
    const expect = expectationOf(config, gate, corruptor, validator.attributed);
    const draws = drawArms(hash, maker, sampling);
    maker.tryEdits(draws.drawn);
    return { expect, ...draws };
  });
  const policy = gate.policy ?? config.policy;
  const tolerance = policy === "dosed" ? (gate.tolerance ?? config.tolerance) : undefined;
  if (tolerance !== undefined)
    await project.atGate(gate, [], () => checkTolerance(tolerance, arms, sites.length));
  // An unmeasured gate replays nothing, and its decoys may lack sites for the same reason that it does.
  const decoys =
    drawn.size > 0 ? await drawDecoys(project, gate, seed) : new Map<string, DrawnDecoy>();

  const attributed = validator.attributed && !takesAny(expect);
  // A gate's own decoys already show whether it rejects every change.
  const needsHarmless = !attributed && drawn.size > 0 && decoys.size === 0;
  const harmless = needsHarmless
    ? await harmlessEdits(project, gate, seed, maker)
    : new Map<string, DrawnDecoy>();

  const defects = byId(drawn).map(({ defect }) => defect);
  const kept = (by: DefectMaker, defect: Defect): Defect =>
    config.redact ? redacted(by, defect) : defect;
  const listed = (edits: Map<string, DrawnDecoy>) =>
    byId(edits).map(({ maker: by, defect }) => ({ ...kept(by, defect), use: by.corruptor.name }));
  const modules = [gate.corruptor, ...(gate.decoys ?? [])].map(({ use }) =>
    moduleDigest(use, directory),
  );
  const documents = opened.table?.documents || opened.table?.parts ? [...opened.files] : undefined;
  const definition = definitionOf(
    gate,
    opened.table?.inDatabase ?? { file: opened.target.file },
    expect,
    corpusPartOf(config.corpora[pair.corpus] ?? {}, opened.target.file, documents),
  );
  const floor = gate.floor ?? config.floor;
  const staged = isStaged(config, gate) && drawn.size > 0;

  // The keys that are filled in later are here too, since their order is part of the plan's digest.
  const plan: GatePlan = {
    id: gate.id,
    ...pair,
    corruptor: corruptor.name,
    digest: digestOfValue([
      gate.id,
      gate.corruptor,
      gate.where,
      modules,
      expect,
      config.corpora[pair.corpus],
    ]),
    file: opened.target.file,
    documents,
    ...coveredFields(maker, defects),
    expect: expectedWords(expect, config.redact),
    attributed,
    floor,
    policy,
    tolerance,
    waiver: gate.waiver,
    records: siteTable && recordsOf(siteTable).rows,
    sites: sites.length,
    arms,
    defects: defects.map((defect) => kept(maker, defect)),
    traits: [],
    decoys: gate.decoys?.length ? listed(decoys) : undefined,
    harmless: harmless.size > 0 ? listed(harmless) : undefined,
    edition: currentEdition,
    blockOn: blockOnOf(config, gate),
    definition: config.redact ? withoutValues(definition) : definition,
    definitionDigests: partDigests(gate.id, definition, modules[0]),
    toleranceDose:
      tolerance === undefined || drawn.size === 0
        ? undefined
        : drawToleranceDose(hash, maker, sampling, tolerance),
    repeatsValue: undefined,
    rechecks: [],
    stages: staged ? stagesOf(arms, drawn.size, floor) : undefined,
  };
  return {
    plan,
    expect: validator.exactExpect?.(expect) ?? expect,
    maker,
    drawn,
    decoys: new Map([...decoys, ...harmless]),
    sharesCalls: staged || versionDefaults[config.version].sharesCalls,
  };
}

/** Its defects with their values, which `redact` keeps out of the plan, in the plan's order. */
function drawnOf({ plan, drawn }: PlannedGate): Drawn[] {
  return plan.defects.map(({ id }) => drawn.get(id) as Drawn);
}

function groupedDefects(gate: PlannedGate): Defect[] {
  return drawnOf(gate).map(({ defect }) => withGateField(gate.maker, defect));
}

/** Meets any fault that the rest of `planGate` would, without its work. */
export function checkDrawn(gate: PlannedGate): void {
  checkNeighbours(gate.maker.siteTable, () => groupedDefects(gate));
}

/** A drawn gate with its groupings, which is all that the plan's digest covers. */
export async function planGate(
  project: Project,
  config: GateConfig,
  seed: string,
): Promise<PlannedGate> {
  const gate = await drawGate(project, config, seed);
  const { plan, maker } = gate;
  plan.traits = groupingsOf(maker.siteTable, groupedDefects(gate), project.config.redact);
  plan.repeatsValue = repeatsValue(drawnOf(gate).map(({ defect }) => defect)) || undefined;
  return gate;
}

/** Adds what a later run knows the gate's defects by, and the baseline's hits to try again. */
export async function planRechecks(
  gate: PlannedGate,
  redact: boolean,
  formerHits: readonly Identity[] = [],
): Promise<void> {
  const { plan, maker } = gate;
  const hash = await loadHash();
  const identities = new Map(
    drawnOf(gate).map((one) => [one.defect.id, identityOf(hash, maker, one)]),
  );
  // A gate that is judged by its doses may miss any single defect.
  const wanted = plan.defects.length > 0 && plan.policy !== "dosed" ? formerHits : [];
  const rechecks = drawRechecks(hash, maker, wanted, [...identities.values()]);
  for (const { defect, identity } of rechecks) identities.set(defect.id, identity);
  const formerEdits = new Set(wanted.map(({ edit }) => edit));
  const drawnAgain = plan.defects.filter(({ id }) =>
    formerEdits.has(identities.get(id)?.edit ?? ""),
  );

  plan.rechecks = rechecks.map(({ defect, rows }) => ({
    ...(redact ? redacted(maker, defect) : defect),
    rows,
  }));
  plan.formerHits =
    plan.stages && drawnAgain.length > 0 ? drawnAgain.map(({ id }) => id) : undefined;
  plan.identities = Object.fromEntries(identities);
}
