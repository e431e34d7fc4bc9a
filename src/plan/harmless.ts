// Harmless edits that need no settings. A check that rejects them all rejects any change.
import { GatespikeError } from "../base/errors.js";
import { pairOf } from "../config/load.js";
import type { CorruptorConfig, GateConfig } from "../config/schema.js";
import type { Dataset } from "../data/dataset.js";
import type { Table } from "../data/table.js";
import type { DrawnDecoy } from "./decoys.js";
import { DefectMaker } from "./defect-maker.js";
import type { Project } from "./project.js";
import { instanceSeed, loadHash } from "./seed.js";

type Place = Pick<CorruptorConfig, "file" | "records">;

/** They change no value. */
const ofForm = ["swapped-records", "quoted-value", "line-ends"];
const sampledRows = 200;

/** An edit that does not fit this file is left out. */
async function ifItFits<T>(make: () => T | Promise<T>): Promise<T[]> {
  try {
    return [await make()];
  } catch (error) {
    if (error instanceof GatespikeError) return [];
    throw error;
  }
}

async function makersOf(
  owner: string,
  candidates: readonly CorruptorConfig[],
  dataset: Dataset,
  directory: string,
): Promise<DefectMaker[]> {
  const makers: DefectMaker[] = [];
  for (const settings of candidates) {
    const open = () => DefectMaker.open(`${owner}~${settings.use}`, settings, dataset, directory);
    makers.push(...(await ifItFits(open)));
  }
  return makers.filter(({ sites }) => sites.length > 0);
}

/** A maker for each edit of a table's form that fits it. */
export function harmlessMakers(
  owner: string,
  place: Place,
  dataset: Dataset,
  directory: string,
): Promise<DefectMaker[]> {
  return makersOf(
    owner,
    ofForm.map((use) => ({ use, ...place })),
    dataset,
    directory,
  );
}

/** A field with few values, each of them common. */
function categoryOf(table: Table): string | undefined {
  const rows = Array.from({ length: Math.min(table.rows, sampledRows) }, (_, at) => at + 1);
  return table.fields().find((field) => {
    const column = table.column(field);
    const values = rows.filter((row) => column.hasValue(row)).map((row) => column.text(row));
    const { size } = new Set(values);
    return size > 1 && size <= values.length / 3;
  });
}

/** One edit of each kind for a gate's file. One changes a value, since a sound check may insist on order and form. */
export async function harmlessEdits(
  project: Project,
  gate: GateConfig,
  seed: string,
  { opened }: DefectMaker,
): Promise<Map<string, DrawnDecoy>> {
  const dataset = await project.dataset(pairOf(project.config, gate).corpus);
  const { table, files, target } = opened;
  const file = table?.key ? target.file : (gate.corruptor.file ?? target.file);
  const place = { file, records: gate.corruptor.records };
  const candidates: CorruptorConfig[] = ofForm.map((use) =>
    use === "line-ends" && files.length > 1 ? { use, file: files[0] } : { use, ...place },
  );
  const [field] = table ? await ifItFits(() => categoryOf(table)) : [];
  if (field !== undefined) candidates.push({ use: "other-category", ...place, field });

  const hash = await loadHash();
  const edits = new Map<string, DrawnDecoy>();
  for (const maker of await makersOf(gate.id, candidates, dataset, project.directory)) {
    await ifItFits(() => {
      for (const drawn of maker.draw(instanceSeed(hash, seed, "0", maker.owner), 1)) {
        maker.alone(drawn);
        edits.set(drawn.defect.id, { ...drawn, maker });
      }
    });
  }
  return edits;
}
