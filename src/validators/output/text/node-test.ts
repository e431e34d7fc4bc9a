// Reads what node:test prints: TAP, or its `spec` report.
import type { Thrown } from "../accident.js";
import { diedEarly, thrownIn } from "../thrown.js";
import { type FailedTest, Outline, sectionsOf, type TestRunner } from "./sections.js";
import { uncaughtIn } from "./uncaught.js";

interface Result {
  name: string;
  title: string;
  passed: boolean;
  /** Its place among the lines. */
  at: number;
}

/** A file that died has no error of its own. What it threw is among the other lines. */
function endOfFile(lines: readonly string[]): Thrown {
  const plain = lines.map((line) => line.replace(/^# /, ""));
  const end = plain.findIndex((line) => /^Node\.js v\d/.test(line));
  return uncaughtIn(plain.slice(0, end + 1)).thrown.at(-1) ?? diedEarly;
}

function tapResults(lines: readonly string[]): Result[] {
  if (!lines.some((line) => /^TAP version \d|^1\.\.\d+$/.test(line))) return [];
  const outline = new Outline();
  return lines.flatMap((line, at) => {
    const unescaped = (title: string): string => title.replace(/\\([\\#])/g, "$1");
    const [, suite] = /^ *# Subtest: (.+)$/.exec(line) ?? [];
    if (suite) outline.enter(line, unescaped(suite));
    const [, not, written] = /^ *(not )?ok \d+ (?:- )?(.+)$/.exec(line) ?? [];
    if (!written || / # (?:SKIP|TODO)\b/i.test(written)) return [];
    // The plan of its own tests comes just before the result of a suite.
    if (not === undefined && /^ +1\.\.\d+$/.test(lines[at - 1] ?? "")) return [];
    const title = unescaped(written);
    return [{ name: outline.nameOf(line, title), title, passed: !not, at }];
  });
}

/** The YAML under a result. */
function blockAt(lines: readonly string[], at: number): string[] {
  if (lines[at + 1]?.trim() !== "---") return [];
  const end = lines.indexOf((lines[at + 1] ?? "").replace("---", "..."), at);
  const depth = lines[at + 1]?.indexOf("-");
  return lines.slice(at + 2, end < 0 ? undefined : end).map((line) => line.slice(depth));
}

function valueIn(block: readonly string[], key: string): string | undefined {
  const at = block.findIndex((line) => line.startsWith(`${key}: `));
  const value = block[at]?.slice(key.length + 2);
  if (value?.startsWith("|")) return block[at + 1]?.trim();
  return value?.replace(/^(["'`])(.*)\1$/, "$2");
}

export const tap: TestRunner = {
  failed: (lines) =>
    tapResults(lines).flatMap(({ name, passed, at }): FailedTest[] => {
      const block = passed ? [] : blockAt(lines, at);
      const kind = valueIn(block, "failureType");
      if (passed || kind === "subtestsFailed" || kind === "cancelledByParent") return [];
      if (valueIn(block, "exitCode")) return [{ name, thrown: endOfFile(lines) }];
      const thrown = {
        name: valueIn(block, "name"),
        message: valueIn(block, "error") ?? "",
        origin: valueIn(block, "stack"),
      };
      return [{ name, thrown }];
    }),
  listed: (lines) => tapResults(lines).flatMap(({ name, passed }) => (passed ? name : [])),
};

const failingHeading = "✖ failing tests:";

function specResults(lines: readonly string[]): Result[] {
  const end = lines.findIndex((line) => /^ℹ tests \d+$/.test(line));
  const outline = new Outline();
  return lines.slice(0, Math.max(0, end)).flatMap((line, at) => {
    const [, mark, title = "", time] = /^ *([▶✔✖]) (.+?)( \([\d.]+ms\))?$/.exec(line) ?? [];
    if (mark === "▶" && !time) outline.enter(line, title);
    if (!time) return [];
    const isSuite = outline.closes(line, title);
    const name = outline.nameOf(line, title);
    return isSuite && mark !== "✖" ? [] : [{ name, title, passed: mark === "✔", at }];
  });
}

export const spec: TestRunner = {
  failed(lines) {
    const start = lines.indexOf(failingHeading);
    if (start < 0) return [];
    // Only the tree above has the suites.
    const inTree = specResults(lines).filter(({ passed }) => !passed);
    const sections = sectionsOf(lines.slice(start), /^✖ (.+) \([\d.]+ms\)$/, /^test at /);
    return sections.flatMap(({ heading: [title = ""], body }): FailedTest[] => {
      const at = inTree.findIndex((result) => result.title === title);
      const name = at < 0 ? title : (inTree.splice(at, 1)[0]?.name ?? title);
      const said = body[0]?.trim() ?? "";
      if (/^'test did not finish before its parent/.test(said)) return [];
      if (said === "'test failed'") return [{ name, thrown: endOfFile(lines) }];
      const text = /^'(.*)'$/.exec(said)?.[1];
      return [{ name, thrown: text === undefined ? thrownIn(body) : { message: text } }];
    });
  },
  listed: (lines) => specResults(lines).flatMap(({ name, passed }) => (passed ? name : [])),
};
