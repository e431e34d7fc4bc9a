// Draws a gate's harmless edits.
import { digestOfValue } from "../base/digest.js";
import { SettingError } from "../base/errors.js";
import { pairOf, whereOf } from "../config/load.js";
import type { GateConfig } from "../config/schema.js";
import { drawArms, samplingOf } from "./arms.js";
import type { DefectMaker, Drawn } from "./defect-maker.js";
import { findCorruptor } from "./find-corruptor.js";
import type { Project } from "./project.js";
import { loadHash } from "./seed.js";

export interface DrawnDecoy extends Drawn {
  maker: DefectMaker;
}

/** Draws a gate's decoys as defects are drawn. Each is seeded by its own settings, so their order does not matter. */
export async function drawDecoys(
  project: Project,
  gate: GateConfig,
  seed: string,
): Promise<Map<string, DrawnDecoy>> {
  const decoys = new Map<string, DrawnDecoy>();
  const hash = await loadHash();
  for (const [index, written] of (gate.decoys ?? []).entries()) {
    const path = ["decoys", index];
    const { scope } = await project.atGate(gate, path, () =>
      findCorruptor(written.use, project.directory),
    );
    const { file, records } = gate.corruptor;
    // Outside a database, `table` is an option of the gate's own corruptor.
    const dataset = await project.dataset(pairOf(project.config, gate).corpus);
    const isTable = dataset.tablePart?.(file, "") !== undefined;
    const table = isTable ? gate.corruptor.table : undefined;
    const namesOther = isTable && written.table !== undefined && written.table !== table;
    const sharesFile = (written.file === undefined || written.file === file) && !namesOther;
    const inherited = sharesFile
      ? { file, table, records, where: scope === "file" ? undefined : whereOf(gate) }
      : { ...(namesOther && { file }) };
    const owner = `${gate.id}~${digestOfValue(written).slice(-8)}`;
    const maker = await project.makerFor(gate, path, owner, { ...inherited, ...written });
    await project.atGate(gate, path, () => {
      const sampling = samplingOf(project.config, gate, seed, scope === "file");
      let { drawn } = drawArms(hash, maker, sampling);
      // A decoy that is never tried would pass without being measured.
      if (drawn.size === 0) ({ drawn } = drawArms(hash, maker, { ...sampling, densities: [1] }));
      if (drawn.size === 0) {
        const where = maker.opened.target.file;
        throw new SettingError(
          ["use"],
          `${written.use} has no site in ${where}. Point it elsewhere, or remove it.`,
        );
      }
      maker.tryEdits(drawn);
      for (const [id, one] of drawn) decoys.set(id, { ...one, maker });
    });
  }
  return decoys;
}
