import { digestOfValue } from "../base/digest.js";
import { SettingError } from "../base/errors.js";
import { whereOf } from "../config/load.js";
import type { GateConfig } from "../config/schema.js";
import { drawArms, samplingOf } from "./arms.js";
import { findCorruptor } from "./find-corruptor.js";
import type { Project } from "./project.js";
import { loadHash } from "./seed.js";
import type { Drawn, Spiker } from "./spiker.js";

export interface DrawnDecoy extends Drawn {
  spiker: Spiker;
}

/** Draws a gate's decoys as defects are drawn. Each is seeded by its own settings, so their order does not matter. */
export async function drawDecoys(project: Project, gate: GateConfig, seed: string): Promise<Map<string, DrawnDecoy>> {
  const decoys = new Map<string, DrawnDecoy>();
  const hash = await loadHash();
  for (const [index, written] of (gate.decoys ?? []).entries()) {
    const path = ["decoys", index];
    const { scope } = await project.atGate(gate, path, () => findCorruptor(written.use, project.directory));
    const { file, records } = gate.corruptor;
    const sharesFile = written.file === undefined || written.file === file;
    const inherited = sharesFile ? { file, records, where: scope === "file" ? undefined : whereOf(gate) } : {};
    const owner = `${gate.id}~${digestOfValue(written).slice(-8)}`;
    const spiker = await project.spikerFor(gate, path, owner, { ...inherited, ...written });
    await project.atGate(gate, path, () => {
      const sampling = samplingOf(project.config, gate, seed, scope === "file");
      let { drawn } = drawArms(hash, spiker, sampling);
      // A decoy that is never tried would pass without being measured.
      if (drawn.size === 0) ({ drawn } = drawArms(hash, spiker, { ...sampling, densities: [1] }));
      if (drawn.size === 0) {
        const where = spiker.opened.target.file;
        throw new SettingError(["use"], `${written.use} has no site in ${where}. Point it elsewhere, or remove it.`);
      }
      spiker.tryEdits(drawn);
      for (const [id, one] of drawn) decoys.set(id, { ...one, spiker });
    });
  }
  return decoys;
}
