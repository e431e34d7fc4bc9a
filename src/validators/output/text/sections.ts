// What the readers of test runners' output share.
import type { Thrown } from "../accident.js";

export interface FailedTest {
  name: string;
  thrown: Thrown;
}

/** How one test runner prints. It finds nothing in another program's output. */
export interface TestRunner {
  failed(lines: readonly string[]): FailedTest[];
  /** The tests that passed, where it names them. */
  listed(lines: readonly string[]): string[];
}

export interface Section {
  /** The groups of the heading's pattern. */
  heading: string[];
  body: string[];
}

/** Each heading, with the lines up to the next one, or to an `end`. */
export function sectionsOf(lines: readonly string[], heading: RegExp, end: RegExp): Section[] {
  const sections: Section[] = [];
  let open: Section | undefined;
  for (const line of lines) {
    const match = heading.exec(line);
    if (match) {
      open = { heading: match.slice(1), body: [] };
      sections.push(open);
    } else if (end.test(line)) open = undefined;
    else open?.body.push(line);
  }
  return sections;
}

export function captured(lines: readonly string[], pattern: RegExp): string[] {
  return lines.flatMap((line) => pattern.exec(line)?.[1] ?? []);
}

/** The suites around a line, in output that nests by indenting. */
export class Outline {
  #open: { depth: number; title: string }[] = [];

  enter(line: string, title: string): void {
    this.#leave(line);
    this.#open.push({ depth: line.search(/\S/), title });
  }

  /** Whether this line ends the suite of that title. */
  closes(line: string, title: string): boolean {
    return this.#open.some((suite) => suite.title === title && suite.depth === line.search(/\S/));
  }

  nameOf(line: string, title: string): string {
    this.#leave(line);
    return [...this.#open.map((suite) => suite.title), title].join(" > ");
  }

  #leave(line: string): void {
    this.#open = this.#open.filter(({ depth }) => depth < line.search(/\S/));
  }
}
