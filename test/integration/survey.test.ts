import { describe, expect, it } from "vitest";
import { folder, gatespike, read, repository } from "../support/project.js";
import { checked, survey, table } from "../support/survey.js";

// Each check of the zoo, as a script that prints sentences. awk starts in a millisecond, and a survey calls it often.
const reading = `BEGIN { FS = "," }
NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next }
{ rows++; day = column["taken_on"] ? $column["taken_on"] : ""; c = column["celsius"] ? $column["celsius"] : ""
  isNumber = c ~ /^-?[0-9]+(\\.[0-9]+)?$/; inRange = isNumber && c + 0 >= -50 && c + 0 <= 60 }
function say(words) { print "Reading " rows " " words "."; bad++ }
`;
const fails = "END { exit bad > 0 }";
const range = `!inRange { say("is not a temperature") }`;
const dateShape = `day !~ /^[0-9][0-9][0-9][0-9]-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])$/`;
const newest = "day > newest { newest = day }";
const stale = 'print "The readings are stale."; exit 1';

/** The blind script, its twin, the cell that the twin claims, and how the blind one shows. */
const zoo = {
  "first-rows": [
    `rows <= 1000 && ${range} ${fails}`,
    `${range} ${fails}`,
    ["celsius", "out-of-range"],
    { result: "partly", fault: "records 1 to 1,000" },
  ],
  "exit-zero": [
    range,
    `${range} ${fails}`,
    ["celsius", "out-of-range"],
    { result: "unenforced", fault: "still accepts" },
  ],
  "exit-count": [
    `${range} END { exit bad % 256 }`,
    `${range} ${fails}`,
    ["celsius", "missing-value"],
    { result: "caught", fault: "accepts 256 of them" },
  ],
  "every-row": [
    'inRange { good++ } END { if (!good) { print "No reading is a temperature."; exit 1 } }',
    `${range} ${fails}`,
    ["celsius", "out-of-range"],
    { result: "through", unguarded: "though 2,560 at once were caught" },
  ],
  "february-30": [
    `${dateShape} { say("has no date") } ${fails}`,
    `${dateShape} || day ~ /-02-3/ { say("has no date") } ${fails}`,
    ["taken_on", "invalid-date"],
    { result: "through", fault: '-02-30" through' },
  ],
  "null-comparison": [
    `isNumber && c + 0 > 60 { say("is too hot") } ${fails}`,
    `c == "" || (isNumber && c + 0 > 60) { say("is too hot") } ${fails}`,
    ["celsius", "missing-value"],
    { result: "through", unguarded: "celsius is never empty" },
  ],
  "nan-range": [
    `isNumber && ${range} ${fails}`,
    `${range} ${fails}`,
    ["celsius", "not-a-number"],
    { result: "through", fault: "lets NaN through" },
  ],
  "column-gone": [
    `column["celsius"] && ${range} ${fails}`,
    `${range} ${fails}`,
    ["celsius", "dropped-column"],
    { result: "through", fault: "lets a dropped column through" },
  ],
  "empty-table": [
    `${newest} END { if (rows && newest < "2025") { ${stale} } }`,
    `${newest} END { if (newest < "2025") { ${stale} } }`,
    [undefined, "header-only"],
    { result: "through", unguarded: "one with none got through" },
  ],
};

function surveyScript(script) {
  const readings = read(repository, "corpora/zoo/readings.csv");
  const project = folder({ "readings.csv": readings, "check.awk": `${reading}${script}\n` });
  return survey(project, ["--", "awk", "-f", "check.awk", "readings.csv"]);
}

const notesOn = (notes, { id }) =>
  notes.filter(({ cells }) => cells.includes(id)).map(({ text }) => text);

