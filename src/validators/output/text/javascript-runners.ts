// Reads what jest, vitest and mocha print. A test's name has its suites before it, joined by " > ".
import { thrownIn } from "../thrown.js";
import { captured, Outline, sectionsOf, type TestRunner } from "./sections.js";

const withoutTime = (title: string): string => title.replace(/ \(?\d+(?:\.\d+)? ?m?s\)?$/, "");

/** The ticked lines of a tree in which any other indented line is a suite. */
function ticked(lines: readonly string[]): string[] {
  const outline = new Outline();
  return lines.flatMap((line) => {
    const [, title] = /^ +[✓✔√] (.+)$/.exec(line) ?? [];
    if (title) return [outline.nameOf(line, withoutTime(title))];
    if (/^(?: {2})+[^\s○✎-]/.test(line)) outline.enter(line, line.trim());
    else if (/^(?:PASS|FAIL) /.test(line)) outline.nameOf(line, "");
    return [];
  });
}

const isJest = (lines: readonly string[]): boolean =>
  lines.some((line) => /^Test Suites: .*\d+ total$/.test(line));

export const jest: TestRunner = {
  failed(lines) {
    if (!isJest(lines)) return [];
    return sectionsOf(lines, /^ {2}● (.+)$/, /^ ?(?:PASS|FAIL) |^Test Suites: |^Summary of all/)
      .filter(({ heading }) => heading[0] !== "Console")
      .map(({ heading: [title = ""], body }) => ({
        name: title.replaceAll(" › ", " > "),
        thrown: thrownIn(body),
      }));
  },
  listed: (lines) => (isJest(lines) ? ticked(lines) : []),
};

const isVitest = (lines: readonly string[]): boolean =>
  lines.some((line) => /^ *Test Files {2}.*\(\d+\)$/.test(line));

export const vitest: TestRunner = {
  failed(lines) {
    if (!isVitest(lines)) return [];
    const sections = sectionsOf(lines, /^ FAIL {2}(?:.*? > (.+)|.* \[ (.+) \])$/, /^⎯{3}/);
    return sections.map(({ heading: [test, file = ""] }, at) => {
      // Tests that failed alike stand together above one error.
      const told = sections.slice(at).find(({ body }) => body.length > 0);
      return { name: test ?? file, thrown: thrownIn(told?.body ?? []) };
    });
  },
  listed: (lines) => (isVitest(lines) ? captured(lines, /^ ✓ .*? > (.+)$/).map(withoutTime) : []),
};

const mochaPassing = /^ {2}\d+ passing \(/;
const mochaFailing = /^ {2}(\d+) failing$/;

/** mocha's exit code is the number of its failures. */
export function mochaExitCode(lines: readonly string[]): number | undefined {
  const [count] = captured(lines, mochaFailing);
  return count === undefined ? undefined : Math.min(Number(count), 255);
}

export const mocha: TestRunner = {
  failed(lines) {
    const start = lines.findIndex((line) => mochaFailing.test(line));
    if (start < 0) return [];
    const sections = sectionsOf(lines.slice(start), /^ {2}\d+\) (.+)$/, /^npm |^-{5,}\|/);
    return sections.map(({ heading, body }) => {
      const all = [...heading, ...body];
      // Each suite is on a line of its own, two columns further in than the last.
      const end = all.findIndex((line, at) => at > 0 && line.search(/\S/) !== 5 + 2 * at);
      const titles = all.slice(0, end < 0 ? undefined : end).map((line) => line.trim());
      const name = titles.join(" > ").replace(/:$/, "");
      return { name, thrown: thrownIn(all.slice(titles.length)) };
    });
  },
  listed: (lines) => (lines.some((line) => mochaPassing.test(line)) ? ticked(lines) : []),
};
