// Checks where keys and kept copies lie, seen from the corpora.
import { existsSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { GatespikeError } from "../../base/errors.js";
import { isWithin } from "../../base/files.js";
import { shown } from "../../config/document.js";
import type { Dataset } from "../../data/dataset.js";
import type { Project } from "../../plan/project.js";

/** A corpus on Postgres has none. */
export function corpusPaths({ config, directory }: Project): string[] {
  return Object.values(config.corpora).flatMap(({ path }) =>
    path ? resolve(directory, path) : [],
  );
}

export function keyWarning(key: string | undefined, project: Project): string | undefined {
  if (key === undefined) return undefined;
  if (!corpusPaths(project).some((root) => isWithin(key, root))) return undefined;
  return `The signing key ${key} is inside a corpus, so every copy holds it and the validator can read it. Move it out.`;
}

/** The absolute path for `--keep`, which must be a new or empty folder outside the corpus. */
export function folderToKeep(flag: string | undefined, { onDisk }: Dataset): string | undefined {
  if (flag === undefined) return undefined;
  const keep = resolve(flag);
  const fault = (reason: string): GatespikeError =>
    new GatespikeError(
      "invalid-argument",
      `--keep ${shown(keep)} ${reason}. Name a new folder outside the corpus.`,
    );
  if (existsSync(keep) && readdirSync(keep).length > 0) throw fault("is not empty");
  if (!onDisk.isFile && onDisk.files.length > 0 && isWithin(keep, onDisk.root))
    throw fault("is inside the corpus");
  return keep;
}
