// What several commands start from: the configured project, a baseline, and a signing key.
import type { KeyObject } from "node:crypto";
import { loadConfig } from "../../config/load.js";
import { projectFrom } from "../../init/derive/open.js";
import type { Project } from "../../plan/project.js";
import type { Baseline } from "../../results/baseline/outcomes.js";
import { asBaseline } from "../../results/run-record.js";
import { readKey } from "../../store/keys.js";
import { Stored } from "../../store/read.js";

export async function openProject(
  config: string | undefined,
  signal?: AbortSignal,
): Promise<Project> {
  return projectFrom(await loadConfig(config), signal);
}

export function baselineAt(path: string | undefined): Baseline | undefined {
  return path === undefined ? undefined : asBaseline(Stored.run(path).record());
}

export function signingKeyAt(path: string | undefined): KeyObject | undefined {
  return path === undefined ? undefined : readKey(path, "private");
}
