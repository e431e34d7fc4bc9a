// Makes a project of a configuration. Every command that reads gates starts here.
import type { Config } from "../../config/schema.js";
import { Project } from "../../plan/project.js";

const presetsIn = (config: Config): string[] =>
  Object.entries(config.validators).flatMap(([id, settings]) => ("preset" in settings ? id : []));

/** With the gates that its presets derive, and the checks that they list. */
export async function projectFrom(
  config: Config,
  signal: AbortSignal = new AbortController().signal,
  { mayLackGates = false } = {},
): Promise<Project> {
  const presets = presetsIn(config);
  // A run without a preset does not pay for loading the rest.
  if (presets.length === 0) return new Project(config);
  const { withBuilds } = await import("./builds.js");
  const { withChecks } = await import("./derive.js");
  const { project, builds } = await withBuilds(new Project(config), presets, signal);
  try {
    return await withChecks(project, presets, { builds, signal, mayLackGates });
  } catch (error) {
    await project.close();
    throw error;
  }
}

/** As a survey sees it: nothing is built, and the gates on built tables are left out. */
export async function unbuiltProjectFrom(config: Config, signal: AbortSignal): Promise<Project> {
  const presets = presetsIn(config);
  if (presets.length === 0) return new Project(config);
  const { withoutBuilds } = await import("./builds.js");
  const { withChecks } = await import("./derive.js");
  const project = await withoutBuilds(new Project(config), presets);
  return withChecks(project, presets, { builds: new Map(), signal, mayLackGates: true });
}
