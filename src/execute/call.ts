// One planned call: its edit is made, put to the validator, and the answer is judged.
import { GatespikeError } from "../base/errors.js";
import { Prevented } from "../data/change.js";
import { type Call, callKey, doseCount } from "../plan/calls.js";
import type { DefectMaker, Drawn, PlacedEdit, Unrealisable } from "../plan/defect-maker.js";
import type { PlannedGate } from "../plan/gate.js";
import { identityOf, remake } from "../plan/rechecks.js";
import { defectSchema } from "../plan/schema.js";
import { loadHash } from "../plan/seed.js";
import { redacted } from "../plan/shown-fields.js";
import type { CallEntry, Judgement } from "../results/answers.js";
import { isHit, judge, matcher } from "../results/outcome.js";
import { preventedBy } from "../results/prevented.js";
import type { Answer } from "../validators/validator.js";
import { screenOf } from "./screen.js";

/** The one defect or decoy that a call puts into the copy. */
export function singleEdit(
  { plan, maker, drawn, decoys }: PlannedGate,
  { kind, id }: Call,
): { maker: DefectMaker; drawn: Drawn } | undefined {
  const defect = drawn.get(id);
  const decoy = decoys.get(id);
  if (decoy && (kind === "decoy" || !defect)) return { maker: decoy.maker, drawn: decoy };
  if (defect) return { maker, drawn: defect };
  if (kind === "recheck") return { maker, drawn: remake(maker, id) };
  const [seed = "", position] = id.split("@");
  const count = kind === "suspect" || kind === "lapse" ? doseCount(plan, seed) : undefined;
  const [suspect] = count === undefined ? [] : maker.pick(seed, count, [Number(position)]);
  return suspect && { maker, drawn: suspect };
}

function editFor(gate: PlannedGate, call: Call): PlacedEdit | Unrealisable {
  const { plan, maker } = gate;
  if (call.kind === "unread") return { edit: maker.opened.removal(), places: () => [] };
  const count = call.kind === "dose" ? doseCount(plan, call.id) : undefined;
  if (count !== undefined) return maker.dose(call.id, count);
  const single = singleEdit(gate, call);
  if (single) return single.maker.alone(single.drawn);
  throw new GatespikeError(
    "unknown-job",
    `gate "${call.gate}" has no ${call.kind} ${call.id} in this plan.`,
  );
}

/** What is worth keeping of a judgement. Only the blockers of a single edit are ever shown. */
function kept(judgement: Judgement, call: Call, redact: boolean): Judgement {
  const { detail, moreBlockers, ...core } = judgement;
  if (call.kind === "confirm")
    return { ...core, offTarget: [], blockers: [], ...(!redact && { detail }) };
  if (!["replay", "recheck", "suspect", "lapse", "decoy"].includes(call.kind))
    return { ...core, blockers: [], ...(call.kind === "dose" && !redact && { detail }) };
  if (!redact) return judgement;
  const blockers = core.blockers.map(({ message: _message, ...rest }) => rest);
  return { ...core, moreBlockers, blockers };
}

/** The answer to a suspect or a lapse, with what the plan does not say of that defect. */
async function described(
  gate: PlannedGate,
  call: Call,
  entry: { job: string; judgement: Judgement },
  redact: boolean,
): Promise<CallEntry> {
  const isLeak = entry.judgement.outcome === "miss";
  // Making the defect again draws its whole dose.
  if (!isLeak && call.kind !== "lapse") return entry;
  const { maker } = gate;
  const drawn = singleEdit(gate, call)?.drawn as Drawn;
  const shown = redact ? redacted(maker, drawn.defect) : drawn.defect;
  return {
    ...entry,
    // Parsed, so that its keys have the order that a resumed run reads back.
    ...(call.kind === "lapse" && { defect: defectSchema.parse(shown) }),
    ...(isLeak && { identity: identityOf(await loadHash(), maker, drawn) }),
  };
}

function refused(call: Call, error: unknown): CallEntry {
  if (!(error instanceof Prevented)) throw error;
  const job = callKey(call);
  if (call.kind !== "dose") return { job, judgement: preventedBy(error.constraint) };
  return { job, unrealisable: `the database refuses them, by ${error.constraint}` };
}

export function answerCall(
  gate: PlannedGate,
  call: Call,
  redact: boolean,
  ask: (edit: unknown) => Promise<Answer>,
): Promise<CallEntry> {
  const placed = editFor(gate, call);
  if ("unrealisable" in placed) {
    // A corruptor's reason may quote a cell.
    const unrealisable = redact ? "they would undo or overlap each other" : placed.unrealisable;
    return Promise.resolve({ job: callKey(call), unrealisable });
  }
  // Not async, which would hold on to the edit until the answer comes.
  const matches = call.kind === "confirm" ? () => true : matcher(gate.expect, placed.places);
  return ask(placed.edit).then(
    (answer) => {
      const judgement = kept(judge(answer, matches), call, redact);
      const entry = { job: callKey(call), judgement };
      if (call.kind === "suspect" || call.kind === "lapse")
        return described(gate, call, entry, redact);
      const count = call.kind === "dose" && gate.plan.stages && doseCount(gate.plan, call.id);
      if (!count || !isHit(judgement) || "error" in answer) return entry;
      const screen = screenOf(
        gate,
        { seed: call.id, count },
        answer.blockers.filter(matches),
        redact,
      );
      return screen ? { ...entry, screen } : entry;
    },
    (error: unknown) => refused(call, error),
  );
}
