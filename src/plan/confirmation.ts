// Plans what the team's own command may be asked, for validators with `confirmWith`.
import { pairOf } from "../config/load.js";
import { confirmSettings } from "../config/validator-schema.js";
import { pairKey } from "./calls.js";
import type { PlannedGate } from "./gate.js";
import { harmlessEdits } from "./harmless.js";
import type { Project } from "./project.js";

/** Fewer for each gate as the gates grow, since the command may be slow. It counts those that `--gate` skips too. */
function usualDefects({ config }: Project, validator: string): number {
  const { length } = config.gates.filter((gate) => pairOf(config, gate).validator === validator);
  if (length <= 4) return 3;
  return length <= 10 ? 2 : 1;
}

/** Adds `confirm` to those gates. The first gate on each file gets the harmless edits for that file. */
export async function planConfirmation(
  project: Project,
  gates: Iterable<PlannedGate>,
  seed: string,
): Promise<void> {
  const files = new Set<string>();
  for (const { plan, maker, decoys } of gates) {
    const settings = confirmSettings(project.config.validators[plan.validator]);
    // The real command builds its own tables, so it would never see a defect in ours.
    if (!settings || plan.defects.length === 0 || project.isBuilt(plan.corpus)) continue;
    plan.confirm = { defects: settings.defects ?? usualDefects(project, plan.validator) };
    const file = pairKey(plan) + plan.file;
    if (files.has(file)) continue;
    files.add(file);
    const edits = await harmlessEdits(project, project.gate(plan.id), seed, maker);
    for (const [id, edit] of edits) decoys.set(id, edit);
    plan.confirm.harmless = [...edits.keys()];
  }
}
