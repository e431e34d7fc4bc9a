// The lock on an output folder.
import * as fs from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { codeOf, GatespikeError } from "../base/errors.js";
import { outputNames } from "../base/output-names.js";
import { processNamespace, stateOf } from "../base/proc.js";
import { shown } from "../config/document.js";
import { Workspace } from "../data/workspace.js";

interface Holder {
  pid: number;
  /** The host and its process namespace: where `pid` has a meaning. */
  machine: string;
  /** When that process started, where the system says, since ids are reused. */
  birth?: string;
  workspace?: string;
}

const heartbeatMs = 5000;
/** A holder on another machine is taken for dead when it has not touched the lock for this long. */
const silenceMs = 60_000;

function attempt<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

const thisMachine = (): string => `${hostname()} ${processNamespace()}`.trim();

function isAlive(path: string, holder: Holder | undefined): boolean {
  const silence = Date.now() - (attempt(() => fs.statSync(path).mtimeMs) ?? 0);
  // An empty lock is one that its holder is just now writing, or died before it could.
  if (!holder) return silence < 1000;
  if (holder.machine !== thisMachine()) return silence < silenceMs;
  try {
    process.kill(holder.pid, 0);
  } catch (error) {
    if (codeOf(error) !== "EPERM") return false;
  }
  return stateOf(holder.pid)?.birth === holder.birth;
}

/** Keeps two runs out of one output folder. The lock of a dead run is taken over. */
export class Lock {
  readonly #path: string;
  readonly #content: string;
  readonly #heartbeat: NodeJS.Timeout;

  /** `whenHeld` runs before a byte is written, so that it still runs on a full disk. */
  constructor(
    private readonly folder: string,
    workspace: string | undefined,
    whenHeld: () => void,
  ) {
    this.#path = join(folder, outputNames.lock);
    const holder: Holder = {
      pid: process.pid,
      machine: thisMachine(),
      birth: stateOf(process.pid)?.birth,
      workspace,
    };
    this.#content = JSON.stringify(holder);
    const file = this.#create();
    try {
      whenHeld();
      fs.writeFileSync(file, this.#content);
    } catch (error) {
      fs.rmSync(this.#path, { force: true });
      throw error;
    } finally {
      fs.closeSync(file);
    }
    const touch = (): void => attempt(() => fs.utimesSync(this.#path, new Date(), new Date()));
    this.#heartbeat = setInterval(touch, heartbeatMs).unref();
  }

  assertHeld(): void {
    if (this.#isHeld()) return;
    throw new GatespikeError(
      "folder-locked",
      `another run took over ${shown(this.folder)}. Give each its own --out.`,
    );
  }

  release(): void {
    clearInterval(this.#heartbeat);
    if (this.#isHeld()) fs.rmSync(this.#path, { force: true });
  }

  #isHeld(): boolean {
    return attempt(() => fs.readFileSync(this.#path, "utf8")) === this.#content;
  }

  #create(): number {
    for (;;) {
      try {
        return fs.openSync(this.#path, "wx");
      } catch (error) {
        if (codeOf(error) !== "EEXIST") throw error;
      }
      const holder = attempt(() => JSON.parse(fs.readFileSync(this.#path, "utf8")) as Holder);
      if (isAlive(this.#path, holder)) {
        const who = holder
          ? ` (process ${holder.pid} on ${String(holder.machine).split(" ")[0]})`
          : "";
        const remedy = "Wait for it, or give this run its own --out.";
        throw new GatespikeError(
          "folder-locked",
          `${shown(this.folder)} is locked by another run${who}. ${remedy}`,
        );
      }
      fs.rmSync(this.#path, { force: true });
      if (holder?.machine === thisMachine() && holder.workspace)
        Workspace.removeLeftover(holder.workspace);
    }
  }
}
