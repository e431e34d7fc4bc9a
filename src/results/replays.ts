import { replayJob } from "../plan/jobs.js";
import type { Defect, GatePlan } from "../plan/schema.js";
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
        .map(({ id, file, row, field, before, after }): Replay => {
          const judgement = answers.judgement(replayJob(gate, id));
          const { outcome, blockers, moreBlockers } = judgement;
          const reason = judgement.outcome === "hit" ? undefined : judgement.reason;
          return {
            gate: gate.id,
            arm: arm.id,
            instance: instance.id,
            defect: id,
            file,
            row,
            field,
            before,
            after,
            outcome,
            reason,
            blockers,
            moreBlockers,
          };
        }),
    ),
  );
}
