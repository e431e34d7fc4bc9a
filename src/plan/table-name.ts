// Turns a gate's `file` and `table` into the name of a part of its corpus.

import { SettingError } from "../base/errors.js";
import { withoutDotSlash } from "../base/files.js";
import { isMapping } from "../base/mapping.js";
import type { CorruptorConfig, GateConfig } from "../config/schema.js";
import type { Corruptor } from "../data/corruptor.js";
import type { Dataset } from "../data/dataset.js";

/** The files in which these gates name a table, for `openDataset`. "" stands for one that is not named. */
export function databasesOf(gates: readonly GateConfig[]): string[] {
  const places = gates
    .flatMap((gate) => [gate.corruptor, ...(gate.decoys ?? [])])
    .flatMap((settings) =>
      [settings, settings.references, settings.referencedBy]
        .filter(isMapping)
        .map(({ file = settings.file ?? "", table }) => ({ file: String(file), table })),
    );
  // Without `table`, a name that leads into a file is still that of a table.
  return places.flatMap(({ file, table }) => {
    const name = withoutDotSlash(file);
    return table === undefined ? (/^(.+\.\w+)\/[^/]+$/.exec(name)?.[1] ?? []) : name;
  });
}

/** The settings with `file` for the table's whole name. Outside a database, `table` may be a corruptor's own option. */
export function withTableAsFile(
  settings: CorruptorConfig,
  corruptor: Corruptor,
  dataset: Dataset,
): CorruptorConfig {
  const { table, ...rest } = settings;
  if (table === undefined) return rest;
  const part = dataset.tablePart?.(settings.file, String(table));
  if (part !== undefined) return { ...rest, file: part };
  if (settings.use !== corruptor.name) return settings;
  const { postgres, path } = dataset.settings;
  if (postgres) throw new SettingError(["file"], "a Postgres corpus has no files. Remove this.");
  if (settings.file === undefined && !dataset.onDisk.isFile)
    throw new SettingError(
      ["file"],
      "is missing. Name the SQLite or DuckDB file that holds the table.",
    );
  const fault = `${settings.file ?? path} is no SQLite or DuckDB file of the corpus, so it has no tables.`;
  throw new SettingError(["table"], `${fault} Name one, or remove this.`);
}
