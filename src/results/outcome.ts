// Judges one answer against a gate's `expect`.
import { type Blocker, blockerSchema } from "../base/blocker.js";
import { compareText } from "../base/text.js";
import type { Expect } from "../config/schema.js";
import { pathTest } from "../data/items/pattern.js";
import type { Place } from "../data/table.js";
import { accidentInWords, isAccident } from "../validators/answer.js";
import { isSetAside } from "../validators/set-aside.js";
import type { Accident, Answer } from "../validators/validator.js";
import type { Judgement, Outcome } from "./answers.js";

/** Blockers kept for one call. All are judged and their codes counted, however many come. */
export const keptBlockers = 200;

/** With its keys in the order that it would be read back in, so that a resumed run writes the same bytes. */
export function asStored(blocker: Blocker): Blocker {
  return blockerSchema.parse(blocker);
}

/** Whether a blocker names this file. One that is named from a folder further up or down still does. */
export function namesFile(named: string, file: string): boolean {
  return named === file || file.endsWith(`/${named}`) || named.endsWith(`/${file}`);
}

function rowTest(places: Iterable<Place>): (blocker: Blocker) => boolean {
  const rowsByFile = new Map<string, Set<number | undefined>>();
  for (const { file, row } of places)
    rowsByFile.set(file, (rowsByFile.get(file) ?? new Set<number>()).add(row));
  const files = [...rowsByFile];
  return ({ file: named, row }) =>
    files.some(([file, rows]) => rows.has(row) && (!named || namesFile(named, file)));
}

/** `expect` names an accident by its exception, as the code or as a word of the message. */
function namesAccident({ code, message = "" }: Expect, { exception }: Accident): boolean {
  return code === exception || message.replaceAll("\\b", " ").split(/\W+/).includes(exception);
}

function hasCode(blocker: Blocker, { code }: Expect): boolean {
  // A test that could not run has made no complaint.
  if (code === undefined) return !blocker.code.startsWith("error:");
  return blocker.code === code || (isAccident(blocker) && blocker.exception === code);
}

/** Whether a blocker matches every given part of `expect`. */
export function matcher(
  expect: Expect,
  places: () => Iterable<Place>,
): (blocker: Blocker) => boolean {
  const pattern = expect.message === undefined ? undefined : new RegExp(expect.message);
  const isField = expect.field === undefined ? undefined : pathTest(expect.field);
  const isSameRow = expect.sameRow ? rowTest(places()) : undefined;
  return (blocker) =>
    hasCode(blocker, expect) &&
    !isSetAside(blocker) &&
    (!isAccident(blocker) || namesAccident(expect, blocker)) &&
    (expect.file === undefined || blocker.file === expect.file) &&
    (!isField || (blocker.field !== undefined && isField(blocker.field))) &&
    (!pattern || (blocker.message !== undefined && pattern.test(blocker.message))) &&
    (!isSameRow || isSameRow(blocker));
}

function outcomeOf(
  rejected: boolean,
  expected: readonly Blocker[],
  all: readonly Blocker[],
): Outcome {
  if (rejected && all.length === 0) return { outcome: "error", reason: "unreadable-output" };
  if (rejected && expected.some(({ severity }) => severity !== "warning"))
    return { outcome: "hit" };
  if (expected.length > 0) return { outcome: "miss", reason: "unenforced" };
  return { outcome: "miss", reason: all.length > 0 ? "off-target" : "silent" };
}

/**
 * An accident that `expect` names is a blocker. Another is a crash if it befell the expected test,
 * and is else kept under a code of its own, as a test that could not run.
 */
function settleAccidents(answer: Answer, matches: (blocker: Blocker) => boolean): Answer {
  const { accidents = [] } = answer;
  const named = accidents.filter(matches);
  if (accidents.length === 0 || ("error" in answer && named.length === 0)) return answer;
  const complaints = "error" in answer ? [] : answer.blockers;
  const unnamed = accidents.filter((accident) => !matches(accident));
  const inExpected = unnamed.find(({ exception: _exception, ...blocker }) => matches(blocker));
  if (inExpected && named.length === 0 && !complaints.some(matches))
    return { error: "crash", detail: accidentInWords(inExpected) };
  const others = unnamed.map((accident) => ({ ...accident, code: `error:${accident.code}` }));
  const rejected =
    "error" in answer ? named.some(({ severity }) => severity !== "warning") : answer.rejected;
  return { rejected, blockers: [...complaints, ...named, ...others] };
}

/** Decides a replay's outcome. Errors come first, and an off-target blocker is never a detection. */
export function judge(given: Answer, matches: (blocker: Blocker) => boolean): Judgement {
  const answer = settleAccidents(given, matches);
  if ("error" in answer) {
    return {
      outcome: "error",
      reason: answer.error,
      accepted: false,
      offTarget: [],
      blockers: [],
      detail: answer.detail,
    };
  }
  const expected = answer.blockers.filter(matches);
  const others = answer.blockers.filter((blocker) => !matches(blocker));
  const kept = new Set([...expected.slice(0, keptBlockers), ...others.slice(0, keptBlockers)]);
  const moreBlockers = answer.blockers.length - kept.size;
  return {
    ...outcomeOf(answer.rejected, expected, answer.blockers),
    accepted: !answer.rejected,
    offTarget: [...new Set(others.map(({ code }) => code))].sort(compareText),
    blockers: answer.blockers.filter((blocker) => kept.has(blocker)).map(asStored),
    ...(moreBlockers > 0 && { moreBlockers }),
  };
}

export function isSilent(judgement: Judgement): boolean {
  return judgement.outcome === "miss" && judgement.reason === "silent";
}

export function isHit(judgement: Judgement): boolean {
  return judgement.outcome === "hit";
}
