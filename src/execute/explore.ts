// Makes a survey's trials, round by round, until there are none or the budget ends.
import { setImmediate as pause } from "node:timers/promises";
import { Prevented } from "../data/change.js";
import type { Budget } from "../survey/budget.js";
import type { Cell } from "../survey/cells.js";
import { isAccepted } from "../survey/judge.js";
import type { Ledger, Said, Trial } from "../survey/ledger.js";
import { disturbed, nextTrials } from "../survey/next.js";
import type { Workbench } from "../survey/workbench.js";
import type { FailedControl, SurveyJobs } from "./survey-jobs.js";

export interface Exploration {
  cells: readonly Cell[];
  ledger: Ledger;
  workbench: Workbench;
  jobs: SurveyJobs;
  /** Calls at once. */
  width: number;
  budget: Budget;
  /** When the budget's time began, by `performance.now`. */
  begun: number;
  signal: AbortSignal;
  onAnswer(): void;
}

const corpusOf = (trial: Trial): string =>
  ("surveyed" in trial ? trial.surveyed : trial.cell.surveyed).corpus;

type Spending = Pick<Exploration, "jobs" | "budget" | "begun">;

function isLate({ jobs, begun, budget }: Spending): boolean {
  const callMs = jobs.checks.reduce((sum, check) => sum + jobs.learnt(check).callMs, 0);
  return performance.now() - begun + 3 * callMs > budget.ms;
}

/** One call outside the rounds, if the budget has room for it and for the closing controls. */
export async function askWithin(
  spending: Spending,
  corpus: string,
  edit: unknown,
): Promise<Said | undefined> {
  const { jobs, budget } = spending;
  const calls = jobs.calls + jobs.of(corpus).length + jobs.checks.length;
  return calls > budget.calls || isLate(spending) ? undefined : jobs.ask(0, corpus, edit);
}

/** Trials start in their order and all that start are finished, so the number of calls says which were made. */
class Explorer {
  /** With the closing controls, and the calls that have started. */
  #spent: number;
  #isLate = false;

  constructor(private readonly exploration: Exploration) {
    this.#spent = exploration.jobs.calls + exploration.jobs.checks.length;
    this.#readClock();
  }

  /** False if the budget ended in it. */
  async round(trials: readonly Trial[]): Promise<boolean> {
    const { jobs, workbench, width, budget, signal, onAnswer } = this.exploration;
    const idle = Array.from({ length: Math.min(width, trials.length) }, (_, job) => job);
    const running = new Set<Promise<void>>();
    const answers: { record(said: Said): void; said?: Said }[] = [];
    const faults: unknown[] = [];
    let left = trials.length;
    try {
      for (const trial of trials) {
        const cost = jobs.of(corpusOf(trial)).length;
        if (this.#isLate || this.#spent + cost > budget.calls) break;
        // Making an edit is all computation, and Ctrl-C needs a turn of the event loop to be seen.
        await pause();
        signal.throwIfAborted();
        const prepared = await workbench.prepare(trial);
        left--;
        if (!prepared) continue;
        if (idle.length === 0) await Promise.race(running);
        if (faults.length > 0) break;
        const job = idle.shift() as number;
        const answer: (typeof answers)[number] = { record: prepared.record };
        const call: Promise<void> = jobs
          .ask(job, corpusOf(trial), prepared.edit)
          .then((said) => {
            answer.said = said;
            onAnswer();
          })
          .catch((error: unknown) => {
            if (error instanceof Prevented) answer.record = () => prepared.refuse?.(error.message);
            else faults.push(error);
          })
          .finally(() => {
            running.delete(call);
            idle.push(job);
          });
        running.add(call);
        answers.push(answer);
        this.#spent += cost;
        this.#readClock();
      }
    } finally {
      // No process may be left in a sandbox that is removed.
      await Promise.all(running);
    }
    if (faults.length > 0) throw faults[0];
    for (const { record, said = [] } of answers) record(said);
    return left === 0;
  }

  /** Only as a call starts, so that time ends a survey just where a number of calls would. */
  #readClock(): void {
    this.#isLate = isLate(this.exploration);
  }
}

/** A harmless edit that was answered one way beside other calls, and another way alone. */
function unsteady(trials: readonly Trial[], ledger: Ledger): FailedControl | undefined {
  const [trial] = trials;
  if (trial?.kind !== "preflight" || trial.step !== "again") return undefined;
  const entry = ledger.table(trial.surveyed);
  const before = entry[disturbed(entry) ?? "again"]?.said ?? [];
  const rejecting = before.find((one) => !isAccepted([one]));
  if (!rejecting || !entry.again?.said || !isAccepted(entry.again.said)) return undefined;
  const message =
    "The check rejected a copy, and then accepted the same copy. If its calls share a file or a port, try --jobs 1.";
  return { ...rejecting, message };
}

export async function explore(
  exploration: Exploration,
): Promise<{ complete: boolean } | FailedControl> {
  const { cells, ledger } = exploration;
  const explorer = new Explorer(exploration);
  for (;;) {
    const trials = nextTrials(cells, ledger);
    if (trials.length === 0) return { complete: true };
    const isWhole = await explorer.round(trials);
    const failed = unsteady(trials, ledger);
    if (failed) return failed;
    if (!isWhole) return { complete: false };
  }
}
