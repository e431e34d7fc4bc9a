// Reads a host's reply as an answer.
import { isMapping } from "../../base/mapping.js";
import { unreadable } from "../answer.js";
import { blockerOf, hasError, Unreadable } from "../output/parts.js";
import { exitInWords } from "../process/tree.js";
import type { Answer } from "../validator.js";
import type { Reply } from "./host.js";

/** What a function's call came to. */
export function answerOf({ blockers: items, rejected, threw, returned, exit }: Reply): Answer {
  if (threw !== undefined) return { error: "crash", detail: threw };
  if (!items && returned === undefined) {
    return {
      error: "crash",
      detail: `It ended with ${exit ? exitInWords(exit) : "no exit code"} before it answered.`,
    };
  }
  try {
    if (!Array.isArray(items))
      throw new Unreadable(`It returned ${returned}, not a list of blockers.`);
    const blockers = items.map((item) => {
      if (isMapping(item)) return blockerOf(item);
      throw new Unreadable(
        "It returned a list with an item that is not a blocker, such as { code, message }.",
      );
    });
    if (rejected && blockers.length === 0)
      throw new Unreadable("It rejected the corpus and gave no blocker.");
    return { rejected: rejected ?? hasError(blockers), blockers };
  } catch (error) {
    return unreadable(error);
  }
}
