import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { readReport } from "../../src/index.js";
import { unguardedOf } from "../../src/survey/notes.js";
import { folder, gatespike, read, run, write } from "../support/project.js";
import { checked, survey, table } from "../support/survey.js";

const statuses = ["open", "paid", "open", "paid", "open", "refunded"];
const orders = table("id,status,total", 60, (n) => `${n},${statuses[n % 6]},${n * 1.5}`);
const surveyOf = (body, args = [], more = {}) =>
  survey(folder(checked(orders, body, more)), ["--jobs", "1", ...args]);
const negative = 'flag("NEGATIVE", (row) => !(row.total >= 0));';

describe("a check with one sound part", () => {
  let project;
  let found;
  beforeAll(async () => {
    project = folder(checked(orders, negative, { "data/notes.csv": table("a", 9, String) }));
    await run(project);
    found = await survey(project, ["--jobs", "1"]);
  });

  it("tells what is caught from what nothing guards, and accuses nothing", () => {
    expect(found.cell("total", "out-of-range")).toMatchObject({
      result: "caught",
      by: ["NEGATIVE"],
    });
    expect(found.cell("status", "unknown-category")).toMatchObject({
      result: "through",
      tried: 3,
      doses: [{ count: 60, caught: false }],
    });
    expect(found.json).toMatchObject({ complete: true, faults: [] });
    expect(found.stdout).toContain("id is unique in 60 records; a repeated value got through.");
  });

  it("names a file that is never read, and tries no cell of it", () => {
    expect(found.json.tables.map(({ file, unread }) => [file, unread])).toEqual([
      ["data.csv", undefined],
      ["notes.csv", true],
    ]);
    expect(found.json.cells.filter(({ file }) => file === "notes.csv")).toEqual([]);
  });

  it("leaves the stored run whole, and is no pass", async () => {
    expect((await gatespike(project, ["verify"])).code).toBe(0);
    await expect(readReport(join(project, "gatespike-out/survey.json"))).rejects.toThrow(
      "is not a report",
    );
    const alone = folder({ ...checked(orders, negative), "gatespike-out/survey.json": found.text });
    expect((await gatespike(alone, ["check"])).code).toBe(4);
  });

  it("shows and replays an example, against today's check and only on the same data", async () => {
    const { defect, row } = found.cell("status", "unknown-category").examples[0];
    expect((await gatespike(project, ["show", defect.slice(0, 8)])).stdout).toContain(
      `data.csv row ${row}`,
    );
    expect((await gatespike(project, ["replay", defect])).code).toBe(1);
    const mended = folder({
      ...checked(orders, 'flag("STATUS", (row) => row.status === "other");'),
      "gatespike-out/survey.json": found.text,
    });
    expect((await gatespike(mended, ["replay", defect])).code).toBe(0);
    write(mended, { "data/data.csv": orders.replace("1,paid", "1,open") });
    expect(await gatespike(mended, ["replay", defect])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("no longer gives"),
    });
  });

  it("gives the same bytes for the same number of calls, with any number of jobs", async () => {
    const [one, three] = [
      await surveyOf(negative, ["--budget", "25"]),
      await surveyOf(negative, ["--budget", "25", "--jobs", "3"]),
    ];
    expect(three.text).toBe(one.text);
    expect(one.json).toMatchObject({ calls: 25, complete: false });
    expect(
      one.json.cells.filter(
        ({ result, tried, sites }) => result === "through" && tried < Math.min(3, sites),
      ),
    ).toEqual([]);
  });
});

it("keeps a configuration's Postgres source from a command, in a replay too", async () => {
  const root = folder({
    "data.csv": table("id,kind", 6, (n) => `${n},boat`),
    "check.sh": 'grep -q ",$" data.csv || exit 0; echo "no kind, source [$SOURCE_URL]"; exit 1',
    "other.yaml": {
      version: 2,
      corpora: { prod: { postgres: { source: "$SOURCE_URL", scratch: "$SCRATCH_URL" } } },
      validators: { check: { command: "true" } },
    },
  });
  const env = { SOURCE_URL: "postgres://reader@127.0.0.1/source" };
  const args = ["-c", "other.yaml", "--budget", "30", "--", "sh", "check.sh"];
  const [example] = (await survey(root, args, env)).cell("kind", "missing-value").examples;
  expect(example.blockers[0].message).toBe("no kind, source []");
  const { code, stdout } = await gatespike(root, ["replay", example.defect], env);
  expect([code, stdout]).toEqual([0, expect.stringContaining("no kind, source []")]);
});

it.each([
  ["row.n <= 17", "up to record 17, and 0 of"],
  ["row.n < rows.length", "the last record"],
  ['row.status !== "refunded"', 'status is "refunded"'],
])("says where a check stops: %s", async (seen, where) => {
  const { json } = await surveyOf(`flag("NEGATIVE", (row) => ${seen} && row.total < 0);`);
  expect(json.faults).toMatchObject([{ kind: "partly", text: expect.stringContaining(where) }]);
});

