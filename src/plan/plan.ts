import { setImmediate as pause } from "node:timers/promises";
import { compareText } from "../base/text.js";
import { type PlannedGate, planGate } from "./gate.js";
import type { Project } from "./project.js";
import type { Plan } from "./schema.js";

export interface Selection {
  /** In the place of the configured seed. */
  seed?: string;
  /** Only the gates with these ids. */
  gates?: readonly string[];
  signal?: AbortSignal;
}

/** The plan, with what it takes to carry it out. */
export interface Planned {
  project: Project;
  plan: Plan;
  gates: Map<string, PlannedGate>;
}

/** Checks every name in the configuration and draws every defect. It calls no validator. */
export async function planRun(project: Project, selection: Selection = {}): Promise<Planned> {
  const { config } = project;
  const seed = selection.seed ?? config.seed;
  const gates = new Map<string, PlannedGate>();
  for (const gate of project.gates(selection.gates)) {
    gates.set(gate.id, await planGate(project, gate, seed));
    // Planning is all computation, and Ctrl-C needs a turn of the event loop to be seen.
    await pause();
    selection.signal?.throwIfAborted();
  }
  const gatePlans = [...gates.values()].map(({ plan }) => plan);
  const corpora: Plan["corpora"] = [];
  for (const id of [...new Set(gatePlans.map(({ corpus }) => corpus))].sort(compareText)) {
    const { digest, files, settings } = await project.corpus(id);
    corpora.push({ id, digest, class: settings.class, sourceUrl: settings.sourceUrl, files: [...files] });
  }
  const skippedGates = project.gates().flatMap(({ id }) => (gates.has(id) ? [] : [id]));
  const plan = { seed, redact: config.redact, skippedGates, retired: config.retired, corpora, gates: gatePlans };
  return { project, plan, gates };
}
