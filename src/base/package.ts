// Finds the files and the version of the installed package.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

// Some tests run this file from src/base/, users from dist/src/chunks/.
const root = fileURLToPath(
  new URL(import.meta.url.endsWith(".ts") ? "../.." : "../../..", import.meta.url),
);

/** The absolute path of a file that ships with gatespike, such as "dist/src/index.js". */
export function shipped(path: string): string {
  return join(root, path);
}

export function version(): string {
  return (JSON.parse(readFileSync(shipped("package.json"), "utf8")) as { version: string }).version;
}
