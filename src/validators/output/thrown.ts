// Finds the exception in the text of a failure, as Python, pytest and the JavaScript runners print it.
import type { Blocker } from "../../base/blocker.js";
import type { Accident } from "../validator.js";
import { isAccidental, shortName, type Thrown } from "./accident.js";

/** For a test file whose process died, when nothing more is known. */
export const diedEarly: Thrown = { name: "Error", message: "the test file did not run to its end" };

const headline =
  /^\[?((?:[\w<>]+\.)*(?:[A-Z_]\w*)?(?:Error|Exception)|(?:\w+\.)*[A-Z]+[a-z]\w*(?=:|$))(?: \[(\w+)\])?(?::\s*(.*))?$/;

/** Reads a line such as `KeyError: 'id'`. Node prints a class that renamed itself as `Error [ItsName]`. */
export function thrownOn(line: string): Thrown {
  const [, name, tag = "", message = ""] = headline.exec(line.trim()) ?? [];
  if (name === undefined) return { message: line.trim() };
  return { name: name === "Error" && /[a-z]/.test(tag) ? tag : name, message };
}

function fromPytest(lines: readonly string[]): Thrown | undefined {
  const isMarked = (line: string | undefined): boolean => /^E(?: {3}|$)/.test(line ?? "");
  const last = lines.findLastIndex((line, at) => isMarked(line) && !isMarked(lines[at - 1]));
  if (last < 0) return undefined;
  const block = lines.slice(last).filter(isMarked);
  // A SyntaxError shows its place first.
  const head = /^E\s+File "/.test(block[0] ?? "") ? block.at(-1) : block[0];
  const thrown = thrownOn(head?.slice(1) ?? "");
  const before = lines.slice(lines.slice(0, last).findLastIndex(isMarked) + 1, last);
  const long = before.findLastIndex((line) => line.startsWith("> "));
  const short = before.findLastIndex((line) => /^\S.*:\d+: in \S+$/.test(line));
  if (short > long) return { ...thrown, statement: before[short + 1], origin: before[short] };
  const origin = lines.slice(last).find((line) => /^\S.*:\d+: [\w.]+$/.test(line));
  return { ...thrown, statement: before[long]?.slice(1), origin };
}

/** The last exception of a traceback, which is the one that was not handled. */
export function fromTraceback(lines: readonly string[]): Thrown | undefined {
  const frame = lines.findLastIndex((line) => /^\s+File ".*", line \d+/.test(line));
  if (frame < 0) return undefined;
  const depth = (line: string): number => line.search(/\S/);
  const frameDepth = depth(lines[frame] ?? "");
  const rest = lines.slice(frame + 1).filter((line) => line.trim());
  const head = rest.find((line) => depth(line) < frameDepth);
  if (head === undefined) return undefined;
  const statement = rest[0] === head ? undefined : rest[0];
  return { ...thrownOn(head), statement, origin: /"(.*)"/.exec(lines[frame] ?? "")?.[1] };
}

function fromJavaScript(all: readonly string[]): Thrown {
  // node:test wraps what was thrown.
  const isWrapped = all.some((line) => line.includes("ERR_TEST_FAILURE"));
  const cause = isWrapped ? all.findIndex((line) => /^\s*cause: /.test(line)) : -1;
  const lines =
    cause < 0 ? all : [(all[cause] ?? "").replace("cause: ", ""), ...all.slice(cause + 1)];
  const frame = lines.findIndex((line) => /^\s+(?:at|❯) /.test(line));
  const said = (frame < 0 ? lines : lines.slice(0, frame)).filter((line) => line.trim());
  // mocha puts the bare message before the stack.
  const named = said.map(thrownOn).find(({ name }) => /(?:Error|Exception)$/.test(name ?? ""));
  const origin = lines[frame]?.replace(/^\s+(?:at|❯) /, "");
  return { ...(named ?? thrownOn(said[0] ?? "")), origin };
}

/** What the lines under a failed test say was thrown. */
export function thrownIn(lines: readonly string[]): Thrown {
  return fromPytest(lines) ?? fromTraceback(lines) ?? fromJavaScript(lines);
}

export function inWords({ name, message }: Thrown): string {
  return [name, message].filter(Boolean).join(": ");
}

/** The blocker as it is, or as an accident if that is what was thrown. */
export function withThrown(blocker: Blocker, thrown: Thrown): Blocker | Accident {
  if (thrown !== diedEarly && !isAccidental(thrown)) return blocker;
  return { ...blocker, message: inWords(thrown), exception: shortName(thrown.name ?? "Error") };
}
