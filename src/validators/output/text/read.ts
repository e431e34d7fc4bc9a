// Reads blockers from any text: failed tests by name, or else the lines that no control printed.
import type { Blocker } from "../../../base/blocker.js";
import { shortened } from "../../../base/text.js";
import { answerFrom, isAccident } from "../../answer.js";
import type { Accident, Answer } from "../../validator.js";
import { isAccidentLine, shortName } from "../accident.js";
import { inWords, withThrown } from "../thrown.js";
import { codeOf, linesOf, steady } from "./mask.js";
import type { Noise } from "./noise.js";
import { failedTests, isChatter } from "./runners.js";
import { uncaughtIn } from "./uncaught.js";

const warning = /^\W*(?:<time>\W*)?warn(?:ing)?\b|\b[A-Z]\w+Warning: /i;

function steadied<T extends Blocker>(blocker: T): T {
  const { message } = blocker;
  return message ? { ...blocker, message: shortened(steady(message), 500) } : blocker;
}

function distinct<T extends Blocker>(blockers: readonly T[]): T[] {
  return [...new Map(blockers.map((one) => [JSON.stringify(one), one])).values()];
}

function testBlockers(lines: readonly string[]): (Blocker | Accident)[] {
  return failedTests(lines).map(({ name, thrown }) => {
    const message = inWords(thrown);
    return steadied(withThrown({ code: steady(name), ...(message && { message }) }, thrown));
  });
}

function newLines(lines: readonly string[], rejected: boolean, noise: Noise): string[] {
  const said = lines.map(steady).filter((line) => /\p{L}/u.test(line) && !isChatter(line));
  const fresh = said.filter((line) => !noise.has(line));
  if (fresh.length > 0) return fresh;
  const risen = noise.risenFromZero(said);
  return risen.length > 0 || !rejected ? risen : noise.surplus(said);
}

function lineBlockers(lines: string[], rejected: boolean, noise: Noise): (Blocker | Accident)[] {
  const { thrown, rest } = uncaughtIn(lines);
  const fresh = newLines(rest, rejected, noise);
  const accidents = [
    ...thrown
      .filter((one) => !noise.has(steady(inWords(one))))
      .map((one) => withThrown({ code: shortName(one.name ?? "Error") }, one))
      .filter(isAccident),
    ...fresh
      .filter(isAccidentLine)
      .map((message) => ({ code: "Error", message, exception: "Error" })),
  ];
  // A script that fell over did not finish, whatever it had said by then.
  if (accidents.length > 0) return accidents.map(steadied);
  // A rejection with nothing but warnings was for those.
  const areReasons = rejected && fresh.every((line) => warning.test(line));
  return fresh.map((line) => ({
    code: codeOf(line),
    message: shortened(line, 500),
    ...(warning.test(line) && !areReasons && { severity: "warning" as const }),
  }));
}

/** The complaints and the accidents in what a command printed. */
export function saidIn(text: string, rejected: boolean, noise: Noise): (Blocker | Accident)[] {
  const lines = linesOf(text).filter(
    (line) => rejected || !(noise.isEcho(line) || noise.isSummary(line)),
  );
  const tests = testBlockers(lines);
  return distinct(tests.length > 0 ? tests : lineBlockers(lines, rejected, noise));
}

/** What a call came to, given what its controls printed. */
export function readText(text: string, rejected: boolean, noise: Noise): Answer {
  const said = saidIn(text, rejected, noise);
  if (!rejected || said.length > 0) return answerFrom(rejected, said);
  return {
    error: "unreadable-output",
    detail: "It rejected, and printed nothing that the control did not.",
  };
}
