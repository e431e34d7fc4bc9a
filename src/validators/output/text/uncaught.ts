// Finds the exceptions that a script printed, and takes their stacks out of its lines.
import type { Thrown } from "../accident.js";
import { fromTraceback, thrownOn } from "../thrown.js";

export interface Printed {
  thrown: Thrown[];
  /** The other lines. The first line of each exception is among them. */
  rest: string[];
}

const tracebackStart = /Traceback \(most recent call last\):$/;
const chained = /^(?:During handling of the above|The above exception was the direct cause)/;
const frame = /^\s+(?:at .*(?:\)|:\d+|<anonymous>)(?: \{)?|\.\.\. \d+ (?:more|lines matching).*)$/;
const nodeTrailer = /^(?:Node\.js v\d|\(Use `node --trace)/;

function nextAt(lines: readonly string[], from: number, test: (line: string) => boolean): number {
  let at = from;
  while (at < lines.length && !test(lines[at] ?? "")) at++;
  return at;
}

function withoutTracebacks(lines: readonly string[]): Printed {
  const thrown: Thrown[] = [];
  const rest: string[] = [];
  let lastHead = 0;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (chained.test(line)) {
      // The exception above was handled.
      thrown.pop();
      rest.length = lastHead;
    } else if (tracebackStart.test(line) || /^ {2}File ".*", line \d+$/.test(line)) {
      const head = nextAt(lines, at + 1, (next) => /^\S/.test(next));
      const found = fromTraceback(lines.slice(at, head + 1));
      if (found) thrown.push(found);
      lastHead = rest.length;
      at = head - 1;
    } else rest.push(line);
  }
  return { thrown, rest };
}

function withoutStacks(lines: readonly string[]): Printed {
  const thrown: Thrown[] = [];
  const rest: string[] = [];
  let lastStack = 0;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (/:\d+$/.test(line) && /^\s*\^+$/.test(lines[at + 2] ?? "")) {
      // Node quotes the line that threw.
      at += 2;
    } else if (frame.test(line)) {
      const heads = rest.slice(lastStack).map(thrownOn);
      const head = heads.findLast(({ name }) => /(?:Error|Exception)$/.test(name ?? ""));
      if (head) thrown.push({ ...head, origin: line.replace(/^\s+at | \{$/g, "") });
      lastStack = rest.length;
      // The error's own properties follow in braces.
      const close = `${" ".repeat(Math.max(0, line.search(/\S/) - 4))}}`;
      if (line.endsWith("{")) at = nextAt(lines, at, (next) => next === close);
    } else if (!nodeTrailer.test(line)) rest.push(line);
  }
  return { thrown, rest };
}

export function uncaughtIn(lines: readonly string[]): Printed {
  const python = withoutTracebacks(lines);
  const javascript = withoutStacks(python.rest);
  return { thrown: [...python.thrown, ...javascript.thrown], rest: javascript.rest };
}
