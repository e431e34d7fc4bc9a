// Judges a control.
import type { Blocker } from "../base/blocker.js";
import { counted } from "../base/text.js";
import type { Answer } from "../validators/validator.js";
import type { ControlRefusal } from "./answers.js";
import { asStored, keptBlockers } from "./outcome.js";

const failures = {
  crash: "crashed",
  timeout: "gave no answer in time",
  "unreadable-output": "gave output that could not be read",
};

function checksOf(blockers: readonly Blocker[]): ControlRefusal["couldSetAside"] {
  const checks = blockers.map(({ code, field }) =>
    field === undefined ? { code } : { code, field },
  );
  const distinct = new Map(checks.map((check) => [JSON.stringify(check), check]));
  return [...distinct.values()].slice(0, keptBlockers);
}

/** The bound is zero: any blocker, a rejection or an error on the untouched corpus withholds. */
export function controlRefusal(
  answer: Answer,
  when: "first" | "last",
  redact: boolean,
): ControlRefusal | undefined {
  const setting =
    when === "first"
      ? "on the untouched corpus"
      : "on the untouched corpus at the end of the run, though not at the start: something carried over between calls";
  if ("error" in answer) {
    const detail = redact || !answer.detail ? "" : ` It said: ${answer.detail}`;
    return {
      code: "control-failed",
      message: `The validator ${failures[answer.error]} ${setting}.${detail}`,
      blockers: [],
    };
  }
  if (!answer.rejected && answer.blockers.length === 0) return undefined;
  const blockers = answer.blockers.slice(0, keptBlockers).map(asStored);
  const did =
    blockers.length > 0
      ? `raised ${counted(answer.blockers.length, "blocker")}`
      : "rejected, with 0 blockers that count,";
  // Setting aside changes no decision, and must not hide what carried over.
  const wouldHelp = !answer.rejected && when === "first";
  return {
    code: "control-false-positive-rate-exceeded",
    message: `The validator ${did} ${setting}.`,
    blockers: redact ? blockers.map(({ message: _message, ...rest }) => rest) : blockers,
    ...(wouldHelp && { couldSetAside: checksOf(answer.blockers) }),
  };
}
