import { GatespikeError } from "../base/errors.js";
import { pairOf } from "../config/load.js";
import { expectationOf } from "../plan/expectation.js";
import { replayJob } from "../plan/jobs.js";
import type { Project } from "../plan/project.js";
import type { Defect, GatePlan } from "../plan/schema.js";
import type { Judgement } from "../results/answers.js";
import { judge, matcher } from "../results/outcome.js";
import type { Probe } from "../run/probe.js";
import { inputsOf } from "../run/subject.js";
import { runTrial } from "../run/trial.js";
import type { RunRecord } from "./record.js";

export interface StoredDefect {
  gate: GatePlan;
  defect: Defect;
  judgement: Judgement;
}

/** The defect with this id, or the only one whose id starts so. A withheld gate has none. */
export function findDefect({ plan, answers }: RunRecord, id: string): StoredDefect {
  const gates = plan.gates.filter((gate) => !answers.refusal(gate));
  const found = gates.flatMap((gate) =>
    gate.defects.filter((one) => one.id.startsWith(id)).map((defect) => ({ gate, defect })),
  );
  const [only, ...others] = found;
  if (only && others.length === 0)
    return { ...only, judgement: answers.judgement(replayJob(only.gate, only.defect.id)) };
  const reason = only
    ? `${found.length} defects have an id that starts with "${id}"`
    : `the stored run has no defect "${id}"`;
  throw new GatespikeError("unknown-defect", `${reason}. Copy an id from its report, and check --out.`);
}

/** Rebuilds a stored defect from today's files, and puts it to today's validator. */
export async function replayDefect(
  record: RunRecord,
  id: string,
  project: Project,
  terms: { signal: AbortSignal; keep?: string },
): Promise<Probe> {
  const { gate: then, defect } = findDefect(record, id);
  const gate = project.gate(then.id);
  const { corpus, validator } = pairOf(project.config, gate);
  const measured = project.config.gates.filter(
    (other) => other === gate || record.plan.gates.some((old) => old.id === other.id),
  );
  const [today, stored] = [(await inputsOf(project, measured)).corpora[corpus], record.subject.corpora[then.corpus]];
  if (today?.digest !== stored?.digest && today?.data !== stored?.data) {
    throw new GatespikeError(
      "corpus-changed",
      `corpus "${corpus}" has changed since that run. Run again, and take an id from the new report.`,
    );
  }
  const { attributed } = await project.validator(validator);
  const spiker = await project.spiker(gate);
  const { spike, drawn, expect } = await project.atGate(gate, ["corruptor"], () => {
    const draws = then.arms.flatMap(({ count, instances }) => instances.map((instance) => ({ ...instance, count })));
    const { seed = "", count = 0, defects = [] } = draws.find((draw) => draw.defects.includes(defect.id)) ?? {};
    const drawn =
      then.sites === spiker.sites.length ? spiker.draw(seed, count, defects.indexOf(defect.id) + 1).at(-1) : undefined;
    if (drawn?.defect.id !== defect.id) {
      throw new GatespikeError(
        "gate-changed",
        `the corruptor of gate "${gate.id}" no longer makes that defect. Run again, and take an id from the new report.`,
      );
    }
    return { drawn, spike: spiker.spike(drawn), expect: expectationOf(gate, spiker.corruptor, attributed) };
  });
  const trial = await runTrial(project, gate, spike, terms);
  const judgement = trial.refusal ? undefined : judge(trial.answer, matcher(expect, spike.places));
  return { ...trial, gate: gate.id, defect: drawn.defect, attributed, expect, judgement };
}
