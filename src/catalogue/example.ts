// Makes the before and after that the catalogue shows for a corruptor.
import seedrandom from "seedrandom";
import { parseSettings } from "../config/parse.js";
import { spliced } from "../data/backends/files/splice.js";
import type { Corruptor, Target } from "../data/corruptor.js";
import { openTable, type Source } from "../data/formats/open.js";

export interface ExampleEntry {
  /** What a gate would write. */
  settings: Record<string, unknown>;
  /** The other files that the settings name. */
  beside: Record<string, string>;
  file: string;
  before: string;
  /** Absent when the file is deleted. */
  after?: string;
}

/** Runs a corruptor at the first site of its own example, so that what is shown is what it does. */
export async function runExample(corruptor: Corruptor): Promise<ExampleEntry | undefined> {
  if (!corruptor.example) return undefined;
  const { files, settings } = corruptor.example;
  const corpus: Source & Target["corpus"] = {
    root: ".",
    files: Object.keys(files),
    bytes: (name) => Buffer.from(files[name] ?? ""),
    table: (name) => openTable(corpus, name, {}),
  };
  const { file: named = corruptor.file, ...written } = settings;
  const table = await corpus.table(String(named));
  const options = corruptor.options ? parseSettings(corruptor.options, written) : written;
  const injector = await corruptor.prepare({ file: table.name, table, corpus }, options);
  const rows = Array.from({ length: (injector.sitesFrom ?? table).rows }, (_, index) => index + 1);
  const site = rows.find((row) => injector.isSite(row));
  if (site === undefined) throw new Error(`the example of ${corruptor.name} has no site`);
  const { changes } = injector.inject(site, {
    random: seedrandom("example"),
    isDrawn: (row) => row === site,
  });
  const [edit] = table.edits(changes);
  if (!edit) throw new Error(`the example of ${corruptor.name} changes nothing`);
  const isBeside = ([name]: [string, string]) =>
    name !== edit.file && JSON.stringify(written).includes(`"${name}"`);
  return {
    settings: { use: corruptor.name, ...settings },
    beside: Object.fromEntries(Object.entries(files).filter(isBeside)),
    file: edit.file,
    before: files[edit.file] ?? "",
    ...("splices" in edit && { after: spliced(corpus.bytes(edit.file), edit.splices).toString() }),
  };
}
