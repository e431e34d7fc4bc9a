// Makes calls in a host process, and replaces a host that can serve no more.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { GatespikeError } from "../../base/errors.js";
import { moment } from "../../base/proc.js";
import { complaintIn, finish } from "../answer.js";
import { cutShort } from "../process/execute.js";
import { endGroup, watchGroup } from "../process/reaper.js";
import { exitInWords, type Launch } from "../process/tree.js";
import { type Limits, limitsOf } from "../process/wait.js";
import type { Answer, CallRequest, Runner } from "../validator.js";
import { Host, type Reply } from "./host.js";
import { answerOf } from "./reply.js";
import { stallWatch } from "./stall.js";

export interface Hosting {
  launch: Launch;
  /** The first request, which says what to load. */
  load: object;
  /** Calls share the process, get a fork of it each, or get a process each. */
  mode: "shared" | "fork" | "once";
  /** Give the function a folder that lasts as long as its host, as GATESPIKE_HOST_FOLDER. */
  needsFolder?: boolean;
  refusal(missing: NonNullable<Reply["missing"]>): GatespikeError;
}

export const deadlocked =
  "The forked process stood still, waiting for a thread that only its parent has.";

// Imports never see a defect. Once they have worked, a slow start on a busy machine must not cost a replay.
const hasLoaded = new WeakSet<Launch>();
const reloadMs = 120_000;

function answerTo(reply: Reply | "timeout" | "stall"): Answer {
  if (reply === "timeout") return cutShort(reply);
  if (reply === "stall") return { error: "timeout", detail: deadlocked };
  return answerOf(reply);
}

/** Calls a function in a host, and starts another host when a call has cost it the last. */
export class HostRunner implements Runner {
  #host: Host | undefined;
  #folder: string | undefined;
  /** The host and the helpers that its imports started. */
  #hostProcesses: number[] = [];

  constructor(private readonly hosting: Hosting) {}

  async call(call: CallRequest): Promise<Answer> {
    call.signal.throwIfAborted();
    const { cwd } = this.hosting.launch;
    let reusable = false;
    try {
      const failedLoad = this.#host?.isAlive ? undefined : await this.#start(call);
      const reply = failedLoad ?? (await this.#ask(call, limitsOf(call)));
      const answer = answerTo(reply);
      const exit =
        typeof reply === "object" && reply.exit && "error" in answer
          ? exitInWords(reply.exit)
          : undefined;
      answer.printed = { exit, ...this.#host?.takePrints(call.keepPrinted ?? false) };
      reusable = typeof reply === "object" && !reply.spent && this.hosting.mode !== "once";
      return finish(answer, call, { cwd, directory: cwd });
    } finally {
      if (!reusable) await this.close();
    }
  }

  /** Gives a reply only when the function could not be loaded. */
  async #start({
    timeoutMs,
    signal,
    onLoaded,
    env,
  }: CallRequest): Promise<Reply | "timeout" | undefined> {
    await this.close();
    const { launch, load, mode, needsFolder, refusal } = this.hosting;
    if (needsFolder) this.#folder = mkdtempSync(join(tmpdir(), "gatespike-host-"));
    const host = new Host({
      ...launch,
      env: { ...launch.env, ...env, GATESPIKE_HOST_FOLDER: this.#folder },
    });
    this.#host = host;
    const limits = limitsOf({
      timeoutMs: hasLoaded.has(launch) ? Math.max(timeoutMs, reloadMs) : timeoutMs,
      signal,
    });
    const reply = await host.ask({ ...load, fork: mode === "fork" }, limits);
    if (reply === "timeout") return reply;
    onLoaded?.(reply.loaded ?? []);
    if (reply.missing) throw refusal(reply.missing);
    if (reply.threw !== undefined) return { threw: reply.threw, spent: true };
    if (reply.exit) {
      const threw = `It ended with ${exitInWords(reply.exit)} while it was loaded. ${complaintIn(host.tree.stderr.excerpt())}`;
      return { threw, spent: true };
    }
    hasLoaded.add(launch);
    this.#hostProcesses = host.tree.members();
    return undefined;
  }

  async #ask(
    { corpus, scratch, onLoaded }: CallRequest,
    limits: Limits,
  ): Promise<Reply | "timeout" | "stall"> {
    const host = this.#host as Host;
    const since = moment();
    let forked: number | undefined;
    let stalled: (() => boolean) | undefined;
    const onLine = ({ fork, loaded }: Reply): void => {
      if (loaded) onLoaded?.(loaded);
      if (!fork) return;
      forked = fork.pid;
      watchGroup(fork.pid);
      if (fork.threaded) stalled = stallWatch(fork.pid);
    };
    const poll = (): "stall" | undefined => (stalled?.() ? "stall" : undefined);
    try {
      const reply = await host.ask({ corpus, scratch }, limits, { onLine, poll });
      const leftProcesses = host.tree.endMembers(since, this.#hostProcesses);
      // A shared host may count on the process that was just ended.
      const isSpent = leftProcesses && this.hosting.mode === "shared";
      return isSpent && typeof reply === "object" ? { ...reply, spent: true } : reply;
    } finally {
      if (forked) endGroup(forked);
    }
  }

  async close(): Promise<void> {
    const host = this.#host;
    const folder = this.#folder;
    this.#host = undefined;
    this.#folder = undefined;
    await host?.close();
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}
