// Puts the team's own command beside a validator that stands in for it.
import { counted, duration } from "../base/text.js";
import { within } from "../config/document.js";
import { largeCopyNotice } from "../data/backends/files/large-copy.js";
import type { Call, Pair } from "../plan/calls.js";
import type { Planned } from "../plan/plan.js";
import type { CallEntry, ControlRefusal } from "../results/answers.js";
import type { Validator } from "../validators/validator.js";
import { type Executor, type ExecutorOptions, LocalExecutor, type Subject } from "./executor.js";

/** Each of the command's jobs costs a copy of the project and two controls. */
const mostJobs = 4;
/** A command that takes longer than this for all its calls is announced. */
const noticeableMs = 20_000;

function ofRealCommand(refusal: ControlRefusal | undefined): ControlRefusal | undefined {
  if (!refusal) return undefined;
  const what = refusal.message.replace(/^The validator/, "The command under `confirmWith`");
  const remedy = "It must pass in a copy of the project, which has no .git folder.";
  return { ...refusal, message: `${what} ${remedy}` };
}

/** Both have controls of their own, and a failure of either withholds the pair. */
class ConfirmingExecutor implements Executor {
  #controlMs = 0;
  #needsControl = false;

  constructor(
    private readonly standIn: Executor,
    private readonly real: Executor,
    private readonly options: ExecutorOptions,
  ) {}

  // Before any replay, so that a command which cannot run here is told at once.
  async controlFirst(): Promise<ControlRefusal | undefined> {
    const own = await this.standIn.controlFirst();
    if (own) return own;
    const started = performance.now();
    const refusal = await this.real.controlFirst();
    this.#controlMs = performance.now() - started;
    return ofRealCommand(refusal);
  }

  async answer(
    calls: readonly Call[],
    record: (entry: CallEntry) => void,
  ): Promise<ControlRefusal | undefined> {
    const own = calls.filter(({ kind }) => kind !== "confirm");
    const real = calls.filter(({ kind }) => kind === "confirm");
    this.#needsControl ||= real.length > 0;
    const ms = Math.ceil(real.length / this.options.jobs) * this.#controlMs;
    if (ms > noticeableMs) {
      this.options.notify(
        `The command under confirmWith will run ${counted(real.length, "time")}, for about ${duration(ms)}.`,
      );
    }
    return (await this.standIn.answer(own, record)) ?? this.real.answer(real, record);
  }

  async controlLast(): Promise<ControlRefusal | undefined> {
    const own = await this.standIn.controlLast();
    if (own || !this.#needsControl) return own;
    this.#needsControl = false;
    return ofRealCommand(await this.real.controlLast());
  }

  async close(): Promise<void> {
    await Promise.all([this.standIn.close(), this.real.close()]);
  }
}

function realSubject({ project }: Planned, pair: Pair, options: ExecutorOptions): Promise<Subject> {
  const path = ["validators", pair.validator, "confirmWith"];
  return within(project.config.source, path, async () => {
    const copies = await project.copiesAround(pair);
    const edited = pair.gates.flatMap((gate) => gate.documents ?? gate.file);
    copies.requireFiles(edited);
    const names = new Set(edited.map((file) => copies.nameOf(file)));
    const notice = largeCopyNotice(pair.validator, copies.project, names, "project");
    if (notice) options.notify(notice);
    const { real } = await project.validator(pair.validator);
    return { validator: real as Validator, copies };
  });
}

/** The executor of a pair on this machine. */
export function localExecutor(planned: Planned, pair: Pair, options: ExecutorOptions): Executor {
  const standIn = new LocalExecutor(planned, pair, options);
  if (!pair.gates.some(({ confirm }) => confirm)) return standIn;
  const fewer = { ...options, jobs: Math.min(options.jobs, mostJobs) };
  const real = new LocalExecutor(planned, pair, fewer, () => realSubject(planned, pair, options));
  return new ConfirmingExecutor(standIn, real, fewer);
}
