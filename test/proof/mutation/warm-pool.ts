// A vitest pool that keeps its thread from one mutant to the next: a new thread takes ten times as long to load the
// code as most mutants take to die. The mutated folders, and all that imports them, are still loaded afresh each time.
import { EventEmitter } from "node:events";
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { Worker } from "node:worker_threads";

const reloaded = ["src/plan", "src/results", "src/execute", "test"].flatMap((folder) =>
  readdirSync(folder, { recursive: true }).map((name) => resolve(folder, name)),
);
const runsPerThread = 200;
// A mutant that fills an array for ever should end soon.
const resourceLimits = { maxOldGenerationSizeMb: 768 };
let thread;
let runs = 0;

class WarmWorker extends EventEmitter {
  name = "warm";
  deserialize = (message) => message;
  #options;
  #settings;
  #isBusy = false;
  /** A message for each test file that has yet to run. */
  #waiting = [];

  constructor(options) {
    super();
    this.#options = options;
  }

  async start() {
    const { distPath, env, execArgv } = this.#options;
    thread ??= new Worker(resolve(distPath, "workers/threads.js"), {
      env,
      execArgv,
      resourceLimits,
    });
    thread.on("error", (error) => this.emit("error", error));
    thread.on("message", (message) => {
      // After the first failure, vitest would still load every other file.
      if (message.m === "onCancel") this.#waiting = [];
      if (message.type === "testfileFinished") {
        if (!message.error && this.#waiting.length > 0)
          return thread.postMessage(this.#waiting.shift());
        this.#isBusy = false;
      }
      this.emit("message", message);
    });
  }

  send(message) {
    const answer = (type) =>
      queueMicrotask(() => this.emit("message", { __vitest_worker_response__: true, type }));
    if (message.type === "stop") return answer("stopped");
    if (message.type === "start") {
      this.#settings = message.context;
      if (runs++ > 0) return answer("started");
    }
    if (message.type !== "run") return thread.postMessage(message);
    this.#isBusy = true;
    this.#waiting = message.context.files.map((file, at) => ({
      ...message,
      context: {
        ...this.#settings,
        ...message.context,
        files: [file],
        invalidates: at === 0 ? reloaded : [],
      },
    }));
    thread.postMessage(this.#waiting.shift());
  }

  async stop() {
    thread.removeAllListeners("message").removeAllListeners("error");
    if (!this.#isBusy && runs < runsPerThread) return;
    await thread.terminate();
    [thread, runs] = [undefined, 0];
  }
}

export const warmPool = { name: "warm", createPoolWorker: (options) => new WarmWorker(options) };
