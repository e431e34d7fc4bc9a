import { Unreadable } from "./output/parts.js";
import { Scrubber } from "./scrub.js";
import type { Answer, Call, Printed } from "./validator.js";

/** Makes an answer fit to keep: the same in every sandbox and on every machine. */
export function finish(answer: Answer, call: Call, where: { cwd: string; directory: string }): Answer {
  const scrubber = new Scrubber({ ...where, root: call.root, scratch: call.scratch });
  const kept: Answer =
    "error" in answer
      ? { error: answer.error, detail: scrubber.detail(answer.detail) }
      : { rejected: answer.rejected, blockers: scrubber.blockers(answer.blockers) };
  if (!call.keepPrinted) return kept;
  const texts = Object.entries(answer.printed ?? {}).filter(([, text]) => text);
  return { ...kept, printed: Object.fromEntries(texts.map(([key, text]) => [key, scrubber.text(text)])) as Printed };
}

/** The answer for output that could not be read. Any other fault is thrown on. */
export function unreadable(error: unknown): Answer {
  if (error instanceof Unreadable) return { error: "unreadable-output", detail: error.message };
  throw error;
}

/** The lines of a program's output that say what went wrong. */
export function complaintIn(printed: string): string {
  const lines = printed.split(/[\r\n]+/).filter((line) => /\w/.test(line) && !/^\s+at |^Node\.js v/.test(line));
  const named = lines.findLast((line) => /^[\w.$]*(Error|Exception)\b/.test(line));
  return named ?? lines.slice(-3).join("\n");
}