it("does not accuse a check of what only another rule's check caught", async () => {
  const { json, cell } = await surveyOf(
    'if (!rows.slice(0, 30).every((row) => row.id === String(row.n))) found.push({ code: "ORPHAN" });',
  );
  expect(cell("id", "duplicate-key")).toMatchObject({ result: "partly", incidental: true });
  expect(json.faults).toEqual([]);
});

describe("a key that must fit another field", () => {
  const words = table("word,letters,shelf", 40, (n) => {
    const word = `w${String(n).padStart(2 + (n % 5), "0")}`;
    return `${word},${word.length},${statuses[n % 6]}`;
  });
  const fits = 'flag("LENGTH", (row) => row.word?.length !== Number(row.letters));';
  const unique =
    'flag("TWICE", (row) => rows.some((one) => one.n < row.n && one.word === row.word));';

  it("is not taken for guarded against repeats, and gets no gate for them", async () => {
    const project = folder(checked(words, fits));
    const { json, cell } = await survey(project, ["--write"]);
    expect(cell("word", "duplicate-key")).toMatchObject({ result: "partly", incidental: true });
    expect(json.faults.filter(({ kind }) => kind === "partly")).toEqual([]);
    expect(read(project, "gatespike.yaml")).not.toContain("duplicate-key");
  });

  it("is guarded if repeats draw a complaint of their own", async () => {
    const project = folder(checked(words, fits + unique));
    const { cell } = await survey(project, ["--write"]);
    expect(cell("word", "duplicate-key")).toMatchObject({ result: "caught" });
    expect(cell("word", "duplicate-key").incidental).toBeUndefined();
    expect(read(project, "gatespike.yaml")).toContain("duplicate-key");
  });
});

it("writes a gate for a near miss that holds beyond the one record that was tried", async () => {
  const body = `for (const row of rows.filter(({ status }) => !["open", "paid", "refunded"].includes(status))) {
    found.push({ code: "STATUS" }, { code: row.n % 2 ? "ODD_COUNT" : "EVEN_COUNT" });
  }`;
  const project = folder(checked(orders, body));
  await survey(project, ["--write"]);
  const gates = ["padded-value", "changed-case"].flatMap((use) => ["--gate", `data-status-${use}`]);
  expect((await gatespike(project, ["run", ...gates])).code).toBe(0);
});

it("does not credit a dropped column to the check of the column that took its place", async () => {
  const byPosition = 'flag("TOTAL", (row) => !(lines[row.n - 1][2] >= 0));';
  const shifted = await surveyOf(byPosition);
  expect(shifted.cell("id", "dropped-column")).toMatchObject({ by: ["TOTAL"], incidental: true });
  expect(shifted.cell("total", "dropped-column").incidental).toBeUndefined();
  expect(shifted.stdout).toContain("~ 2 stopped by another rule's check");
  const named = await surveyOf(`${byPosition} if (fields[0] !== "id") return [{ code: "TOTAL" }];`);
  expect(named.cell("id", "dropped-column").incidental).toBeUndefined();
});

describe("beside folders of other tables", () => {
  const names = [..."abcdefghij"];
  const others = (at) =>
    Object.fromEntries(names.map((name) => [`data/${at}/${name}.csv`, table(name, 9, String)]));
  const surveyBeside = (body, budget) =>
    survey(folder(checked(orders, body, others("old"))), ["data", "--budget", budget]);
  const unreadIn = ({ json }) => json.tables.filter(({ unread }) => unread).length;

  it("spends two calls on a folder that is never read", async () => {
    const found = await surveyBeside(negative, "5");
    expect([unreadIn(found), found.json.calls]).toEqual([10, 5]);
    expect(found.stdout).toContain("- 10 tables in old/\n");
    expect(new Set(found.json.cells.map(({ file }) => file))).toEqual(new Set(["data.csv"]));
  });

  it("calls no folder unread before it was removed too", async () => {
    const found = await surveyBeside(negative, "4");
    expect([unreadIn(found), found.json.calls]).toEqual([0, 4]);
  });

  it("keeps a folder of which one file must only exist", async () => {
    const body = 'if (!existsSync(root + "/old/c.csv")) found.push({ code: "GONE" });';
    expect(unreadIn(await surveyBeside(body, "5"))).toBe(0);
  });
});

