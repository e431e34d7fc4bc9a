// Asks Python's own parser about a file of the user's, without running that file.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { ClaimsContext } from "../../src/plugin.js";
import { type Settings, unusable } from "./claims.js";
import { mapping, text, texts } from "./loose.js";
import { packageFile } from "./paths.js";

/** What one of our scripts prints as JSON when it is given the folder and the file. It may print a `fault`. */
export async function parsePython(
  script: string,
  file: string,
  { folder, signal, findPython }: ClaimsContext,
): Promise<Settings> {
  let printed: Settings;
  try {
    // Isolated, so that no file of the user's can stand in for a module that the script imports.
    const args = ["-I", "-B", packageFile(script), folder.root, file];
    const options = { signal, timeout: 60_000, maxBuffer: 1 << 26 };
    const { stdout } = await promisify(execFile)(findPython(), args, options);
    printed = mapping(JSON.parse(stdout));
  } catch (error) {
    signal.throwIfAborted();
    printed = { fault: (error as Error).message.trim().split("\n").at(-1) };
  }
  if (printed.fault) throw unusable(`Python could not read it: ${text(printed.fault)}`);
  return printed;
}

/** The project's own Python files that a file imports, and that those do. A change in one changes the check. */
export async function localImports(file: string, context: ClaimsContext): Promise<string[]> {
  const { imports } = await parsePython("gates/preset_kit/local_imports.py", file, context);
  return texts(imports);
}
