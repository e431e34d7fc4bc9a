// Finds the Python to run.
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { SettingError } from "../../base/errors.js";
import { findProgram } from "../process/program.js";

function pythonOf(environment: string): string | undefined {
  return ["bin/python", "Scripts/python", "./python"]
    .map((name) => findProgram(name, environment))
    .find(Boolean);
}

/** A folder and those above it, up to the root of its repository. */
function upwards(folder: string): string[] {
  const isTop = existsSync(join(folder, ".git")) || dirname(folder) === folder;
  return isTop ? [folder] : [folder, ...upwards(dirname(folder))];
}

/** The Python that was named, else the active environment's, a neighbouring one's, or the first on PATH. */
export function findInterpreter(
  named: string | undefined,
  directory: string,
  script?: string,
): string {
  if (named !== undefined) {
    const found = findProgram(named, directory) ?? pythonOf(resolve(directory, named));
    if (found) return found;
    throw new SettingError(
      ["interpreter"],
      `there is no Python at "${named}". Give its path, or its name on PATH.`,
    );
  }
  const { VIRTUAL_ENV, CONDA_PREFIX, CONDA_DEFAULT_ENV } = process.env;
  const folders = [directory, ...(script ? [dirname(script)] : []), ...upwards(directory)];
  const near = folders.flatMap((folder) => [join(folder, ".venv"), join(folder, "venv")]);
  // Conda activates "base" in every shell, so that one is no choice of the user's.
  const conda = CONDA_DEFAULT_ENV === "base" ? [...near, CONDA_PREFIX] : [CONDA_PREFIX, ...near];
  const inEnvironment = [VIRTUAL_ENV, ...conda]
    .map((folder) => folder && pythonOf(folder))
    .find(Boolean);
  const found =
    inEnvironment || (findProgram("python3", directory) ?? findProgram("python", directory));
  if (found) return found;
  throw new SettingError(
    [],
    "no Python was found. Install Python 3.9 or later, or name one with `interpreter`.",
  );
}
