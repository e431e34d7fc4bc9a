// Feeds damaged output to each reader. It must give well-formed blockers or call the output unreadable, and soon.
// After `npm run build`: node test/fuzz/outputs.mjs [SECONDS] [SEED]
import assert from "node:assert/strict";
import seedrandom from "seedrandom";
import { blockerSchema } from "../../dist/src/base/blocker.js";
import { Unreadable } from "../../dist/src/validators/output/parts.js";
import { readOutput } from "../../dist/src/validators/output/read.js";
import { Scrubber } from "../../dist/src/validators/scrub.js";

const [seconds = "10", seed = "0"] = process.argv.slice(2);
const random = seedrandom(seed);
const below = (limit) => Math.floor(random() * limit);
const pick = (list) => list[below(list.length)];

const root = "/sandbox/the copy";
const blocker = {
  code: "A",
  message: `in ${root}/a.csv`,
  file: `${root}/a.csv`,
  row: 2,
  field: "id",
  severity: "error",
};
const physicalLocation = {
  artifactLocation: { uri: "file:///sandbox/the%20copy/a.csv" },
  region: { startLine: 2 },
};
const result = {
  ruleId: "A",
  ruleIndex: 0,
  message: { text: "m" },
  locations: [{ physicalLocation }],
  suppressions: [],
};
const run = {
  tool: { driver: { rules: [{ id: "A" }] } },
  invocations: [{}],
  results: [result, result],
};
const testcase =
  '<testcase name="t"><properties><property name="row" value="2"/></properties><failure>a &lt; b</failure></testcase>';

const samples = [
  [{}, `log\n${JSON.stringify(blocker)}\r\n{"level":1}\n${JSON.stringify(blocker)}\n`],
  [
    { format: "regex", pattern: "^(?<code>\\w+) (?<row>\\S+) (?<file>.*)" },
    `A 1 ${root}/a.csv\n\x1b[31mB\x1b[0m 2 b\n`,
  ],
  [{ format: "json" }, JSON.stringify([blocker, blocker])],
  [
    { format: "json", blockers: "a.*.b", parts: { file: "^^$key" }, where: { row: 2 } },
    JSON.stringify({ a: { f: { b: [blocker] } } }),
  ],
  [{ format: "sarif", rowOffset: -1 }, JSON.stringify({ runs: [run] })],
  [{ format: "junit" }, `<?xml version="1.0"?><testsuite>${testcase}${testcase}</testsuite>`],
];

const values = [
  "null",
  "[]",
  "{}",
  "-1",
  "1e999",
  "0.5",
  "true",
  '""',
  '"%"',
  '"\\u0000"',
  '"__proto__"',
  '{"toString":1}',
  "[null]",
];
const tokens = [
  ...'{}[]<>",:\\\n\r\0&/',
  "\ufeff",
  "<![CDATA[",
  "<error/>",
  "<!DOCTYPE a>",
  root,
  ...values,
];
const deep = () => "[".repeat(20_000) + "]".repeat(20_000);

function damaged(text) {
  const at = below(text.length + 1);
  const span = below(20);
  const swapValue = () => {
    const found = pick([...text.matchAll(/(?<=:)("[^"]*"|\d+|\[[^[\]]*\]|\{[^{}]*\})/g)]);
    if (!found) return text;
    return (
      text.slice(0, found.index) +
      (below(200) ? pick(values) : deep()) +
      text.slice(found.index + found[0].length)
    );
  };
  return pick([
    () => text.slice(0, at) + text.slice(at + span),
    () => text.slice(0, at) + pick(tokens).repeat(below(300) ? 1 : 50_000) + text.slice(at),
    () => text.slice(0, at) + text.slice(Math.max(0, at - span)),
    swapValue,
    swapValue,
  ])();
}

function read(text, settings) {
  const bytes = Buffer.from(text);
  const output = {
    size: bytes.length,
    bytes: (start, length) => bytes.subarray(start, start + length),
  };
  return readOutput(output, settings).catch((error) =>
    error instanceof Unreadable ? error : Promise.reject(error),
  );
}

const scrubber = new Scrubber({
  root,
  scratch: "/sandbox/scratch",
  cwd: "/project",
  directory: "/project",
});
const counts = { read: 0, unreadable: 0 };

async function check(text, settings) {
  const start = process.cpuUsage();
  const answer = await read(text, settings);
  if (answer instanceof Unreadable) assert(scrubber.detail(answer.message).length <= 600);
  else for (const one of scrubber.blockers(answer)) assert.deepEqual(blockerSchema.parse(one), one);
  assert(process.cpuUsage(start).user < 1e6, "it took more than a second");
  counts[answer instanceof Unreadable ? "unreadable" : "read"]++;
}

for (const [settings, whole] of samples.slice(2)) {
  for (let end = 0; end < whole.length; end++) {
    assert(
      (await read(whole.slice(0, end), settings)) instanceof Unreadable,
      `${settings.format} cut at ${end} was read`,
    );
  }
}

for (const end = Date.now() + Number(seconds) * 1000; Date.now() < end; ) {
  let [settings, text] = pick(samples);
  for (let edits = 1 + below(4); edits > 0; edits--) text = damaged(text);
  await check(text, settings).catch((error) => {
    console.error(
      `seed ${seed}, ${JSON.stringify(settings)}: ${JSON.stringify(text.slice(0, 2000))}`,
    );
    throw error;
  });
}
console.log(`${counts.read} outputs read, ${counts.unreadable} unreadable, no fault`);
