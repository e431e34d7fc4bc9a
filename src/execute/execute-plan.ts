// The main loop: for each validator and corpus, the first control, the calls, and the last control.
import type { Workspace } from "../data/workspace.js";
import { type Call, type Pair, pairKey, pairsOf } from "../plan/calls.js";
import type { Planned } from "../plan/plan.js";
import { Answers, type CallEntry, type ControlRefusal, type Entry } from "../results/answers.js";
import { callsSoFar, nextCalls } from "../results/next-calls.js";
import { localExecutor } from "./confirming-executor.js";
import type { Executor } from "./executor.js";
import type { Progress } from "./progress.js";
import { traceOf } from "./screen.js";

export interface ExecuteOptions {
  jobs: number;
  workspace: Workspace;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Answers from a journal. The controls run again whatever is known. */
  known?: readonly Entry[];
  /** An answer that need not be asked for. Only the calls that the run reaches are looked up. */
  cached?(call: Call): CallEntry | undefined;
  /** The keys of a shard's calls. */
  only?: ReadonlySet<string>;
  /** Gets each new answer, and a last control that fails: that taints the answers before it. */
  record?(entry: Entry): void;
  /** Executors on other machines, in the place of local ones. All pairs then run at once. */
  remote?(pair: Pair): Executor;
}

interface PairWork {
  pair: Pair;
  /** The first round. Its answers decide on the next. */
  calls: Call[];
  jobs: number;
}

export async function executePlan(planned: Planned, options: ExecuteOptions): Promise<Answers> {
  const answers = new Answers(options.known);
  const toAsk = (pair: Pair): Call[] => {
    const calls = nextCalls(pair, answers, options.only);
    const cached = calls.flatMap((call) => options.cached?.(call) ?? []);
    for (const entry of cached) answers.add(entry);
    return cached.length > 0 ? toAsk(pair) : calls;
  };
  const notify = (message: string): void => options.onProgress?.({ type: "notice", message });
  const work = pairsOf(planned.plan)
    .filter((pair) => !answers.refusalSoFar(pair))
    .map((pair): PairWork => {
      const calls = toAsk(pair);
      // A short round of a staged gate may lead to a long one.
      const mayGoOn = calls.length > 0 && pair.gates.some(({ stages = [] }) => stages.length > 1);
      const most = mayGoOn ? options.jobs : Math.max(1, Math.min(options.jobs, calls.length));
      const jobs = options.remote ? 1 : most;
      return { pair, calls, jobs };
    });

  let total = work.reduce((sum, { calls, jobs }) => sum + calls.length + 2 * jobs, 0);
  let done = 0;
  const advance = (calls: number): void => {
    done += calls;
    options.onProgress?.({ type: "answered", done, total });
  };
  const record = (entry: Entry): void => {
    answers.add(entry);
    options.record?.(entry);
    advance(1);
  };
  options.onProgress?.({ type: "planned", total, gates: planned.plan.gates.length });

  const callAndControl = async (
    executor: Executor,
    { pair, calls }: PairWork,
  ): Promise<ControlRefusal | undefined> => {
    for (let round = calls; round.length > 0; ) {
      const refusal = await executor.answer(round, record);
      if (refusal) return refusal;
      round = toAsk(pair);
      total += round.length;
    }
    return executor.controlLast();
  };

  const traceLeaks = ({ gates }: Pair): void => {
    const asked = gates.filter((gate) => callsSoFar(gate, answers, options.only).length > 0);
    for (const { id } of asked) {
      const gate = planned.gates.get(id);
      const trace = gate && traceOf(gate, answers, planned.plan.redact);
      if (trace) answers.add(trace);
    }
  };

  const executePair = async (item: PairWork): Promise<void> => {
    const { pair, calls, jobs } = item;
    const executor =
      options.remote?.(pair) ?? localExecutor(planned, pair, { ...options, jobs, notify });
    const control = pairKey(pair);
    try {
      let refusal = await executor.controlFirst();
      if (refusal) {
        total -= calls.length + jobs;
      } else {
        advance(jobs);
        refusal = await callAndControl(executor, item);
        if (refusal) options.record?.({ control, refusal });
      }
      answers.add({ control, refusal });
      if (!refusal) traceLeaks(pair);
      advance(jobs);
    } finally {
      await executor.close();
    }
  };

  if (options.remote) {
    await Promise.all(work.map(executePair));
  } else {
    // One pair at a time, so that memory holds the warm processes of one validator only.
    for (const item of work) await executePair(item);
  }
  return answers;
}
