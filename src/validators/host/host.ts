// Talks to the process that holds a validator's function.
import type { Socket } from "node:net";
import { StringDecoder } from "node:string_decoder";
import { textLimit } from "../output/parts.js";
import type { Capture } from "../process/capture.js";
import { type Exit, type Launch, Tree } from "../process/tree.js";
import { type Limits, within } from "../process/wait.js";

/** What a host says to one request, gathered from its lines. */
export interface Reply {
  /** The function's answer, or its complaint, or what it returned instead of an answer. */
  blockers?: unknown[];
  rejected?: boolean;
  threw?: string;
  returned?: string;
  /** Why the function could not be loaded: a package, the function itself or what a setting names is not there. */
  missing?: { package: string } | { function: string[] } | { setting: string };
  /** The process that was forked for this call, and whether its parent had threads. */
  fork?: { pid: number; threaded: boolean };
  /** How the process that ran the call ended. */
  exit?: Exit;
  /** The files that were loaded since the last reply. */
  loaded?: string[];
  /** The call left work behind in the host. */
  spent?: boolean;
  done?: boolean;
}

/** Nothing reads a host's prints but `probe`, so they are dropped past this size. */
const printsKept = 64 * 2 ** 20;

/** A process that loads a function and calls it on request. Each side writes lines of JSON on descriptor 3. */
export class Host {
  readonly tree: Tree;
  readonly #channel: Socket | undefined;
  readonly #lastReply: Promise<Reply>;
  #reply: Reply = {};
  #onReply: (reply: Reply) => void = () => {};
  isAlive = true;

  constructor(launch: Launch) {
    this.tree = new Tree(launch, true);
    this.#channel = this.tree.child.stdio[3] as Socket | undefined;
    const closed = new Promise((resolve) =>
      this.#channel?.on("close", resolve).on("error", () => {}),
    );
    this.#listen();
    this.#lastReply = this.tree.exited.then(async (exit) => {
      this.isAlive = false;
      await this.tree.end();
      // Its last lines may still be on their way.
      await within(closed, {
        deadline: performance.now() + 2000,
        signal: new AbortController().signal,
      });
      return { exit, done: true };
    });
    this.#lastReply.then(
      (reply) => this.#take(reply),
      () => this.#take({ done: true }),
    );
  }

  #listen(): void {
    const decoder = new StringDecoder();
    let rest = "";
    this.#channel?.on("data", (bytes: Buffer) => {
      const lines = decoder.write(bytes).split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      for (const line of lines) this.#take(parsed(line));
      if (rest.length <= textLimit) return;
      rest = "";
      this.#take({ returned: "more than the limit of 256 MiB", spent: true, done: true });
    });
  }

  #take(reply: Reply): void {
    Object.assign(this.#reply, reply);
    this.#onReply(reply);
  }

  /** Sends a request and waits for the whole reply. `onLine` sees each part of it as it comes. */
  async ask<Stop = never>(
    request: object,
    limits: Limits,
    watch: { onLine?(reply: Reply): void; poll?(): Stop | undefined } = {},
  ): Promise<Reply | Stop | "timeout"> {
    if (!this.isAlive || !this.tree.child.pid) return this.#lastReply;
    const whole: Reply = {};
    this.#reply = whole;
    const replied = new Promise<Reply>((resolve) => {
      this.#onReply = (reply) => {
        watch.onLine?.(reply);
        if (reply.done) resolve({ ...whole });
      };
    });
    this.#channel?.write(`${JSON.stringify(request)}\n`);
    return within(replied, limits, () => {
      for (const capture of [this.tree.stdout, this.tree.stderr])
        if (capture.size > printsKept) capture.clear();
      return watch.poll?.();
    });
  }

  /** What was printed since the last time. */
  takePrints(keep: boolean): { stdout: string; stderr: string } {
    const take = (capture: Capture): string => {
      if (capture.size === 0) return "";
      const text = keep ? capture.excerpt() : "";
      capture.clear();
      return text;
    };
    return { stdout: take(this.tree.stdout), stderr: take(this.tree.stderr) };
  }

  async close(): Promise<void> {
    this.isAlive = false;
    await this.tree.end();
    this.#channel?.destroy();
    this.tree.close();
  }
}

// A fork that is killed while it answers leaves half a line, and its parent then tells how it ended.
function parsed(line: string): Reply {
  try {
    return Object(JSON.parse(line)) as Reply;
  } catch {
    return {};
  }
}
