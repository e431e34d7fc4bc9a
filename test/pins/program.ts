// The pins know gatespike only as a user does: by its command line and its library. They import nothing from src.
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";
import { gatespike as commandLine } from "../support/project.js";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const recorded = join(repository, "test/pins/recorded");

export const read = (...path: string[]) => readFileSync(join(...path), "utf8");
export const readJson = (...path: string[]) => JSON.parse(read(...path));
export const readJsonLines = (...path: string[]) =>
  read(...path)
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

const packageJson = readJson(repository, "package.json");
export const program = join(repository, packageJson.bin.gatespike);
export const typesFile = join(repository, packageJson.exports["."].types);
export const loadLibrary = () => import(pathToFileURL(join(repository, packageJson.exports["."].default)).href);

/** A copy of a recorded folder, which is removed when the test ends. */
export function copyOf(name: string): string {
  const folder = mkdtempSync(join(tmpdir(), "pins-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  cpSync(join(recorded, name), folder, { recursive: true });
  return folder;
}

/** Runs the built command line, and gives what it printed. Any other exit code than `expectedCode` is a failure. */
export async function gatespike(cwd: string, args: string[], expectedCode = 0): Promise<string> {
  const env = { NO_COLOR: "1", FORCE_COLOR: undefined, GITHUB_ACTIONS: undefined };
  const { code, stdout, stderr } = await commandLine(cwd, args, env);
  if (code !== expectedCode) {
    throw new Error(`gatespike ${args.join(" ")} exited ${code}, not ${expectedCode}:\n${stderr}${stdout}`);
  }
  return stdout;
}
