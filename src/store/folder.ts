// The output folder.
import { lstatSync, mkdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { GatespikeError } from "../base/errors.js";
import { realPath } from "../base/files.js";
import { isOutputFolder, outputNames } from "../base/output-names.js";
import { shown } from "../config/document.js";
import { type Author, authorOf, type Written, writtenBy } from "./authorship.js";
import { writeWhole } from "./files.js";
import { Lock } from "./lock.js";

/** A run's outputs, in the order in which they are removed: the pass first, and the plan, which marks the folder, last. */
const outputs = (
  ["manifest", "report", "junit", "markdown", "html", "replays", "answers", "plan"] as const
).map((name) => outputNames[name]);

/** An output folder, locked. It removes and replaces only what gatespike wrote, which it tells by content. */
export class OutputFolder {
  readonly path: string;
  readonly #lock: Lock;
  readonly #written: Written = {};

  /** Takes the lock and removes the last run's reports. `inputs` are stored runs that this one reads. */
  constructor(
    path: string,
    options: { workspace?: string; inputs?: Record<string, string[]>; keep?: boolean } = {},
  ) {
    this.path = resolve(path);
    for (const [role, folders] of Object.entries(options.inputs ?? {})) {
      if (!folders.some((folder) => realPath(folder) === realPath(path))) continue;
      const remedy = "Copy it elsewhere first, or choose another --out.";
      throw new GatespikeError(
        "invalid-argument",
        `${shown(this.path)} is both ${role} and --out. ${remedy}`,
      );
    }
    const names = [...outputs, outputNames.journal];
    if (!isOutputFolder(this.path)) this.#refuse(names.filter((name) => this.has(name)));
    mkdirSync(this.path, { recursive: true });
    this.#lock = new Lock(this.path, options.workspace, () => {
      if (options.keep) return;
      // Ours go first, so that no old pass stays beside the user's file.
      this.clear();
      this.refuseForeign(names);
    });
  }

  file(name: string): string {
    return join(this.path, name);
  }

  has(name: string): boolean {
    return lstatSync(this.file(name), { throwIfNoEntry: false }) !== undefined;
  }

  /** Gives the file's digest. */
  write(name: string, parts: Iterable<string>): string {
    this.#lock.assertHeld();
    this.refuseForeign([name]);
    this.#written[name] = writeWhole(this.file(name), parts);
    return this.#written[name];
  }

  /** Refuses to go on if one of these files is the user's. */
  refuseForeign(names: readonly string[]): void {
    const recorded = this.#recorded();
    const isForeign = (name: string): boolean =>
      ["edited", "user"].includes(this.#authorOf(name, recorded));
    this.#refuse(names.filter(isForeign));
  }

  /** Leaves a file of the user's alone. */
  remove(name: string): void {
    if (this.#authorOf(name) === "gatespike") rmSync(this.file(name), { force: true });
  }

  clear(): void {
    const recorded = this.#recorded();
    const authors = new Map<string, Author>(
      outputs.map((name) => [name, this.#authorOf(name, recorded)]),
    );
    for (const [name, author] of authors) {
      if (author === "gatespike") rmSync(this.file(name), { force: true });
    }
    rmSync(this.file(outputNames.draft), { force: true });
    // Without the manifest, the next run would take an edited report for ours.
    const edited = Object.entries(recorded).filter(([name]) => authors.get(name) === "edited");
    const wasMarked = Object.keys(writtenBy(this.file(outputNames.marker))).length > 0;
    if (edited.length > 0 || wasMarked) this.#mark(Object.fromEntries(edited));
  }

  /** Notes what was written so far, where no manifest will. */
  markWritten(): void {
    this.#mark(this.#written);
  }

  release(): void {
    this.#lock.release();
  }

  #mark(outputs: Written): void {
    writeWhole(this.file(outputNames.marker), [JSON.stringify({ outputs })]);
  }

  #recorded(): Written {
    const { marker, manifest } = outputNames;
    return { ...writtenBy(this.file(marker)), ...writtenBy(this.file(manifest)) };
  }

  #authorOf(name: string, recorded = this.#recorded()): Author {
    return authorOf(this.path, name, recorded[name]);
  }

  #refuse(foreign: readonly string[]): void {
    if (foreign.length === 0) return;
    const files = foreign.map((name) => shown(this.file(name))).join(", ");
    const fault =
      foreign.length === 1
        ? "was not written by gatespike, or was changed since. Move it"
        : "were not written by gatespike, or were changed since. Move them";
    throw new GatespikeError("invalid-argument", `${files} ${fault}, or choose another --out.`);
  }
}
