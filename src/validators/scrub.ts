// Takes this machine's paths and times out of what a validator says.
import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import type { Blocker } from "../base/blocker.js";
import { compareText, literalPattern, shortened } from "../base/text.js";

export interface Places {
  root: string;
  scratch: string;
  /** Where the validator ran. */
  cwd: string;
  /** The configuration's folder. */
  directory: string;
  /** Of a copy on a server. */
  url?: string;
  env?: Record<string, string | undefined>;
}

function spellingsOf(path: string): string[] {
  const paths = [path, existsSync(path) ? realpathSync.native(path) : path];
  return paths.flatMap((one) => {
    const url = pathToFileURL(one);
    return [one, url.href, `file://${one}`, `file:${one}`, url.pathname, one.replaceAll("\\", "/")];
  });
}

function spellingsFrom(cwd: string, path: string): string[] {
  const route = relative(cwd, path);
  return /^[./\\]*$/.test(route) ? spellingsOf(path) : [...spellingsOf(path), route, `./${route}`];
}

interface Replacements {
  /** What stands for each spelling of a path. The copy and the project become nothing. */
  names: Map<string, string>;
  /** Finds any of those spellings, and the slashes after it. */
  pattern: RegExp;
}

function replacementsOf({ root, scratch, cwd, directory }: Places): Replacements {
  const names = new Map<string, string>();
  const isTopFolder = relative(directory, "/") === "";
  if (!isTopFolder) for (const path of spellingsOf(directory)) names.set(path, "");
  for (const path of spellingsFrom(cwd, root)) names.set(path, "");
  for (const path of spellingsFrom(cwd, scratch)) names.set(path, "{scratch}");

  // A short path, such as /data, must not be found inside another. A sandbox's is long and its own.
  const own = new Set([...spellingsOf(root), ...spellingsOf(scratch)]);
  const paths = [...names.keys()].sort((a, b) => b.length - a.length);
  const choices = paths.map(
    (path) => `${own.has(path) ? "" : "(?<![\\w./-])"}${literalPattern(path)}`,
  );
  const pattern = new RegExp(`(${choices.join("|")})(?:([\\\\/]+)|(?![\\w-]|\\.\\w))`, "g");
  return { names, pattern };
}

function compareBlockers(a: Blocker, b: Blocker): number {
  return (
    compareText(a.file ?? "", b.file ?? "") ||
    (a.row ?? -1) - (b.row ?? -1) ||
    compareText(a.field ?? "", b.field ?? "") ||
    compareText(a.code, b.code) ||
    compareText(a.message ?? "", b.message ?? "") ||
    compareText(JSON.stringify(a), JSON.stringify(b))
  );
}

/** Takes out of a validator's words all that differs between two sandboxes or two checkouts. */
export class Scrubber {
  #replacements: Replacements | undefined;

  constructor(private readonly places: Places) {}

  /** A password is hidden where it stands as a word, since a short one may be part of any name. */
  #withoutServer(text: string): string {
    const { url, env: { PGDATABASE, PGPASSWORD } = {} } = this.places;
    if (!PGDATABASE) return text;
    const withoutUrl = url ? text.replaceAll(url, "{url}") : text;
    const unnamed = withoutUrl.replaceAll(PGDATABASE, "{database}");
    if (!PGPASSWORD) return unnamed;
    const spellings = [
      PGPASSWORD,
      encodeURIComponent(PGPASSWORD),
      JSON.stringify(PGPASSWORD).slice(1, -1),
    ];
    const pattern = new RegExp(
      `(?<!\\w)(?:${spellings.map(literalPattern).join("|")})(?!\\w)`,
      "g",
    );
    return unnamed.replace(pattern, "{password}");
  }

  text(said: string): string {
    const text = this.#withoutServer(said);
    if (!/[\\/]/.test(text)) return text;
    this.#replacements ??= replacementsOf(this.places);
    const { names, pattern } = this.#replacements;
    return text.replace(pattern, (_all, path: string, slash?: string) => {
      const name = names.get(path);
      if (name) return slash ? `${name}/` : name;
      return slash ? "" : ".";
    });
  }

  #file(file: string): string {
    const { root, cwd } = this.places;
    const fromRoot = relative(root, resolve(cwd, file));
    const inCopy = !fromRoot.startsWith(`..${sep}`) && fromRoot !== ".." && !isAbsolute(fromRoot);
    // A validator that runs in a folder of the copy may name files from there, or from the root.
    const meant = inCopy && (existsSync(join(root, fromRoot)) || !existsSync(join(root, file)));
    const name = meant ? this.text(fromRoot) || "." : this.text(file);
    return name.replaceAll(sep, "/").replace(/^(\.\/)+(?=.)/, "");
  }

  /** Cleans and sorts, in place. */
  blockers<T extends Blocker>(blockers: T[]): T[] {
    const files = new Map<string, string>();
    for (const blocker of blockers) {
      const { code, message, field, file } = blocker;
      blocker.code = this.text(code);
      if (message !== undefined) blocker.message = this.text(message);
      if (field !== undefined) blocker.field = this.text(field);
      if (file === undefined) continue;
      blocker.file = files.get(file) ?? this.#file(file);
      files.set(file, blocker.file);
    }
    return blockers.sort(compareBlockers);
  }

  /** A complaint on one short line, without times, addresses, or the folders of this machine. */
  detail(complaint: string): string {
    const text = shortened(this.text(stripVTControlCharacters(complaint)), 4000)
      .replace(/(?<![\w./}:-])(?:file:\/\/)?(?:\/[\w.@+~%-]+)+\/(?=[\w.@+~-])/g, "…/")
      .replace(/(?:\d{4}-\d\d-\d\d[T ])?\b\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?/g, "…")
      .replace(/\b\d+(?:\.\d+)? ?(?:ms|s|secs?|seconds)\b|\b0x[\da-f]{6,}\b/g, "…");
    return shortened(text.replace(/\s+/g, " ").trim(), 600);
  }
}