describe("data in a folder that tests or examples might keep", () => {
  const script = `import { readFileSync } from "node:fs";
for (const file of process.argv.slice(2).concat(HELD)) if (readFileSync(file, "utf8").includes(",-")) process.exit(1);`;
  const readIn = async (held, args) => {
    const project = folder({
      "check.mjs": script.replace("HELD", JSON.stringify(held)),
      "key.csv": orders,
      "benchmark/a.csv": orders,
      "examples/b.csv": orders,
    });
    const { json } = await survey(project, ["--budget", "12", "--", "node", "check.mjs", ...args]);
    return json.tables.filter(({ unread }) => !unread).map(({ file }) => file);
  };

  it.each([
    ["in a benchmark", ["key.csv", "benchmark/a.csv"], [], ["benchmark/a.csv", "key.csv"]],
    ["named by the command", ["key.csv"], ["./examples/b.csv"], ["examples/b.csv", "key.csv"]],
    ["all that the check reads", ["examples/b.csv"], [], ["examples/b.csv"]],
  ])("is surveyed if it is %s", async (_, held, args, files) => {
    expect(await readIn(held, args)).toEqual(files);
  });

  it("is left alone beside other data that is read", async () => {
    expect(await readIn(["key.csv", "examples/b.csv"], [])).toEqual(["key.csv"]);
  });
});

it.each([
  ["pattern-mismatch", {}, '"12"'],
  ["wrong-type", { beforeType: "number" }, '"12"'],
  ["wrong-type", { afterType: "number" }, "12"],
  ["out-of-range", {}, "12"],
  ["too-few-items", { after: "[]" }, "[]"],
  ["missing-value", { afterType: "null" }, "null"],
])("shows the value of %s with the types %j as %s", (defect, types, shown) => {
  const examples = [{ after: "12", outcome: "miss", reason: "silent", ...types }];
  const cell = { defect, rule: "A rule", result: "through", tried: 1, doses: [], examples };
  const [note] = unguardedOf([{ cell, isRule: true }], []);
  expect(note.text).toBe(`A rule; ${shown} got through.`);
});

it("has findings after a few calls", async () => {
  const { json } = await surveyOf(negative, ["--budget", "26"]);
  expect(json.unguarded[0]?.text).toContain("id is unique");
});

it("gives no count of faults when the budget ended before any rule", async () => {
  const { json, stdout } = await surveyOf(negative, ["--budget", "6"]);
  expect(json.cells.filter(({ result }) => result !== "not-tried")).toEqual([]);
  expect(stdout).toContain("No rule was tried");
  expect(stdout).not.toContain("0 likely faults");
});

it("takes a test of one record for no fault, and tells a null and an absent key as one", async () => {
  const lamps = Array.from({ length: 8 }, () => ({ lit: true }));
  const { json } = await surveyOf("", [], {
    "data/data.json": JSON.stringify(lamps.map((lamp) => ({ ...lamp, watts: 40 }))),
    "check.mjs": `import { readFileSync } from "node:fs";
export default function check(root) {
  const [first] = JSON.parse(readFileSync(root + "/data.json", "utf8"));
  return first?.lit === true ? [] : [{ code: "the first lamp is " + first?.lit }];
}`,
  });
  expect(json.faults).toEqual([]);
  expect(json.unguarded.map(({ text }) => text)).toContain(
    "watts is never empty in 8 records; null got through, and so did leaving it out.",
  );
});

it("names a complaint that stops nothing, and a near miss", async () => {
  const { json, cell } = await surveyOf(
    'flag("NEGATIVE", (row) => row.total < 0); flag("BLANK", (row) => row.status === "", { severity: "warning" });',
  );
  expect(json.faults.map(({ kind, cells }) => [kind, cells])).toEqual([
    ["unenforced", [cell("status", "missing-value").id]],
    ["near-miss", [cell("total", "not-a-number").id]],
  ]);
});

it("takes one record's warning among silent misses for no fault", async () => {
  const { json } = await surveyOf(
    'flag("NOTE", (row) => row.n === 1 && row.status === "", { severity: "warning" });',
  );
  expect(json.faults).toEqual([]);
  expect(json.unguarded.map(({ text }) => text)).toContainEqual(
    expect.stringMatching(/^status is never empty/),
  );
});

describe("beside a checksum", () => {
  const checksum = `if (text !== ${JSON.stringify(orders)}) found.push({ code: "CHECKSUM" });`;

  it("credits no cell with it, and calls no rule unguarded that it alone stopped", async () => {
    const { json, cell, stdout } = await surveyOf(negative + checksum);
    const masked = cell("id", "duplicate-key");
    expect(masked).toMatchObject({ result: "masked", caught: 0, by: [] });
    expect(json.uncredited).toMatchObject([
      { codes: ["CHECKSUM"], cells: expect.arrayContaining([masked.id]) },
    ]);
    expect(cell("total", "out-of-range")).toMatchObject({ result: "caught", by: ["NEGATIVE"] });
    expect([json.faults, json.unguarded]).toEqual([[], []]);
    expect(stdout).toContain(`Nothing can be said of ${json.counts.masked} more`);
  });

  it("credits no cell with a change of the file's size", async () => {
    const size = `if (text.length !== ${orders.length}) found.push({ code: "SIZE" });`;
    const { json } = await surveyOf(checksum + size);
    expect(json.cells.flatMap(({ by }) => by)).toEqual([]);
    expect(json.faults).toEqual([]);
  });

  it("calls a rule unguarded if the checksum is only a warning", async () => {
    const { cell } = await surveyOf(checksum.replace('"CHECKSUM"', '"OLD", severity: "warning"'));
    expect(cell("id", "duplicate-key").result).toBe("through");
  });
});

