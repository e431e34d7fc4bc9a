// Leads a command's search paths from the user's project into the copy.
import { existsSync } from "node:fs";
import { delimiter } from "node:path";
import { realPath } from "../../base/files.js";
import { shipped } from "../../base/package.js";
import { movedPath } from "../../data/backends/files/relocation.js";
import type { Move } from "../../data/dataset.js";

/** Those that say where a project or its code is. `npx`, `npm run` and an active environment set most. */
const projectVariables = [
  "PATH",
  "NODE_PATH",
  "INIT_CWD",
  "PROJECT_CWD",
  "npm_config_local_prefix",
  "npm_package_json",
  "PYTHONPATH",
  "VIRTUAL_ENV",
  "UV_PROJECT",
  "UV_PROJECT_ENVIRONMENT",
  "DBT_PROJECT_DIR",
];

export function intoCopy(env: NodeJS.ProcessEnv, moves: readonly Move[] = []): NodeJS.ProcessEnv {
  const [project] = moves;
  if (!project) return env;
  const inCopy = (path: string): string => {
    const moved = movedPath(path, moves);
    return moved !== undefined && existsSync(moved) ? moved : path;
  };
  const result = { ...env };
  for (const name of projectVariables) {
    if (env[name]) result[name] = env[name].split(delimiter).map(inCopy).join(delimiter);
  }
  const startup = shipped("src/validators/command/python-path");
  return {
    ...result,
    PYTHONPATH: [startup, result.PYTHONPATH].filter(Boolean).join(delimiter),
    GATESPIKE_ORIGINAL: realPath(project.from),
    GATESPIKE_COPY: project.to,
  };
}
