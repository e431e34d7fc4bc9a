// Reads blockers line by line: as JSON Lines, or with a pattern.
import { setImmediate } from "node:timers/promises";
import { stripVTControlCharacters, TextDecoder } from "node:util";
import { createContext, Script } from "node:vm";
import type { Blocker } from "../../base/blocker.js";
import { codeOf } from "../../base/errors.js";
import { shortened } from "../../base/text.js";
import { blockerOf, isAbsent, type Parts, textLimit, tooMuch, Unreadable } from "./parts.js";

export interface Output {
  readonly size: number;
  bytes(start: number, length: number): Buffer;
}

/** Windows tools write UTF-16, and say so in their first two bytes. */
export function decoderFor(output: Output): TextDecoder {
  const mark = output.bytes(0, 2).toString("hex");
  if (mark === "fffe") return new TextDecoder("utf-16le");
  if (mark === "feff") return new TextDecoder("utf-16be");
  return new TextDecoder("utf-8");
}

const chunkSize = 1 << 20;
const lineLimit = 16 << 20;
const patternLimitMs = 10_000;

interface LineFormat {
  /** Whether some line of this text could be a blocker. */
  mayHold(text: string): boolean;
  /** The parts of each line, or undefined for log noise. */
  read(lines: string[]): (Parts | undefined)[];
}

/** A search forwards is many times quicker, and most output has no "\r" at all. */
function lastOf(text: string, character: string): number {
  return text.includes(character) ? text.lastIndexOf(character) : -1;
}

/** Reads a piece at a time, so that any amount of noise costs no memory and hides no blocker. */
async function readLines(
  output: Output,
  format: LineFormat,
  signal?: AbortSignal,
): Promise<Blocker[]> {
  const blockers: Blocker[] = [];
  const decoder = decoderFor(output);
  const { size } = output;
  let rest = "";
  let held = 0;
  for (let at = 0; at < size; at += chunkSize) {
    if (at > 0) {
      await setImmediate();
      signal?.throwIfAborted();
    }
    const stream = at + chunkSize < size;
    const piece = decoder.decode(output.bytes(at, Math.min(chunkSize, size - at)), { stream });
    const end = stream ? Math.max(lastOf(piece, "\n"), lastOf(piece, "\r")) + 1 : piece.length;
    const whole = stream && end === 0 ? "" : rest + piece.slice(0, end);
    rest = whole ? piece.slice(end) : rest + piece;
    if (rest.length > lineLimit) {
      if (format.mayHold(rest.charAt(0)))
        throw new Unreadable("A line is past the limit of 16 MiB.");
      rest = " ";
    }
    if (!format.mayHold(whole)) continue;
    const lines = whole.split(/[\r\n]+/);
    format.read(lines).forEach((parts, index) => {
      if (!parts || isAbsent(parts.code)) return;
      // Even the shortest line becomes an object.
      held += Math.max(64, lines[index]?.length ?? 0);
      blockers.push(blockerOf(parts));
    });
    if (held > textLimit) throw tooMuch();
  }
  return blockers;
}

function parseLine(line: string): Parts | undefined {
  if (!line.startsWith("{")) return undefined;
  try {
    return JSON.parse(line) as Parts;
  } catch (error) {
    throw new Unreadable(`A line starts with "{" and is not JSON: ${shortened(line, 200)}`, {
      cause: error,
    });
  }
}

export function readJsonLines(output: Output, signal?: AbortSignal): Promise<Blocker[]> {
  return readLines(
    output,
    { mayHold: (text) => text.includes("{"), read: (lines) => lines.map(parseLine) },
    signal,
  );
}

const globals = { run: (): unknown => undefined };
const timedScript = new Script("run()");
let context: object | undefined;

// A pattern that backtracks cannot be stopped in any other way.
function inTime<T>(run: () => T): T {
  globals.run = run;
  context ??= createContext(globals);
  try {
    return timedScript.runInContext(context, { timeout: patternLimitMs }) as T;
  } catch (error) {
    if (codeOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT" && !(error instanceof RangeError))
      throw error;
    throw new Unreadable(
      "The pattern took too long on this output. Anchor it with ^, and avoid nested repeats.",
      { cause: error },
    );
  }
}

export function readPattern(
  output: Output,
  pattern: RegExp,
  signal?: AbortSignal,
): Promise<Blocker[]> {
  const match = (line: string): Parts | undefined =>
    pattern.exec(line.includes("\x1b") ? stripVTControlCharacters(line) : line)?.groups;
  return readLines(
    output,
    { mayHold: Boolean, read: (lines) => inTime(() => lines.map(match)) },
    signal,
  );
}
