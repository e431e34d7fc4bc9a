// Starts a process, and ends it with all that it started.
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { GatespikeError, messageOf } from "../../base/errors.js";
import { carries, type Moment, moment, processesSince, stateOf } from "../../base/proc.js";
import { Capture } from "./capture.js";
import { endGroup, kill, watchGroup } from "./reaper.js";

export interface Launch {
  program: string;
  args: readonly string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** `program` is a line for the shell. */
  shell?: boolean;
}

export type Exit = { code: number } | { signal: string };

export function exitInWords(exit: Exit): string {
  return "code" in exit ? `exit code ${exit.code}` : `signal ${exit.signal}`;
}

/** The environment of a validator. Python must not write into the user's folders, and PWD must not lead to them. */
export function environment(cwd: string, own: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
  return { ...process.env, PYTHONDONTWRITEBYTECODE: "1", PWD: cwd, ...own };
}

/** Spread over an environment, it takes these variables out. */
export function unsetting(names: readonly string[]): Record<string, undefined> {
  return Object.fromEntries(names.map((name) => [name, undefined]));
}

/** A process and all that it starts. It has no input, and prints into files. */
export class Tree {
  readonly child: ChildProcess;
  readonly stdout: Capture;
  readonly stderr: Capture;
  /** Rejects when the program cannot be started. */
  readonly exited: Promise<Exit>;
  readonly #mark = `gatespike-${randomUUID()}`;
  readonly #start = moment();
  #ended = false;

  /** With `channel`, its descriptor 3 is a socket to gatespike. */
  constructor({ program, args, cwd, env, shell = false }: Launch, channel = false) {
    this.stdout = Capture.create(`${this.#mark}.out`);
    this.stderr = Capture.create(`${this.#mark}.err`);
    const unstartable = (error: unknown): GatespikeError =>
      new GatespikeError(
        "missing-program",
        `${program} could not be started (${messageOf(error)}). Check its path.`,
        { cause: error },
      );
    try {
      this.child = spawn(program, args, {
        cwd,
        env: { ...env, GATESPIKE_CALL: `${env.GATESPIKE_CALL ?? ""}${this.#mark} ` },
        shell,
        detached: process.platform !== "win32",
        stdio: [
          "ignore",
          this.stdout.descriptor,
          this.stderr.descriptor,
          ...(channel ? ["pipe" as const] : []),
        ],
      });
    } catch (error) {
      this.close();
      throw unstartable(error);
    }
    if (this.child.pid) watchGroup(this.child.pid);
    this.exited = new Promise((resolve, reject) => {
      this.child.on("exit", (code, signal) =>
        resolve(code === null ? { signal: String(signal) } : { code }),
      );
      this.child.on("error", (error) => reject(unstartable(error)));
    });
  }

  /** Its living processes, also those that left its session. It may leave out the ones older than `since`. */
  members(since: Moment = this.#start): number[] {
    const members = new Set<number>();
    for (const pid of processesSince(since)) {
      const state = stateOf(pid);
      if (!state) continue;
      // Another child of gatespike is another call's.
      if (state.parent === process.pid && pid !== this.child.pid) continue;
      if (state.session === this.child.pid || members.has(state.parent) || carries(pid, this.#mark))
        members.add(pid);
    }
    return [...members];
  }

  /** Ends the members that are not spared, and says whether there were any. */
  endMembers(since: Moment = this.#start, spared: readonly number[] = []): boolean {
    const ended = new Set(spared);
    // One of them may start another between the look and the kill.
    for (;;) {
      const found = this.members(since).filter((pid) => !ended.has(pid));
      if (found.length === 0) return ended.size > spared.length;
      for (const pid of found) {
        kill(pid);
        ended.add(pid);
      }
    }
  }

  /** Ends every process. What they printed can still be read. */
  async end(): Promise<void> {
    const { pid, exitCode } = this.child;
    if (pid && !this.#ended) {
      this.#ended = true;
      if (process.platform === "win32" && exitCode === null)
        spawnSync("taskkill", ["/pid", `${pid}`, "/t", "/f"]);
      this.endMembers();
      endGroup(pid);
    }
    await this.exited.catch(() => {});
  }

  close(): void {
    this.stdout.close();
    this.stderr.close();
  }
}
