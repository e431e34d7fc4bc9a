// The lines of replays.jsonl.
import { replayCall } from "../plan/calls.js";
import type { Defect, GatePlan } from "../plan/schema.js";
import { valuesOf } from "../plan/shown-types.js";
import type { Answers } from "./answers.js";
import type { Replay } from "./schema.js";

/** A measured gate's lines of replays.jsonl, by density, instance and site. */
export function replaysOf(gate: GatePlan, answers: Answers): Replay[] {
  const defects = new Map(gate.defects.map((defect) => [defect.id, defect]));
  return gate.arms.flatMap((arm) =>
    arm.instances.flatMap((instance) =>
      instance.defects
        .map((id) => defects.get(id) as Defect)
        .sort((a, b) => a.site - b.site)
        .map((defect): Replay => {
          const { id, file, row, record, field } = defect;
          const judgement = answers.judgement(replayCall(gate, id));
          const { outcome, blockers, moreBlockers, detail } = judgement;
          const reason = "reason" in judgement ? judgement.reason : undefined;
          const constraint = "constraint" in judgement ? judgement.constraint : undefined;
          return {
            gate: gate.id,
            arm: arm.id,
            instance: instance.id,
            defect: id,
            file,
            row,
            record,
            field,
            ...valuesOf(defect),
            outcome,
            reason,
            constraint,
            blockers,
            moreBlockers,
            detail,
          };
        }),
    ),
  );
}
