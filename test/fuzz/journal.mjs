// Fuzzes the journal: node test/fuzz/journal.mjs [SECONDS] [SEED]   (after npm run build)
// A run that resumes from a journal that was cut short must give the report of an unbroken run. From a damaged journal
// it must give that report too, or refuse the journal in words. The seed of a find repeats it.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { outputNames } from "../../dist/src/base/output-names.js";
import { run } from "../../dist/src/workflows/run.js";

const [seconds = "60", seed = "1"] = process.argv.slice(2);
const root = mkdtempSync(join(tmpdir(), "spike-fuzz-"));
const config = join(root, "gatespike.json");
const out = join(root, "out");
const journal = join(out, outputNames.journal);

// One empty cell is a hit, one is off-target, one is a crash, and one gets through.
const checks = `grep -q '^1,$' "$1" && echo '{"code":"EMPTY","row":1}' && exit 1
grep -q '^2,$' "$1" && echo '{"code":"OTHER"}' && exit 1
grep -q '^3,$' "$1" && exit 7
exit 0
`;
writeFileSync(join(root, "checks.sh"), checks);
writeFileSync(join(root, "t.csv"), "id,name\n1,a\n2,b\n3,c\n4,d\n");
writeFileSync(
  config,
  JSON.stringify({
    version: 1,
    densities: [1],
    instances: 1,
    corpora: { data: { path: "t.csv" } },
    validators: { checks: { command: ["sh", "checks.sh", "{corpus}"] } },
    gates: [{ id: "name", corruptor: { use: "missing-value", field: "name", expect: "EMPTY" } }],
  }),
);

async function reportOf(resume, onProgress = () => {}) {
  await run({ config, out, resume, jobs: "1", signal: new AbortController().signal, onProgress });
  return JSON.parse(readFileSync(join(out, outputNames.report), "utf8"));
}

let whole;
const unbroken = await reportOf(false, () => {
  if (existsSync(journal)) whole = readFileSync(journal);
});

function resumed(bytes) {
  rmSync(out, { recursive: true, force: true });
  mkdirSync(out);
  writeFileSync(journal, bytes);
  return reportOf(true);
}

const place = fc.nat(whole.length);
const token = fc.constantFrom(
  "",
  "\n",
  "\0",
  "\0".repeat(64),
  "\xff",
  '"',
  "}",
  "0",
  "1",
  "x",
  "null\n",
  "{}\n",
);
const lines = whole.toString("latin1").split(/(?<=\n)/);
const cases = fc.oneof(
  // The head is written whole or not at all.
  fc.record({ cut: fc.integer({ min: lines[0].length, max: whole.length }) }),
  fc.record({ at: place, length: fc.constantFrom(0, 1, 1, 4, 64), token }),
  fc.record({
    order: fc.array(fc.integer({ min: 1, max: lines.length - 1 }), { maxLength: lines.length * 2 }),
  }),
);

async function holds({ cut, at, length, token, order }) {
  if (cut !== undefined) return assert.deepEqual(await resumed(whole.subarray(0, cut)), unbroken);
  const bytes = order
    ? Buffer.from([0, ...order].map((index) => lines[index]).join(""), "latin1")
    : Buffer.concat([
        whole.subarray(0, at),
        Buffer.from(token, "latin1"),
        whole.subarray(at + length),
      ]);
  try {
    assert.deepEqual(await resumed(bytes), unbroken);
  } catch (error) {
    if (!/journal\.jsonl.*(without --resume|another --out)/.test(error.message)) throw error;
  }
}

const result = await fc.check(fc.asyncProperty(cases, holds), {
  seed: Number(seed),
  numRuns: Number.MAX_SAFE_INTEGER,
  interruptAfterTimeLimit: Number(seconds) * 1000,
  endOnFailure: true,
});
if (result.counterexample)
  console.log(result.counterexample[0], result.errorInstance, whole.toString());
console.log(`${result.numRuns} cases, ${result.counterexample ? 1 : 0} finds`);
// A case that the time limit interrupted may still be running.
process.on("exit", () => rmSync(root, { recursive: true, force: true }));
process.exitCode = Number(Boolean(result.counterexample));
