// Watches a validator's files during a run, so that no answer is counted under another's identity.
import { statSync } from "node:fs";
import { relative } from "node:path";
import { digestOfFile } from "../base/digest.js";
import { GatespikeError } from "../base/errors.js";
import { isWithin, realPath } from "../base/files.js";
import { compareText } from "../base/text.js";
import { changedAmong, type Loaded, pathOf, projectName } from "./loaded.js";
import { isFile } from "./process/program.js";

const code = /\.(?:[cm]?[jt]sx?|py|sh|rb|pl|php|[Rr]|jl|ps1|sql)$/;

interface Seen {
  /** Cheap to take after every call. Only a new one costs a digest. */
  stamp: string;
  digest: string | undefined;
}

function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "";
}

function look(path: string): Seen {
  return { stamp: stampOf(path), digest: isFile(path) ? digestOfFile(path) : undefined };
}

export class Watch {
  readonly #seen = new Map<string, Seen>();
  readonly #loaded = new Map<string, string>();
  readonly #reported = new Set<string>();
  #named: ReadonlySet<string> | undefined;
  #hasCalled = false;

  constructor(
    private readonly id: string,
    private readonly directory: string,
    /** The files that its settings and `inputs` name today. */
    private readonly namedFiles: () => string[],
  ) {}

  /** From the first time that the identity is taken. */
  begin(): void {
    if (this.#named) return;
    this.#named = new Set(this.namedFiles().map(realPath));
    for (const path of this.#named) if (!path.endsWith(".log")) this.#seen.set(path, look(path));
  }

  /** Takes in what a host says that it loaded. What lies in the copy is the corpus's. */
  noteLoaded(paths: readonly string[], copy: readonly string[]): void {
    for (const reported of paths.filter((path) => !this.#reported.has(path))) {
      this.#reported.add(reported);
      const path = realPath(reported);
      const name = projectName(path, this.directory);
      if (name === undefined || this.#named?.has(path) || this.#loaded.has(name)) continue;
      if (!copy.some((folder) => isWithin(path, folder))) this.#add(name);
    }
  }

  /** Takes in what the validator loaded for answers from elsewhere, unless files differ here. It gives those. */
  adopt(loaded: Loaded): string[] {
    const fresh = Object.entries(loaded).filter(([name, one]) => this.#loaded.get(name) !== one);
    const changed = changedAmong(Object.fromEntries(fresh), this.directory);
    if (changed.length > 0) return changed;
    for (const [name] of fresh) if (!this.#loaded.has(name)) this.#add(name);
    return [];
  }

  /** Undefined when it loaded nothing but the files that it names. */
  loaded(): Loaded | undefined {
    if (this.#loaded.size === 0) return undefined;
    return Object.fromEntries([...this.#loaded].sort(([a], [b]) => compareText(a, b)));
  }

  /** Throws if a file changed. One that is no code and that the first control wrote is the validator's own output. */
  afterCall(): void {
    if (!this.#named) return;
    const isFirst = !this.#hasCalled;
    this.#hasCalled = true;
    for (const [path, seen] of this.#seen) {
      if (stampOf(path) === seen.stamp) continue;
      const now = look(path);
      if (isFirst && this.#named.has(path) && !code.test(path)) this.#seen.delete(path);
      else if (now.digest === seen.digest) this.#seen.set(path, now);
      else throw this.changed(relative(realPath(this.directory), path));
    }
  }

  /** As `afterCall`, and no code may have joined the files that it names. */
  requireUnchanged(): void {
    this.afterCall();
    const added = this.namedFiles().find(
      (path) => code.test(path) && this.#named?.has(realPath(path)) === false,
    );
    if (added) throw this.changed(relative(this.directory, added));
  }

  changed(what: string): GatespikeError {
    return new GatespikeError(
      "validator-changed",
      `validator-changed: validator "${this.id}" changed during the run (${what}), so its answers are not those of one check. Run again, and leave it as it is until the run ends.`,
    );
  }

  #add(name: string): void {
    const path = pathOf(name, this.directory);
    const seen = look(path);
    this.#seen.set(path, seen);
    this.#loaded.set(name, seen.digest ?? "");
  }
}
