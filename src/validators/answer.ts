// Turns what a call gave into an answer that can be stored.
import type { Blocker } from "../base/blocker.js";
import { hasError, Unreadable } from "./output/parts.js";
import { Scrubber } from "./scrub.js";
import type { Accident, Answer, CallRequest, Printed } from "./validator.js";

/** Makes an answer fit to keep: the same in every sandbox and on every machine. */
export function finish(
  answer: Answer,
  call: CallRequest,
  where: { cwd: string; directory: string },
): Answer {
  const scrubber = new Scrubber({ ...call, ...where });
  const kept: Answer =
    "error" in answer
      ? { error: answer.error, detail: scrubber.detail(answer.detail) }
      : { rejected: answer.rejected, blockers: scrubber.blockers(answer.blockers) };
  if (answer.accidents) kept.accidents = scrubber.blockers(answer.accidents);
  if (answer.tests) kept.tests = answer.tests;
  if (!call.keepPrinted) return kept;
  const texts = Object.entries(answer.printed ?? {}).filter(([, text]) => text);
  return {
    ...kept,
    printed: Object.fromEntries(texts.map(([key, text]) => [key, scrubber.text(text)])) as Printed,
  };
}

export const isAccident = (said: Blocker): said is Accident => "exception" in said;

export function accidentInWords({ code, message, exception }: Accident): string {
  const what = message ?? exception;
  return code === exception ? what : `${what} (in ${code})`;
}

/** The answer for what was read. Accidents are kept apart, and with no complaint beside them they are a crash. */
export function answerFrom(rejected: boolean, said: readonly (Blocker | Accident)[]): Answer {
  const blockers = said.filter((one) => !isAccident(one));
  const accidents = said
    .filter(isAccident)
    .map((one): Accident => (rejected ? one : { ...one, severity: "warning" }));
  if (accidents.length === 0) return { rejected, blockers };
  if (hasError(blockers)) return { rejected, blockers, accidents };
  // Runners list failures in the order that they end.
  const [detail = ""] = accidents.map(accidentInWords).sort();
  return { error: "crash", detail, accidents };
}

/** The answer for output that could not be read. Any other fault is thrown on. */
export function unreadable(error: unknown): Answer {
  if (error instanceof Unreadable) return { error: "unreadable-output", detail: error.message };
  throw error;
}

/** The lines of a program's output that say what went wrong. */
export function complaintIn(printed: string): string {
  const lines = printed
    .split(/[\r\n]+/)
    .filter((line) => /\w/.test(line) && !/^\s+at |^Node\.js v/.test(line));
  const named = lines.findLast((line) => /^[\w.$]*(Error|Exception)\b/.test(line));
  return named ?? lines.slice(-3).join("\n");
}
