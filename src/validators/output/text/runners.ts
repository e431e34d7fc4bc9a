// The test runners whose output is known.
import { jest, mocha, vitest } from "./javascript-runners.js";
import { linesOf, steady } from "./mask.js";
import { spec, tap } from "./node-test.js";
import { pytest, unittest } from "./python-runners.js";
import type { FailedTest } from "./sections.js";

const runners = [pytest, unittest, jest, vitest, mocha, tap, spec];

/** What runners and the programs around them say of their own progress. It is never a complaint. */
const chatter = [
  /^(?:[✓✔√▶ℹ] |PASS\b|ok \d+ |# Subtest: |duration_ms:|Time: <time>|Duration <time>)/,
  /^\S+\.py(?:::.* PASSED| [.sx]+)(?: \[ ?\d+%\])?$|^[.sx]+(?: \[ ?\d+%\])?$|\) \.\.\. ok$/,
  /^(?=.*\.)[.sxFES]{3,}$/,
  /^(?:npm (?:ERR!|error|warn|notice)|ELIFECYCLE|\[ELIFECYCLE\]|g?make(?:\[\d+\])?: \*\*\*)/,
  /^(?:error Command failed|info Visit https|error: script ".*" exited|error: [Rr]ecipe .* failed)/,
  /^exit status \d+$|^ERROR: ".*" exited with \d/,
];

export function isChatter(steadyLine: string): boolean {
  return chatter.some((pattern) => pattern.test(steadyLine));
}

export function failedTests(lines: readonly string[]): FailedTest[] {
  return runners.flatMap((runner) => runner.failed(lines));
}

/** The tests that a control lists, as their blockers' codes would be. Most runners list them only when verbose. */
export function listedTests(text: string): string[] {
  const lines = linesOf(text);
  return [...new Set(runners.flatMap((runner) => runner.listed(lines)).map(steady))].sort();
}
