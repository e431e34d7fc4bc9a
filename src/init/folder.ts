import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { LineCounter, parseDocument } from "yaml";
import { codeOf, GatespikeError, messageOf } from "../base/errors.js";
import { isOutputFolder } from "../base/output-names.js";
import { compareText } from "../base/text.js";

const notOurs = /^(\.|(node_modules|venv|target|dbt_packages|dbt_modules|site-packages|__pycache__|uncommitted)$)/;
const mostFiles = 50_000;
const largestDefinition = 8 << 20;

/** A definition that gives no validator, and why. */
export class Unusable extends Error {}

function isSkipped(path: string): boolean {
  return ["pyvenv.cfg", "conda-meta"].some((name) => existsSync(join(path, name))) || isOutputFolder(path);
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
export class Folder {
  readonly files: string[] = [];

  constructor(readonly root: string) {
    const waiting = [""];
    const seen = new Set<string>();
    for (const prefix of waiting) {
      for (const entry of entriesOf(join(root, prefix))) {
        if (notOurs.test(entry.name) || entry.name.startsWith("gatespike")) continue;
        const name = prefix + entry.name;
        const stats = entry.isFile() ? undefined : statOf(join(root, name));
        if (entry.isFile() || stats?.isFile()) this.files.push(name);
        // A link may lead back up.
        else if (stats?.isDirectory() && !seen.has(`${stats.dev}:${stats.ino}`) && !isSkipped(join(root, name))) {
          seen.add(`${stats.dev}:${stats.ino}`);
          if (!entry.isSymbolicLink() || stats.ino !== statSync(root).ino) waiting.push(`${name}/`);
        }
      }
      if (this.files.length > mostFiles) {
        const remedy = "Name the folder that holds the data and its checks: gatespike init FOLDER.";
        throw new GatespikeError("limit-exceeded", `${root} has more than 50,000 files. ${remedy}`);
      }
    }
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
    if (!this.has(file)) throw new Unusable(`there is no file ${file}`);
    const lineCounter = new LineCounter();
    const options = { lineCounter, merge: true, uniqueKeys: false, prettyErrors: false, logLevel: "silent" } as const;
    const document = parseDocument(this.text(file), options);
    const [fault] = document.errors;
    if (fault)
      throw new Unusable(`line ${lineCounter.linePos(fault.pos[0]).line} of ${file} does not parse: ${fault.message}`);
    try {
      // Through JSON, which refuses an alias that holds itself.
      return JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: 10_000 }) ?? null));
    } catch (error) {
      throw new Unusable(`${file}: ${messageOf(error).split("\n")[0]}`);
    }
  }
}

export const stemOf = (file: string): string => posix.parse(file).name;

/** A path that one file gives, from the folder's root. */
export const beside = (file: string, path: string): string => posix.join(posix.dirname(file), path);

export const isUnder = (file: string, folder: string): boolean => !posix.relative(folder, file).startsWith("../");

/** The nearest folder that holds all of these files. */
export function folderAround(files: readonly string[]): string {
  let folder = posix.dirname(files[0] ?? ".");
  while (!files.every((file) => isUnder(file, folder))) folder = posix.join(folder, "..");
  return folder;
}