describe.each(Object.entries(zoo))("the zoo's %s", (_, [blind, sound, claim, sign]) => {
  it("shows in a survey with no configuration", async () => {
    const { json, cell } = await surveyScript(blind);
    expect(cell(...claim).result).toBe(sign.result);
    const notes = notesOn(sign.fault ? json.faults : json.unguarded, cell(...claim));
    expect(notes).toEqual([expect.stringContaining(sign.fault ?? sign.unguarded)]);
  });

  it("has a twin whose claim is caught, with no likely fault", async () => {
    const { json, cell } = await twinSurvey(sound);
    expect(cell(...claim).result).toBe("caught");
    expect(notesOn(json.faults, cell(...claim))).toEqual([]);
    // The twin of null-comparison claims nothing of NaN, and does let it through.
    expect(json.faults.filter(({ text }) => !text.includes("NaN"))).toEqual([]);
  });
});

const twins = new Map();
function twinSurvey(script) {
  if (!twins.has(script)) twins.set(script, surveyScript(script));
  return twins.get(script);
}

describe("a table of 12 fields takes under 300 calls", () => {
  const day = (n) => new Date(Date.UTC(2024, 0, n)).toISOString().slice(0, 10);
  const header = "id,sku,mail,name,status,region,placed,shipped,qty,price,total,paid";
  const orders = table(header, 400, (n) =>
    [
      n,
      `AB-${1000 + n}`,
      `c${n}@example.org`,
      `Name ${n % 90}${"e".repeat(n % 3)}`,
      ["open", "paid", "sent", "lost", "back"][n % 5],
      ["north", "south", "east"][n % 3],
      day(n),
      day(n + 3),
      1 + (n % 7),
      (n % 53) + 0.25,
      (n % 89) + 0.5,
      n % 2 === 0,
    ].join(),
  );
  // It knows every accepted value, and which pairs and records go together.
  const strict = (
    seen,
  ) => `const good = ${JSON.stringify(orders)}.trim().split("\\n").slice(1).map((line) => line.split(","));
    ${JSON.stringify(header.split(","))}.forEach((field, at) => {
      const known = new Set(good.map((cells) => cells[at]));
      flag("BAD_" + field, (row) => ${seen} && !known.has(row[field]));
    });`;
  it.each([
    ["that catches nearly all", strict("true")],
    ["that stops early", strict("row.n <= 100")],
    ["that catches nothing", ""],
  ])("with a check %s", async (_, body) => {
    const { json } = await survey(folder(checked(orders, body)));
    expect(json.complete).toBe(true);
    expect(json.cells.length).toBeGreaterThan(50);
    expect(json.calls).toBeLessThan(300);
  });
});

it("lists the tests that never fired or fired only together, and replays with no configuration", async () => {
  const project = folder({
    "data/totals.csv": table("total", 6, (n) => n + 0.5),
    "check.test.mjs": `import assert from "node:assert";
import { readFileSync } from "node:fs";
import test from "node:test";
const totals = readFileSync("data/totals.csv", "utf8").split("\\n").slice(1, -1);
test("totals are not negative", () => assert.ok(!totals.some((total) => total < 0)));
test("no total is below zero", () => assert.ok(!totals.some((total) => total < 0)));
test("the sky is up", () => {});`,
  });
  const { json, cell } = await survey(project, [
    "data",
    "--",
    "node",
    "--test-reporter=tap",
    "check.test.mjs",
  ]);
  expect(json.neverFired).toEqual(["the sky is up"]);
  expect(json.firedTogether).toEqual([["no total is below zero", "totals are not negative"]]);
  const replayed = await gatespike(project, [
    "replay",
    cell("total", "out-of-range").examples[0].defect,
  ]);
  expect(replayed).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("totals are not negative"),
  });
});

it("ends at its time, with the bytes that its number of calls gives", async () => {
  const project = folder({ "a.csv": table("id,total", 30, (n) => `${n},${n / 4}`) });
  const command = ["--", "sh", "-c", "sleep 0.1; ! grep -q ,- a.csv"];
  const timed = await survey(project, ["--budget", "3s", "--jobs", "1", ...command]);
  const counted = await survey(project, [
    "--budget",
    String(timed.json.calls),
    "--jobs",
    "4",
    ...command,
  ]);
  expect(timed.json.complete).toBe(false);
  expect(counted.text).toBe(timed.text);
});
