// Lists and reads the user's own files in a folder.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { LineCounter, parseDocument } from "yaml";
import { codeOf, GatespikeError, messageOf, SettingError } from "../base/errors.js";
import { isOutputFolder } from "../base/output-names.js";
import { compareText } from "../base/text.js";
import { withoutGzip } from "../config/formats.js";
import type { ProjectFolder } from "../validators/presets/claims.js";

const notOurs = /^(\.|(node_modules|venv|site-packages|__pycache__)$)/;
const mostFiles = 50_000;
const largestDefinition = 8 << 20;

function isSkipped(path: string): boolean {
  return (
    ["pyvenv.cfg", "conda-meta"].some((name) => existsSync(join(path, name))) ||
    isOutputFolder(path)
  );
}

function entriesOf(path: string) {
  try {
    return readdirSync(path, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name));
  } catch (error) {
    if (codeOf(error) === "EACCES") return [];
    throw error;
  }
}

function statOf(path: string) {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** The user's own files in a folder, nearest first. Names are from its root, with "/" between the parts. */
export class Folder implements ProjectFolder {
  #files: string[] | undefined;

  /** `skipped` has more names to pass over, at any depth. `outside` has more folders to list. */
  constructor(
    readonly root: string,
    private readonly skipped: readonly string[] = [],
    private readonly outside: readonly string[] = [],
  ) {}

  /** Listed when first asked for, since most readers of a known definition never ask. */
  get files(): string[] {
    this.#files ??= this.#list();
    return this.#files;
  }

  #list(): string[] {
    const { root, skipped } = this;
    const files: string[] = [];
    const waiting = ["", ...this.outside.map((folder) => `${folder}/`)];
    const seen = new Set<string>();
    for (const prefix of waiting) {
      for (const entry of entriesOf(join(root, prefix))) {
        if (notOurs.test(entry.name) || entry.name.startsWith("gatespike")) continue;
        if (skipped.includes(entry.name)) continue;
        const name = prefix + entry.name;
        const stats = entry.isFile() ? undefined : statOf(join(root, name));
        if (entry.isFile() || stats?.isFile()) files.push(name);
        if (!stats?.isDirectory()) continue;
        // A link may lead back up.
        const identity = `${stats.dev}:${stats.ino}`;
        if (seen.has(identity) || isSkipped(join(root, name))) continue;
        seen.add(identity);
        const isRoot = entry.isSymbolicLink() && stats.ino === statSync(root).ino;
        if (!isRoot) waiting.push(`${name}/`);
      }
      if (files.length > mostFiles) {
        const remedy = "Name the folder that holds the data and its checks: gatespike init FOLDER.";
        throw new GatespikeError("limit-exceeded", `${root} has more than 50,000 files. ${remedy}`);
      }
    }
    return files;
  }

  has(file: string): boolean {
    return statOf(join(this.root, file))?.isFile() === true;
  }

  /** Empty for a file that is too large to be a definition, or cannot be read. */
  text(file: string): string {
    const path = join(this.root, file);
    try {
      if (statSync(path).size > largestDefinition) return "";
      const bytes = readFileSync(path);
      const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0] ?? 0] ?? "utf-8";
      return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
    } catch {
      return "";
    }
  }

  /** A JSON or YAML file. As in Python, the last of two equal keys counts. */
  document(file: string): unknown {
    if (!this.has(file)) throw new SettingError([], `there is no file ${file}`);
    const lineCounter = new LineCounter();
    const options = {
      lineCounter,
      merge: true,
      uniqueKeys: false,
      prettyErrors: false,
      logLevel: "silent",
    } as const;
    const document = parseDocument(this.text(file), options);
    const [fault] = document.errors;
    if (fault)
      throw new SettingError(
        [],
        `line ${lineCounter.linePos(fault.pos[0]).line} of ${file} does not parse: ${fault.message}`,
      );
    try {
      // Through JSON, which refuses an alias that holds itself.
      return JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: 10_000 }) ?? null));
    } catch (error) {
      throw new SettingError([], `${file}: ${messageOf(error).split("\n")[0]}`, { cause: error });
    }
  }

  around(files: readonly string[]): string {
    let folder = posix.dirname(files[0] ?? ".");
    while (!files.every((file) => isUnder(file, folder))) folder = posix.join(folder, "..");
    return folder;
  }
}

export const stemOf = (file: string): string => posix.parse(withoutGzip(file)).name;

export const isUnder = (file: string, folder: string): boolean =>
  !/^\.\.(\/|$)/.test(posix.relative(folder, file));
