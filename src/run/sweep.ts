import type { Workspace } from "../corpus/workspace.js";
import { type Job, jobKey, jobsOf, type Pair, pairKey, pairsOf, unreadJob } from "../plan/jobs.js";
import type { Planned } from "../plan/plan.js";
import type { GatePlan } from "../plan/schema.js";
import { Answers, type ControlRefusal, type Entry } from "../results/answers.js";
import { wasSilentThroughout } from "../results/apparatus.js";
import type { Progress } from "./progress.js";
import { LocalRig, type Rig } from "./rig.js";

export interface SweepTerms {
  jobs: number;
  workspace: Workspace;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Answers from a journal or a cache. The controls run again whatever is known. */
  known?: readonly Entry[];
  /** The keys of a shard's jobs. */
  only?: ReadonlySet<string>;
  /** Called with each new answer, and with a last control that fails: that taints the answers before it. */
  record?(entry: Entry): void;
  /** Rigs on other machines, in the place of local ones. All pairs then run at once. */
  remote?(pair: Pair): Rig;
}

interface Work {
  pair: Pair;
  todo: Job[];
  lanes: number;
}

/** Puts the plan's jobs to the validators, each pair's between its two controls. */
export async function sweep(planned: Planned, terms: SweepTerms): Promise<Answers> {
  const answers = new Answers(terms.known);
  const mine = (gate: GatePlan): Job[] => jobsOf(gate).filter((job) => terms.only?.has(jobKey(job)) ?? true);
  const notify = (message: string): void => terms.onProgress?.({ type: "notice", message });
  const work = pairsOf(planned.plan)
    .filter((pair) => !answers.refusalSoFar(pair))
    .map((pair): Work => {
      const todo = pair.gates.flatMap(mine).filter((job) => !answers.find(job));
      return { pair, todo, lanes: terms.remote ? 1 : Math.max(1, Math.min(terms.jobs, todo.length)) };
    });

  let total = work.reduce((sum, { todo, lanes }) => sum + todo.length + 2 * lanes, 0);
  let done = 0;
  const advance = (calls: number): void => {
    done += calls;
    terms.onProgress?.({ type: "answered", done, total });
  };
  const record = (entry: Entry): void => {
    answers.add(entry);
    terms.record?.(entry);
    advance(1);
  };
  terms.onProgress?.({ type: "planned", total, gates: planned.plan.gates.length });

  const replayOn = async (rig: Rig, { pair, todo }: Work): Promise<ControlRefusal | undefined> => {
    const refusal = await rig.answer(todo, record);
    if (refusal) return refusal;
    const silent = pair.gates.filter((gate) => wasSilentThroughout(mine(gate), answers));
    const probes = silent.map(unreadJob).filter((job) => !answers.find(job));
    total += probes.length;
    return (await rig.answer(probes, record)) ?? rig.controlLast();
  };

  const sweepPair = async (item: Work): Promise<void> => {
    const { pair, todo, lanes } = item;
    const rig = terms.remote?.(pair) ?? new LocalRig(planned, pair, { ...terms, lanes, notify });
    const control = pairKey(pair);
    try {
      let refusal = await rig.controlFirst();
      if (refusal) total -= todo.length + lanes;
      else {
        advance(lanes);
        refusal = await replayOn(rig, item);
        if (refusal) terms.record?.({ control, refusal });
      }
      answers.add({ control, refusal });
      advance(lanes);
    } finally {
      await rig.close();
    }
  };

  // Locally one pair at a time, so that memory holds one validator's warm processes and not every validator's.
  if (terms.remote) await Promise.all(work.map(sweepPair));
  else for (const item of work) await sweepPair(item);
  return answers;
}
