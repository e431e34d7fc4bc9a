import { cpSync, existsSync, mkdirSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { GatespikeError } from "../base/errors.js";
import { isWithin } from "../base/files.js";
import { shown } from "../config/document.js";
import { pairOf } from "../config/load.js";
import type { GateConfig } from "../config/schema.js";
import type { Corpus } from "../corpus/corpus.js";
import { Workspace } from "../corpus/workspace.js";
import type { Project } from "../plan/project.js";
import type { Spike } from "../plan/spiker.js";
import type { ControlRefusal } from "../results/answers.js";
import { controlRefusal } from "../results/control.js";
import type { Answer, Validator } from "../validators/validator.js";
import { firstControlTimeoutMs, Lane, timeoutAfter } from "./lane.js";

/** The control and then one edit, with all that the validator printed. */
export interface Trial {
  control: Answer;
  refusal?: ControlRefusal;
  answer: Answer;
  /** Set when the validator had to run another way. */
  notice?: string;
  /** Where the spiked copy was left, and the command that checks it. */
  kept?: { path: string; command: string };
}

function checkKeep(keep: string, corpus: Corpus): void {
  const fault = (reason: string) =>
    new GatespikeError("invalid-argument", `--keep ${shown(keep)} ${reason}. Name a new folder outside the corpus.`);
  if (existsSync(keep) && readdirSync(keep).length > 0) throw fault("is not empty");
  if (!corpus.isFile && isWithin(keep, corpus.root)) throw fault("is inside the corpus");
}

export async function runTrial(
  project: Project,
  gate: GateConfig,
  { edits }: Spike,
  terms: { signal: AbortSignal; keep?: string },
): Promise<Trial> {
  const pair = pairOf(project.config, gate);
  const corpus = await project.corpus(pair.corpus);
  const keep = terms.keep === undefined ? undefined : resolve(terms.keep);
  if (keep) checkKeep(keep, corpus);
  const workspace = new Workspace();

  const attempt = async (validator: Validator): Promise<Trial> => {
    const lane = new Lane(workspace.sandbox(corpus), validator);
    try {
      const [call, started] = [{ signal: terms.signal, keepPrinted: true }, performance.now()];
      const control = await lane.call([], { ...call, timeoutMs: firstControlTimeoutMs });
      const refusal = controlRefusal(control, "first", false);
      if (refusal && validator.fallback) {
        const other = await attempt(validator.fallback.validator);
        return other.refusal ? other : { ...other, notice: validator.fallback.notice };
      }
      // Afresh, so that nothing the control left in the process can answer for the defect.
      const answer = await lane.callAfresh(edits, { ...call, timeoutMs: timeoutAfter(performance.now() - started) });
      if (!keep) return { control, refusal, answer };
      lane.sandbox.prepare(edits);
      mkdirSync(keep, { recursive: true });
      cpSync(lane.sandbox.root, keep, { recursive: true, verbatimSymlinks: true });
      const path = corpus.isFile ? join(keep, corpus.name) : keep;
      return { control, refusal, answer, kept: { path, command: validator.byHand(path) } };
    } finally {
      await lane.close();
    }
  };

  try {
    return await attempt(await project.validator(pair.validator));
  } finally {
    workspace.remove();
  }
}
