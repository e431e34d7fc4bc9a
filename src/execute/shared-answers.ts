// Lets the calls that would make the same copy share one answer.
import { digestOfValue } from "../base/digest.js";
import type { Call } from "../plan/calls.js";
import type { PlannedGate } from "../plan/gate.js";
import type { Answer } from "../validators/validator.js";
import { singleEdit } from "./call.js";

/** Every record once, whatever the order of the draw. Only set cells leave the same copy in any order. */
function wholeDoseKeys({ plan, maker, drawn }: PlannedGate, seed: string): string[] | undefined {
  const instance = plan.arms.flatMap((arm) => arm.instances).find((one) => one.seed === seed);
  if (instance?.defects.length !== plan.sites) return undefined;
  const defects = instance.defects.flatMap((id) => drawn.get(id) ?? []);
  const setsCells = defects.every(({ injection }) =>
    injection.changes.every(({ kind }) => kind === "set"),
  );
  return setsCells ? defects.map((one) => maker.editKey(one)).sort() : undefined;
}

/** The same for two calls only if they make the same copy. Two drawn doses hardly ever do, so they have none. */
function copyKey(gate: PlannedGate, call: Call): string | undefined {
  const { file, documents } = gate.plan;
  if (call.kind === "unread") return digestOfValue(["unread", file, documents]);
  if (call.kind === "dose") {
    const keys = wholeDoseKeys(gate, call.id);
    return keys && digestOfValue(keys);
  }
  const single = singleEdit(gate, call);
  // A repeat is there to be asked of a fresh process, so only another repeat can stand in for it.
  return single && `${call.kind === "again"}:${single.maker.editKey(single.drawn)}`;
}

/** The answers of one validator on one corpus. Each gate still judges an answer by its own `expect`. */
export class SharedAnswers {
  readonly #answers = new Map<string, Promise<Answer>>();

  get(gate: PlannedGate, call: Call, ask: () => Promise<Answer>): Promise<Answer> {
    const key = gate.sharesCalls ? copyKey(gate, call) : undefined;
    if (key === undefined) return ask();
    const answer = this.#answers.get(key) ?? ask();
    this.#answers.set(key, answer);
    return answer;
  }
}
