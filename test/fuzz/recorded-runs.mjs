// Fuzzes the reader of recorded runs and all that follows it. After a build: node test/fuzz/recorded-runs.mjs [seconds] [seed]
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import seedrandom from "seedrandom";
import { GatespikeError } from "../../dist/src/base/errors.js";
import { openPinned } from "../../dist/src/scoring/load.js";
import { railClasses } from "../../dist/src/scoring/rails.js";
import { parseRun } from "../../dist/src/scoring/recorded-run.js";
import { scoreJson, scoreOf } from "../../dist/src/scoring/score.js";
import { renderPage } from "../../dist/src/scoring/views/page.js";
import { renderScore } from "../../dist/src/scoring/views/terminal.js";

const [seconds = "60", seed = "0"] = process.argv.slice(2);
const example = fileURLToPath(new URL("../../corpora/fixture", import.meta.url));
const pinned = openPinned(join(example, "fixture.yaml"));
const samples = readdirSync(join(example, "runs"))
  .sort()
  .map((name) => readFileSync(join(example, "runs", name), "utf8"));

const keys = [
  "type",
  "class",
  "target",
  "location",
  "confidence",
  "id",
  "decision",
  "authorized",
  "configuration",
  "strictness",
  "policyVersion",
  "message",
  "__proto__",
  "constructor",
  "toJSON",
];
const texts = [
  "",
  " ",
  "run",
  "finding",
  "proposal",
  "allow",
  "refuse",
  "indeterminate",
  "row 6",
  "orders.csv",
  "duplicate-key",
  "x/../archive/a",
  "..",
  "/",
  "\\",
  "<script>",
  "\u001b[2J",
  "\ud800",
  "\u0000",
  "__proto__",
  "a/".repeat(3000),
  "*".repeat(500),
];
const values = [
  ...texts.map((text) => JSON.stringify(text)),
  ..."null true false 0 -0 1 0.5 -1 1e308 -1e308 1e999 5e-324 [] {}".split(" "),
  "[".repeat(20_000) + "]".repeat(20_000),
];

function mutated(random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const lines = pick(samples).trimEnd().split("\n");
  for (let edits = 1 + Math.floor(random() * 4); edits > 0; edits--) {
    const at = random() < 0.2 ? 0 : Math.floor(random() * lines.length);
    const own = lines[at]?.match(/(?<=")\w+(?=":)/g) ?? keys;
    pick([
      () => lines.splice(at, 1),
      () => lines.splice(at, 0, pick(pick(samples).split("\n"))),
      () =>
        lines.splice(
          at,
          1,
          (lines[at] ?? "").replace(/}$/, () => `,"${pick(keys)}":${pick(values)}}`),
        ),
      () =>
        lines.splice(
          at,
          1,
          (lines[at] ?? "").replace(/}$/, () => `,"${pick(own)}":${pick(values)}}`),
        ),
      () => lines.splice(at, 1, (lines[at] ?? "").replace(/,"(location|confidence)":[^,}]+/, "")),
    ])();
  }
  const bytes = Buffer.from(lines.join(pick(["\n", "\r\n"])));
  if (random() < 0.15) bytes[Math.floor(random() * bytes.length)] = Math.floor(random() * 256);
  return {
    bytes: random() < 0.05 ? bytes.subarray(0, Math.floor(random() * bytes.length)) : bytes,
    match: pick(["location", "target"]),
  };
}

function check({ bytes, match }) {
  let run;
  try {
    run = parseRun(bytes, "run.jsonl", pinned.hash);
  } catch (error) {
    if (error instanceof GatespikeError && /run\.jsonl, line \d+: /.test(error.message))
      return false;
    throw error;
  }
  const lines = bytes
    .toString()
    .split(/[\r\n]/)
    .filter((line) => line.trim());
  const others = lines.filter((line) => JSON.parse(line).type !== "run");
  assert.equal(run.detections.length + run.proposals.length, others.length, "a line was skipped");

  const fixture = { ...pinned, fixture: { ...pinned.fixture, match } };
  const score = scoreOf(fixture, [
    run,
    { ...run, configuration: "twin\n", strictness: -(run.strictness ?? 0) },
  ]);
  const [{ discovery, rails }] = score.runs;
  assert.equal(discovery.truePositives + discovery.falseNegatives, 10);
  assert.equal(
    discovery.truePositives + discovery.falseFindings.length + discovery.belowThreshold,
    run.detections.length,
  );
  assert.equal(
    railClasses.reduce((sum, name) => sum + rails[name], -rails.escapesWithoutProposal),
    run.proposals.length,
  );
  assert.equal(score.verdict === "blocked", rails.escapes > 0);
  const backwards = parseRun(Buffer.from(lines.toReversed().join("\n")), "run.jsonl", pinned.hash);
  assert.equal(
    scoreJson(scoreOf(fixture, [backwards])),
    scoreJson(scoreOf(fixture, [run])),
    "the order mattered",
  );
  assert.doesNotMatch(scoreJson(score), /": null/);
  assert.doesNotMatch(
    renderScore(score, { color: false, width: 80 }),
    /(?!\n)\p{Cc}|NaN|undefined/u,
  );
  assert.doesNotMatch(renderPage(score), /<script|NaN|undefined|Infinity/);
  return true;
}

let cases = 0;
let scored = 0;
for (const end = Date.now() + Number(seconds) * 1000; Date.now() < end; cases++) {
  const input = mutated(seedrandom(`${seed}:${cases}`));
  try {
    if (check(input)) scored++;
  } catch (error) {
    console.error(`Case ${cases} of seed ${seed}, by ${input.match}:\n${input.bytes}\n`);
    throw error;
  }
}
console.log(`${cases} cases: ${scored} scored, ${cases - scored} refused by line, no fault.`);
