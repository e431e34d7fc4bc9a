import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { GatespikeError } from "../base/errors.js";
import { isWithin, realPath } from "../base/files.js";
import { outputNames } from "../base/output-names.js";
import { shown } from "../config/document.js";
import { looksLikeTable } from "../corpus/formats/open.js";
import type { Project } from "../plan/project.js";

function corpusPaths({ config, directory }: Project): string[] {
  return Object.values(config.corpora).map(({ path }) => resolve(directory, path));
}

/** A copy leaves out an output folder, so data in one would go unseen. */
export function refuseDataIn(out: string, project: Project): void {
  if (!corpusPaths(project).some((root) => isWithin(out, root) && realPath(out) !== realPath(root))) return;
  const ours = new Set<string>(Object.values(outputNames));
  const data = readdirSync(out).find((name) => looksLikeTable(name) && !ours.has(name));
  if (data === undefined) return;
  const message = `--out ${shown(out)} holds ${data}, a part of the corpus. Give the output a folder of its own.`;
  throw new GatespikeError("invalid-argument", message);
}

export function keyWarning(key: string, project: Project): string | undefined {
  if (!corpusPaths(project).some((root) => isWithin(key, root))) return undefined;
  return `The signing key ${key} is inside a corpus, so every copy holds it and the validator can read it. Move it out.`;
}
