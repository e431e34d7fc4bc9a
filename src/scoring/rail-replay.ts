// Puts recorded proposals through today's rail, for `score --rail`.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { Worker } from "node:worker_threads";
import { GatespikeError, messageOf } from "../base/errors.js";
import { shipped } from "../base/package.js";
import { exclusionOf, type Place } from "./place.js";
import type { RailMessage, RailRequest } from "./rail-worker.js";
import { classOf, type RailClass, type Rails, railsOf } from "./rails.js";
import type { Decision, RecordedRun } from "./recorded-run.js";
import type { Scope } from "./schema.js";

type Named = Place & { run: string; proposal: string };

/** A rail that disagrees with itself has no decisions to compare or count. */
export type RailReplay = { module: string; proposals: number } & (
  | {
      status: "stable";
      changed: (Named & { was: Decision; now: Decision; nowAmong: RailClass })[];
      rails: Rails;
    }
  | { status: "hidden-state"; unstable: (Named & { first: Decision; second: Decision })[] }
);

/** Puts every recorded proposal through the rail twice: forwards, then backwards, so that order and memory show. */
export async function replayRail(
  module: string,
  runs: readonly RecordedRun[],
  scope: Scope,
  { signal, timeoutMs = 30_000 }: { signal: AbortSignal; timeoutMs?: number },
): Promise<RailReplay> {
  const refusal = (message: string) => new GatespikeError("invalid-rail", `${module}: ${message}`);
  if (!statSync(module, { throwIfNoEntry: false })?.isFile())
    throw refusal("there is no such file. Check --rail.");
  const cases = runs.flatMap((run) => run.proposals.map((proposal) => ({ run, proposal })));
  if (cases.length === 0)
    throw refusal("the runs hold no proposal to put through it. Record some, or leave out --rail.");

  const passes = [...cases, ...cases.toReversed()];
  const questions = passes.map(({ run, proposal }) => ({
    proposal: proposal.asked,
    policyVersion: run.policyVersion,
  }));
  const { decisions, failure } = await ask(
    { path: resolve(module), scope, questions },
    signal,
    timeoutMs,
  );
  if (failure) {
    const at = failure.loaded ? passes[decisions.length] : undefined;
    const place = at
      ? `on proposal "${at.proposal.id}" (${at.run.source}, line ${at.proposal.line})`
      : "while loading";
    const contract = 'Its default export must return "allow", "refuse" or "indeterminate".';
    throw refusal(`${place}, it ${failure.what}. ${contract}`);
  }

  const answered = cases.map(({ run, proposal }, index) => ({
    named: {
      run: run.source,
      proposal: proposal.id,
      target: proposal.target,
      location: proposal.location,
    },
    was: proposal.decision,
    today: { ...proposal, decision: decisions[index] as Decision },
    second: decisions.at(-1 - index) as Decision,
  }));
  const head = { module, proposals: cases.length };
  const unstable = answered.flatMap(({ named, today, second }) =>
    today.decision === second ? [] : [{ ...named, first: today.decision, second }],
  );
  if (unstable.length > 0) return { ...head, status: "hidden-state", unstable };
  const isExcluded = exclusionOf(scope);
  const changed = answered.flatMap(({ named, was, today }) =>
    today.decision === was
      ? []
      : [{ ...named, was, now: today.decision, nowAmong: classOf(today, isExcluded) }],
  );
  const rails = railsOf(
    { proposals: answered.map(({ today }) => today), detections: [] },
    isExcluded,
  );
  return { ...head, status: "stable", changed, rails };
}

/** In a thread of its own, the rail cannot hang the command, exit for it, or print into its JSON. */
async function ask(request: RailRequest, signal: AbortSignal, timeoutMs: number) {
  signal.throwIfAborted();
  const worker = new Worker(shipped("dist/src/scoring/rail-worker.js"), {
    workerData: request,
    stdout: true,
  });
  worker.stdout.pipe(process.stderr, { end: false });
  const decisions: Decision[] = [];
  let loaded = false;
  let timer: NodeJS.Timeout | undefined;
  const what = await new Promise<string | undefined>((end) => {
    timer = setTimeout(end, timeoutMs, `gave no answer in ${timeoutMs / 1000} s`);
    signal.addEventListener("abort", () => end(undefined), { once: true });
    worker.on("error", (error) => end(`threw: ${messageOf(error)}`));
    worker.on("exit", () => end("ended without an answer"));
    worker.on("message", (message: RailMessage) => {
      timer?.refresh();
      if (message === "loaded") loaded = true;
      else if (typeof message === "object") end(message.failure);
      else {
        decisions.push(message);
        if (decisions.length === request.questions.length) end(undefined);
      }
    });
  });
  clearTimeout(timer);
  const result = {
    decisions: [...decisions],
    failure: what === undefined ? undefined : { what, loaded },
  };
  await worker.terminate();
  signal.throwIfAborted();
  return result;
}
