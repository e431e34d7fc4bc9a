// The digest of a validator, and the files that go into it.

import { existsSync, readdirSync, realpathSync } from "node:fs";
import { isAbsolute, join, resolve, sep } from "node:path";
import picomatch from "picomatch";
import { digestOfFile, digestOfValue } from "../base/digest.js";
import { SettingError } from "../base/errors.js";
import { nameFrom } from "../base/files.js";
import { isOutputFolder } from "../base/output-names.js";
import type { ValidatorConfig } from "../config/validator-schema.js";
import type { Kind } from "./kind.js";
import { isFile, isFolder } from "./process/program.js";

const posix = (path: string): string => path.replaceAll(sep, "/");

const leftOut = new Set([
  ".git",
  "__pycache__",
  "node_modules",
  ".pytest_cache",
  ".mypy_cache",
  ".ruff_cache",
]);

/** A file, or the files under a folder, without caches, installed packages and our own output. */
export function filesUnder(
  path: string,
  depth = Number.POSITIVE_INFINITY,
  above: readonly string[] = [],
): string[] {
  if (isFile(path)) return [path];
  if (depth < 1 || !isFolder(path)) return [];
  const real = realpathSync(path);
  const isTools = ["pyvenv.cfg", "conda-meta"].some((name) => existsSync(join(path, name)));
  if (above.includes(real) || isTools || (above.length > 0 && isOutputFolder(path))) return [];
  const names = readdirSync(path).filter((name) => !leftOut.has(name));
  return names.flatMap((name) => filesUnder(join(path, name), depth - 1, [...above, real]));
}

function matching(pattern: string, directory: string): string[] {
  if (existsSync(resolve(directory, pattern))) return filesUnder(resolve(directory, pattern));
  const { base, glob } = picomatch.scan(pattern, { unescape: true });
  if (!glob) return [];
  const start = resolve(directory, base);
  const matches = picomatch(glob, { dot: true });
  const files = filesUnder(start, glob.includes("**") ? undefined : glob.split("/").length);
  return files.filter((file) => matches(nameFrom(start, file)));
}

/** The files that `inputs` covers. A glob that starts with "!" takes files out again. */
export function inputFiles(inputs: readonly string[], directory: string): string[] {
  const files = new Set<string>();
  inputs.forEach((pattern, index) => {
    const excludes = pattern.startsWith("!");
    const found = matching(pattern.replace(/^!/, ""), directory);
    if (found.length === 0 && !excludes) {
      throw new SettingError(
        ["inputs", index],
        `"${pattern}" matches no file. Globs start from this file's folder.`,
      );
    }
    for (const file of found) {
      if (excludes) files.delete(file);
      else files.add(file);
    }
  });
  return [...files];
}

// What runs the checks is not the checks: it differs between machines, and alone it would pin nothing.
const interpreter =
  /(^|\/)(node|python[\d.]*|pypy[\d.]*|(ba|z|da)?sh|env|ruby|perl|php|Rscript|java|uv|npx)(\.exe)?$/;
const installed = /^\/(usr\/)?s?bin\/|\/node_modules\/\.bin\//;

function isTool(path: string): boolean {
  const inEnvironment =
    /\/(bin|Scripts)\/[^/]+$/.test(posix(path)) && existsSync(join(path, "../../pyvenv.cfg"));
  return inEnvironment || interpreter.test(posix(path)) || installed.test(posix(path));
}

/** Paths in the settings are made relative, so that another checkout gives the same digest. */
function portable(settings: ValidatorConfig, directory: string): unknown {
  return JSON.parse(JSON.stringify(settings), (_key, value: unknown) => {
    if (typeof value !== "string") return value;
    if (isAbsolute(value) && interpreter.test(posix(value)))
      return value.slice(value.lastIndexOf(sep) + 1);
    if (isAbsolute(value) && !/\s/.test(value) && !isTool(value) && isFile(value))
      return nameFrom(directory, value);
    return directory === sep ? value : value.replaceAll(directory, ".");
  });
}

function namedBy(settings: ValidatorConfig, kind: Kind, directory: string) {
  const named = kind.files().filter((path) => !isTool(path));
  const inputs = inputFiles(settings.inputs ?? [], directory);
  return { named, inputs, paths: [...new Set([...named, ...inputs])].sort() };
}

/** The files that go into the digest. */
export function identityFiles(settings: ValidatorConfig, kind: Kind, directory: string): string[] {
  return namedBy(settings, kind, directory).paths;
}

export function identityOf(
  settings: ValidatorConfig,
  kind: Kind,
  directory: string,
  version: unknown,
) {
  const { named, inputs, paths } = namedBy(settings, kind, directory);
  // Where a file outside the project lies, seen from here, depends on where the checkout is. Its content does not.
  const nameOf = (path: string): string =>
    JSON.stringify(settings).includes(path) ? "" : nameFrom(directory, path);
  const files = paths.map((path) => `${digestOfFile(path)} ${nameOf(path)}`).sort();
  const digest = digestOfValue({ settings: portable(settings, directory), files, version });
  const pinned =
    inputs.length > 0 ||
    named.some((path) => !kind.isData?.(path)) ||
    kind.isPinnedElsewhere?.() === true;
  return { digest, pinned, files: paths };
}
