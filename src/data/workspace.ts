// The temporary folder of one run.
import { randomBytes } from "node:crypto";
import { mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { realPath, removeTree } from "../base/files.js";
import type { Dataset, Sandbox } from "./dataset.js";

/** The temporary folder that holds a run's sandboxes. It is made with the first one. */
export class Workspace {
  readonly path = join(realPath(tmpdir()), `gatespike-${randomBytes(6).toString("hex")}`);
  #sandboxes = 0;

  /** Removes what a killed run left, given the path that it recorded. */
  static removeLeftover(path: string): void {
    if (/^gatespike-[0-9a-f]{12}$/.test(basename(path))) removeTree(path);
  }

  sandbox(dataset: Pick<Dataset, "sandbox">): Promise<Sandbox> {
    if (this.#sandboxes === 0) mkdirSync(this.path, { mode: 0o700 });
    return dataset.sandbox(join(this.path, String(this.#sandboxes++)));
  }

  remove(): void {
    removeTree(this.path);
  }
}
