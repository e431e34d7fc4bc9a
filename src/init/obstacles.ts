// Finds what would stop the first run of a configuration that `init` wrote.
import { join } from "node:path";
import { GatespikeError } from "../base/errors.js";
import { checkConfig } from "../config/load.js";
import type { Config } from "../config/schema.js";
import { driver } from "../data/backends/sql/driver.js";
import { Project } from "../plan/project.js";
import type { Draft } from "./draft.js";

/** A project of these corpora and validators, as if its configuration lay in `root`. */
function projectOf(root: string, settings: object): Project {
  return new Project(
    checkConfig({ version: 1, ...settings, source: join(root, "gatespike.draft") } as Config),
  );
}

async function obstacleIn(step: () => Promise<unknown>): Promise<string[]> {
  try {
    await step();
    return [];
  } catch (error) {
    if (!(error instanceof GatespikeError)) throw error;
    return [error.message.replace(/^the configuration: validators\.([^.:]+)\S*/, "Validator $1:")];
  }
}

/** What stands in the way of each validator, such as a tool that is not installed. None of them is called. */
export async function obstaclesTo(drafts: readonly Draft[], root: string): Promise<string[]> {
  const obstacles = drafts.map(({ found, validator, gates }) => {
    const project = projectOf(root, {
      corpora: { data: { path: found.corpus } },
      validators: { [validator]: { ...found.settings, derive: gates.length === 0 || undefined } },
      gates: gates.slice(0, 1).map(({ id, corruptor }) => ({ id, corruptor })),
    });
    return obstacleIn(async () => (await project.validator(validator)).identity());
  });
  if (drafts.some(({ foreseen }) => foreseen !== undefined))
    obstacles.push(obstacleIn(() => driver("duckdb", () => import("@duckdb/node-api"))));
  return [...new Set((await Promise.all(obstacles)).flat())];
}
