import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { GatespikeError } from "../base/errors.js";
import { realPath } from "../base/files.js";
import { isOutputFolder, outputNames } from "../base/output-names.js";
import { shown } from "../config/document.js";
import { writeWhole } from "./files.js";
import { Lock } from "./lock.js";

/** A run's outputs, in the order in which they are removed: the pass first, and the plan, which marks the folder, last. */
const outputs = (
  ["manifest", "report", "junit", "markdown", "html", "replays", "answers", "draft", "plan"] as const
).map((name) => outputNames[name]);

/** An output folder, locked. It removes only what gatespike wrote. */
export class OutputFolder {
  readonly path: string;
  readonly #lock: Lock;

  /** Takes the lock and removes the last run's reports. `inputs` are stored runs that this one reads. */
  constructor(path: string, terms: { workspace?: string; inputs?: Record<string, string[]>; keep?: boolean } = {}) {
    this.path = resolve(path);
    for (const [role, folders] of Object.entries(terms.inputs ?? {})) {
      if (!folders.some((folder) => realPath(folder) === realPath(path))) continue;
      const remedy = "Copy it elsewhere first, or choose another --out.";
      throw new GatespikeError("invalid-argument", `${shown(this.path)} is both ${role} and --out. ${remedy}`);
    }
    const [foreign] = isOutputFolder(this.path)
      ? []
      : [...outputs, outputNames.journal].filter((name) => this.has(name));
    if (foreign) {
      const message = `${shown(this.file(foreign))} was not written by gatespike. Move it, or choose another --out.`;
      throw new GatespikeError("invalid-argument", message);
    }
    mkdirSync(this.path, { recursive: true });
    this.#lock = new Lock(this.path, terms.workspace, () => terms.keep || this.clear());
  }

  file(name: string): string {
    return join(this.path, name);
  }

  has(name: string): boolean {
    return existsSync(this.file(name));
  }

  /** Gives the file's digest. */
  write(name: string, parts: Iterable<string>): string {
    this.#lock.assertHeld();
    return writeWhole(this.file(name), parts);
  }

  clear(): void {
    for (const name of outputs) rmSync(this.file(name), { force: true });
  }

  release(): void {
    this.#lock.release();
  }
}
