// Which calls the team's own command gets, and whether its decisions bear the stand-in out.
import { counted } from "../base/text.js";
import { type Call, callKey, confirmCall, pairKey, replayCall } from "../plan/calls.js";
import type { Defect, GatePlan } from "../plan/schema.js";
import type { Answers, Judgement } from "./answers.js";
import type { Confirmation, Finding } from "./schema.js";

/**
 * The lowest ids among the hits, among the misses that were accepted, and among those that were not.
 * A shard looks at its own replays only, so the shards' choices together hold that of the whole run.
 */
function chosenDefects(gate: GatePlan, answers: Answers, only?: ReadonlySet<string>): Defect[] {
  const taken = new Map<string, number>();
  return gate.defects.filter(({ id }) => {
    const replay = replayCall(gate, id);
    if (!gate.confirm || only?.has(callKey(replay)) === false) return false;
    const { outcome, accepted } = answers.judgement(replay);
    const group = `${outcome} ${accepted}`;
    const count = (taken.get(group) ?? 0) + 1;
    taken.set(group, count);
    return outcome !== "error" && outcome !== "prevented" && count <= gate.confirm.defects;
  });
}

/** Up to the first that is accepted or has no answer yet: one that passes shows all that is needed. */
function harmlessCalls(gate: GatePlan, answers: Answers): Call[] {
  const calls = (gate.confirm?.harmless ?? []).map((id) => confirmCall(gate, id));
  const last = calls.findIndex((call) => !answers.find(call) || answers.judgement(call).accepted);
  return last < 0 ? calls : calls.slice(0, last + 1);
}

/** The real command's calls so far, once a gate's replays are answered. `only` has the keys of a shard's calls. */
export function confirmCalls(gate: GatePlan, answers: Answers, only?: ReadonlySet<string>): Call[] {
  return [
    ...harmlessCalls(gate, answers),
    ...chosenDefects(gate, answers, only).map(({ id }) => confirmCall(gate, id)),
  ];
}

/** Whether the command refused every edit of this gate's file, the harmless ones too. */
function rejectsAnyChange(gate: GatePlan, answers: Answers, gates: readonly GatePlan[]): boolean {
  const onFile = gates.filter((one) => pairKey(one) === pairKey(gate) && one.file === gate.file);
  const hasHarmless = onFile.some(({ confirm }) => confirm?.harmless?.length);
  const accepted = onFile
    .flatMap((one) => confirmCalls(one, answers))
    .some((call) => answers.judgement(call).accepted);
  return hasHarmless && !accepted;
}

const decisionOf = ({ accepted }: Judgement): "accept" | "reject" =>
  accepted ? "accept" : "reject";

function differsFinding({ replayed, differences = [] }: Confirmation): Finding {
  const ids = (real: string): string[] =>
    differences.flatMap((one) => (one.real === real ? one.defect : []));
  const told = (found: string[], did: string, other: string): string[] =>
    found.length > 0 ? [`${did} ${found.join(", ")}, which the validator ${other}`] : [];
  const parts = [
    ...told(ids("accept"), "accepted", "rejected"),
    ...told(ids("reject"), "rejected", "accepted"),
  ];
  return {
    code: "stand-in-differs",
    blocking: true,
    message:
      `The real command decided otherwise on ${differences.length} of ${counted(replayed, "defect")}: it ${parts.join(", and ")}. ` +
      "So these figures are not those of the check that you run. Mend that check, or make the validator call the tool as it does.",
  };
}

function whyUnconfirmed({ replayed, rejectsAnyChange }: Confirmation, detail?: string): string {
  if (replayed === 0) return "The validator decided on no defect, so there was nothing to compare.";
  if (rejectsAnyChange)
    return "The real command accepted no edit of this file, not even a harmless one. It may reject any change, as a checksum does, so it confirms nothing.";
  const said = detail ? ` It said: ${detail}` : "";
  return `The real command crashed or timed out on the defects that it would have had to reject, so it confirms nothing.${said}`;
}

/** `gates` are all those of the run. A gate without `confirmWith` has neither part. */
export function confirmationOf(
  gate: GatePlan,
  answers: Answers,
  gates: readonly GatePlan[],
): { confirmation?: Confirmation; finding?: Finding } {
  if (!gate.confirm) return {};
  const tried = chosenDefects(gate, answers).map((defect) => ({
    defect,
    standIn: answers.judgement(replayCall(gate, defect.id)),
    real: answers.judgement(confirmCall(gate, defect.id)),
  }));
  const failed = tried.filter(({ real }) => real.outcome === "error");
  const rejectsAll = failed.length < tried.length && rejectsAnyChange(gate, answers, gates);
  const compared = rejectsAll ? [] : tried.filter((one) => !failed.includes(one));
  const agreed = compared.filter(({ standIn, real }) => standIn.accepted === real.accepted);
  const differences = compared
    .filter((one) => !agreed.includes(one))
    .map(({ defect: { id, site: _site, ...edit }, standIn, real }) => ({
      defect: id,
      ...edit,
      standIn: decisionOf(standIn),
      real: decisionOf(real),
    }));
  // That both let the misses through says nothing for the hits, on which the figure rests.
  const isHit = ({ standIn }: (typeof tried)[number]): boolean => standIn.outcome === "hit";
  const isBorneOut = tried.some(isHit) ? agreed.some(isHit) : agreed.length > 0;
  const confirmation: Confirmation = {
    confirmed: isBorneOut && differences.length === 0,
    replayed: tried.length,
    agreed: agreed.length,
    errors: failed.length,
    rejectsAnyChange: rejectsAll || undefined,
    differences: differences.length > 0 ? differences : undefined,
  };
  if (confirmation.confirmed) return { confirmation };
  if (differences.length > 0) return { confirmation, finding: differsFinding(confirmation) };
  const message = whyUnconfirmed(confirmation, failed[0]?.real.detail);
  return { confirmation, finding: { code: "unconfirmed", blocking: false, message } };
}
