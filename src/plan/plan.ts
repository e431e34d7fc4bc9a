// Plans a whole run.
import { setImmediate as pause } from "node:timers/promises";
import { compareText } from "../base/text.js";
import type { GateConfig } from "../config/schema.js";
import { planConfirmation } from "./confirmation.js";
import { type PlannedGate, planGate, planRechecks } from "./gate.js";
import type { Project } from "./project.js";
import type { Identity } from "./rechecks.js";
import type { Plan } from "./schema.js";
import { setAsideIn } from "./set-aside.js";

export interface Selection {
  /** In the place of the configured seed. */
  seed?: string;
  /** Only the gates with these ids. */
  gates?: readonly string[];
  /** All but the gates that are as they were in a stored run. */
  unchanged?: { gates: ReadonlySet<string>; since: string };
  /** By gate: the hits of a baseline, to be tried again. */
  formerHits?: ReadonlyMap<string, readonly Identity[]>;
  /** The plan is not stored and has no baseline, so the work that serves baselines is spared. */
  forWorker?: boolean;
  signal?: AbortSignal;
}

/** The plan, with what it takes to carry it out. */
export interface Planned {
  project: Project;
  plan: Plan;
  gates: Map<string, PlannedGate>;
}

/** The selected gates, for as long as the run is not interrupted. */
export async function* eachGate(
  project: Project,
  selection: Selection,
): AsyncGenerator<GateConfig> {
  for (const gate of project.gates(selection.gates)) {
    if (selection.unchanged?.gates.has(gate.id)) continue;
    yield gate;
    // Planning is all computation, and Ctrl-C needs a turn of the event loop to be seen.
    await pause();
    selection.signal?.throwIfAborted();
  }
}

/** Checks every name in the configuration and draws every defect. It calls no validator. */
export async function planRun(project: Project, selection: Selection = {}): Promise<Planned> {
  const { config } = project;
  const seed = selection.seed ?? config.seed;
  const gates = new Map<string, PlannedGate>();
  for await (const gate of eachGate(project, selection)) {
    const planned = await planGate(project, gate, seed);
    if (!selection.forWorker)
      await planRechecks(planned, config.redact, selection.formerHits?.get(gate.id));
    gates.set(gate.id, planned);
  }
  await planConfirmation(project, gates.values(), seed);
  const gatePlans = [...gates.values()].map(({ plan }) => plan);
  const corpora: Plan["corpora"] = [];
  for (const id of [...new Set(gatePlans.map(({ corpus }) => corpus))].sort(compareText)) {
    const dataset = await project.dataset(id);
    const { files, settings } = dataset;
    const digest = await dataset.digest();
    const tables = project.isBuilt(id)
      ? [...files]
      : dataset.onDisk.databases.flatMap((one) => one.tables.map(({ name }) => name));
    corpora.push({
      id,
      digest,
      class: settings.class,
      sourceUrl: settings.sourceUrl,
      files: [...files],
      tables: tables.length > 0 ? tables.sort(compareText) : undefined,
    });
  }
  const skippedGates = project.gates().flatMap(({ id }) => (gates.has(id) ? [] : [id]));
  const plan = {
    seed,
    redact: config.redact,
    skippedGates,
    unchangedSince: skippedGates.length > 0 ? selection.unchanged?.since : undefined,
    retired: config.retired,
    corpora,
    gates: gatePlans,
    accepted: config.accepted,
    listed: project.listed.length > 0 ? [...project.listed] : undefined,
    setAside: setAsideIn(config, gatePlans),
  };
  return { project, plan, gates };
}
