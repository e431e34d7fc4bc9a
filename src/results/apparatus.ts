// The two checks on the apparatus: is the copy read, and is the validator stateless?
import { counted, tableWords } from "../base/text.js";
import { type Call, callsOf, pairKey, repeatCalls, replayCall, unreadCall } from "../plan/calls.js";
import { follows } from "../plan/edition.js";
import type { GatePlan } from "../plan/schema.js";
import type { Answers } from "./answers.js";
import { isSilent } from "./outcome.js";
import { isPrevented } from "./prevented.js";
import type { Finding } from "./schema.js";

/** Whether every replay and dosed run among these calls was silent, so that the file may never have been read. */
export function wasSilentThroughout(calls: readonly Call[], answers: Answers): boolean {
  const entries = calls
    .filter(({ kind }) => kind === "replay" || kind === "dose")
    .map((call) => answers.entry(call))
    .filter((entry) => "unrealisable" in entry || !isPrevented(entry.judgement));
  return (
    entries.length > 0 &&
    entries.every((entry) => "unrealisable" in entry || isSilent(entry.judgement))
  );
}

/** Whether any edit of this gate drew a blocker or a crash. A timeout may be the machine's doing. */
function drewAnswer(gate: GatePlan, answers: Answers): boolean {
  return callsOf(gate).some((call) => {
    const entry = answers.entry(call);
    if ("unrealisable" in entry || isSilent(entry.judgement)) return false;
    if (isPrevented(entry.judgement)) return false;
    return entry.judgement.outcome !== "error" || entry.judgement.reason !== "timeout";
  });
}

function sharesFile(one: GatePlan, other: GatePlan): boolean {
  const files = new Set(one.documents ?? [one.file]);
  return (other.documents ?? [other.file]).some((file) => files.has(file));
}

/** `gates` are all those of the run: what the validator said to one of them shows what it reads. */
export function corpusNotRead(
  gate: GatePlan,
  answers: Answers,
  gates: readonly GatePlan[],
): Finding | undefined {
  if (
    !wasSilentThroughout(callsOf(gate), answers) ||
    !isSilent(answers.judgement(unreadCall(gate)))
  )
    return undefined;
  const answered = gates.filter(
    (other) => pairKey(other) === pairKey(gate) && drewAnswer(other, answers),
  );
  if (follows(gate, "careful-diagnoses") && answered.some((other) => sharesFile(gate, other)))
    return undefined;
  const cause = answered[0]
    ? `It did answer an edit of ${tableWords(answered[0].file)}, so it reads the copy, but perhaps not this file.`
    : 'It may not read the copy at all. If the data path is written into it, use `path: .` with `cwd: "{corpus}"`.';
  return {
    code: "corpus-not-read",
    blocking: true,
    message: `The validator said nothing even with ${tableWords(gate.file)} deleted. ${cause}`,
  };
}

export function hiddenState(gate: GatePlan, answers: Answers): Finding | undefined {
  const repeats = repeatCalls(gate);
  const changed = repeats.filter(
    (call) =>
      answers.judgement(call).outcome !== answers.judgement(replayCall(gate, call.id)).outcome,
  );
  if (changed.length === 0) return undefined;
  const timedOut = (call: Call): boolean =>
    [call, replayCall(gate, call.id)]
      .map((one) => answers.judgement(one))
      .some((judgement) => judgement.outcome === "error" && judgement.reason === "timeout");
  const cause = changed.every(timedOut)
    ? "Each timed out in one of its two calls, so the validator's `timeout` may be too short."
    : "The validator keeps state, or samples at random: its answers do not follow from the data alone.";
  return {
    code: "hidden-state",
    blocking: true,
    message:
      `${changed.length} of ${counted(repeats.length, "defect")} had another outcome in a fresh process ` +
      `(${changed.map(({ id }) => id).join(", ")}). ${cause}`,
  };
}
