import { type Blocker, blockerSchema } from "../base/blocker.js";
import { compareText } from "../base/text.js";
import type { Expect } from "../config/schema.js";
import type { Place } from "../corpus/table.js";
import type { Answer } from "../validators/validator.js";
import type { Judgement, Outcome } from "./answers.js";

/** Blockers kept for one call. All are judged and their codes counted, however many come. */
export const keptBlockers = 200;

/** With its keys in the order that it would be read back in, so that a resumed run writes the same bytes. */
export function asStored(blocker: Blocker): Blocker {
  return blockerSchema.parse(blocker);
}

/** Whether a blocker names this file. One that is named from a folder further up or down still does. */
function namesFile(named: string, file: string): boolean {
  return named === file || file.endsWith(`/${named}`) || named.endsWith(`/${file}`);
}

function rowTest(places: Iterable<Place>): (blocker: Blocker) => boolean {
  const rowsByFile = new Map<string, Set<number | undefined>>();
  for (const { file, row } of places) rowsByFile.set(file, (rowsByFile.get(file) ?? new Set<number>()).add(row));
  const files = [...rowsByFile];
  return ({ file: named, row }) => files.some(([file, rows]) => rows.has(row) && (!named || namesFile(named, file)));
}

/** Whether a blocker matches every given part of `expect`. */
export function matcher(expect: Expect, places: () => Iterable<Place>): (blocker: Blocker) => boolean {
  const pattern = expect.message === undefined ? undefined : new RegExp(expect.message);
  const isSameRow = expect.sameRow ? rowTest(places()) : undefined;
  return (blocker) =>
    blocker.code === expect.code &&
    (expect.file === undefined || blocker.file === expect.file) &&
    (expect.field === undefined || blocker.field === expect.field) &&
    (!pattern || (blocker.message !== undefined && pattern.test(blocker.message))) &&
    (!isSameRow || isSameRow(blocker));
}

function outcomeOf(rejected: boolean, expected: readonly Blocker[], all: readonly Blocker[]): Outcome {
  if (rejected && all.length === 0) return { outcome: "error", reason: "unreadable-output" };
  if (rejected && expected.some(({ severity }) => severity !== "warning")) return { outcome: "hit" };
  if (expected.length > 0) return { outcome: "miss", reason: "unenforced" };
  return { outcome: "miss", reason: all.length > 0 ? "off-target" : "silent" };
}

/** Decides a replay's outcome. Errors come first, and an off-target blocker is never a detection. */
export function judge(answer: Answer, matches: (blocker: Blocker) => boolean): Judgement {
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
