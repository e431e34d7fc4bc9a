// Reads what pytest and unittest print. A test is named as in their JUnit files: without its class.
import { thrownIn, thrownOn } from "../thrown.js";
import { captured, type FailedTest, sectionsOf, type TestRunner } from "./sections.js";

const ownName = (id: string): string =>
  /^[^[]*\.py$/.test(id) ? id : id.replace(/^[^[]*(?:::|\.)/, "");

const pytestHeading = /^_+ (?!_ )(?:ERROR (?:at \w+ of|collecting) )?(.+?) _+$/;
const pytestSummary = /^(?:FAILED|ERROR) (\S+?\.py(?:::[^\s[]+(?:\[.*?\])?)?)(?: - (.*))?$/;

export const pytest: TestRunner = {
  failed(lines) {
    const start = lines.findIndex((line) =>
      /^=+ (?:FAILURES|ERRORS|short test summary info) =+$/.test(line),
    );
    if (start < 0) return [];
    const passes = lines.findIndex((line) => /^=+ (?:PASSES|XFAILURES|XPASSES) =+$/.test(line));
    const reports = lines.slice(start, passes < 0 ? undefined : passes);
    const told = sectionsOf(reports, pytestHeading, /^=+ .* =+$|^-+ Captured .* -+$/).map(
      ({ heading: [id = ""], body }): FailedTest => ({ name: ownName(id), thrown: thrownIn(body) }),
    );
    // With --tb=no or --tb=line, the summary is all there is.
    const names = new Set(told.map(({ name }) => name));
    const summed = lines.slice(start).flatMap((line): FailedTest[] => {
      const [, id, said = ""] = pytestSummary.exec(line) ?? [];
      return id ? [{ name: ownName(id), thrown: thrownOn(said) }] : [];
    });
    return [...told, ...summed.filter(({ name }) => !names.has(name))];
  },
  listed: (lines) =>
    [
      ...captured(lines, /^(\S+\.py::.+?) PASSED\b/),
      ...captured(lines, /^(?:\[gw\d+\] \[ *\d+%\] )?PASSED (\S+\.py::.+)$/),
    ].map(ownName),
};

const hasRun = (lines: readonly string[]): boolean =>
  lines.some((line) => /^Ran \d+ tests? in /.test(line));

export const unittest: TestRunner = {
  failed(lines) {
    if (!hasRun(lines)) return [];
    return sectionsOf(
      lines,
      /^(?:FAIL|ERROR): (\S+) \([\w.]+\)/,
      /^={70}$|^Ran \d+ test|^Std(?:out|err):$/,
    ).map(({ heading: [name = ""], body }) => ({ name, thrown: thrownIn(body) }));
  },
  listed(lines) {
    const run = lines.filter((line) => !/ \.\.\. skipped/.test(line));
    return hasRun(lines) ? captured(run, /^(\w+) \([\w.]+\)(?: \.\.\.|$)/) : [];
  },
};