it("tells of a tolerance, and not of many defects that broke another rule together", async () => {
  const { cell } = await surveyOf(
    `if (rows.filter((row) => row.status === "").length > 9) found.push({ code: "SPARSE" });
    if (new Set(rows.map((row) => row.id)).size < rows.length) found.push({ code: "TWICE" });`,
  );
  expect(cell("status", "missing-value").doses).toEqual([{ count: 60, caught: true }]);
  expect(cell("id", "missing-value")).toMatchObject({ result: "through", doses: [] });
});

it("puts no dangling references together where they would repeat a key", async () => {
  const parts = table("part_id", 60, (n) => `${"ABCDEFGHIJ"[n % 10]}-${100 + Math.floor(n / 10)}`);
  const twice = `const ids = rows.map((row) => row.part_id);
  for (const id of ids.filter((one, at) => ids.indexOf(one) < at)) found.push({ code: "TWICE " + id });`;
  const { json } = await survey(folder(checked(parts, twice, { "data/parts.csv": parts })));
  const cells = json.cells.filter(({ defect }) => defect === "dangling-reference");
  expect(cells).toMatchObject([{ field: "part_id", result: "through", doses: [] }]);
});

it("takes null for a near miss of an empty text", async () => {
  const riddles = Array.from({ length: 8 }, (_, n) => ({ text: `What has ${n} legs, and why?` }));
  const { json } = await surveyOf("", [], {
    "data/data.json": JSON.stringify(riddles),
    "check.mjs": `import { readFileSync } from "node:fs";
export default function check(root) {
  const riddles = JSON.parse(readFileSync(root + "/data.json", "utf8"));
  return riddles.filter(({ text }) => !String(text).trim()).map(() => ({ code: "EMPTY" }));
}`,
  });
  expect(json.faults).toMatchObject([
    { kind: "near-miss", text: 'The check catches "" in text, and lets null through.' },
  ]);
});

it("lets a user's corruptor propose cells", async () => {
  const own = `export default {
    name: "round-total",
    summary: "",
    survey: ({ fields }) => fields.filter((one) => one.range?.whole === false).map(({ field }) => ({ field, rule: "it is not round", strength: 1 })),
    prepare: (_, { field }) => ({ isSite: () => true, inject: (row) => ({ changes: [{ kind: "set", row, field, value: { number: "1000" } }] }) }),
  };`;
  const { json } = await surveyOf(negative, ["--corruptor", "own.mjs", "--budget", "7"], {
    "own.mjs": own,
  });
  expect(json.cells[0]).toMatchObject({
    defect: "round-total",
    field: "total",
    corruptor: { use: "./own.mjs" },
    tried: 1,
  });
});

it("exits with 3 when the control fails, shows what was printed, and leaves no survey", async () => {
  const project = folder({
    "a.csv": orders,
    "gatespike-out/survey.json": '{"format":1,"kind":"survey"}',
  });
  const { code, stderr } = await survey(project, [
    "--",
    "sh",
    "-c",
    "echo Three totals are off; exit 1",
  ]);
  expect([code, existsSync(join(project, "gatespike-out/survey.json"))]).toEqual([3, false]);
  expect(stderr).toContain("| Three totals are off");
});

it.each([
  [["--budget", "soon", "--", "true"], "--budget must be"],
  [["--budget", "2", "--", "true"], "too small"],
  [["npm", "test"], "after two dashes"],
  [["--", "no-such-program"], 'no program "no-such-program"'],
  [["empty", "--", "true"], "no data was found"],
  [[], "no check was found"],
  [["--out", "mine", "--", "true"], "was not written by gatespike"],
])("exits with 2 for survey %j", async (args, message) => {
  const project = folder({ "a.csv": orders, "empty/a.txt": "", "mine/survey.json": "[]" });
  expect(await survey(project, args)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
  expect(read(project, "mine/survey.json")).toBe("[]");
});

it("says nothing of a dose on which the check crashed", async () => {
  const { cell } = await surveyOf(
    `if (rows.filter((row) => row.status === "other").length > 9) throw new TypeError("too many");
    ${negative}`,
  );
  expect(cell("status", "unknown-category")).toMatchObject({ result: "through", doses: [] });
});
