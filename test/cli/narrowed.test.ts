import { join } from "node:path";
import { expect, test } from "vitest";
import { ordersConfig, ordersCsv, ordersProject, statusGate } from "../support/orders.js";
import { filesOf, gatespike, read, run, write } from "../support/project.js";

const corpus = (settings) => ({ corpora: { shop: { path: "data", ...settings } } });
const documents = Object.fromEntries(
  ["a", "b"].flatMap((name) => [1, 2].map((n) => [`data/${name}/${n}.json`, '{"status":"new"}'])),
);
const overDocuments = { densities: [1], gates: [statusGate({}, { file: "**/*.json" })] };
const documentFiles = {
  ...documents,
  "data/logs/today.txt": "",
  "checks.mjs": `import * as fs from "node:fs";
export default (root) => fs.readdirSync(root, { recursive: true })
  .filter((name) => name.endsWith(".json") && !JSON.parse(fs.readFileSync(root + "/" + name)).status)
  .map(() => ({ code: "EMPTY" }));`,
};

const partFiles = {
  "data/parts/part-0.csv": ordersCsv(4),
  "data/parts/part-1.csv": ordersCsv(4),
  "checks.mjs": `import * as fs from "node:fs";
export default (root) => fs.readdirSync(root + "/parts")
  .filter((name) => fs.readFileSync(root + "/parts/" + name, "utf8").includes(",,"))
  .map(() => ({ code: "EMPTY" }));`,
};

/** Keeps a baseline, and gives a function that runs against it under other settings. */
async function withBaseline(settings, files = {}) {
  const root = ordersProject(settings, files);
  expect((await run(root, ["--out", "base"])).code).toBe(0);
  const against = (changed) => {
    write(root, { "gatespike.yaml": ordersConfig({ ...settings, ...changed }) });
    return run(root, ["--baseline", "base"]);
  };
  return { root, against };
}

test.each([
  {
    settings: overDocuments,
    files: documentFiles,
    narrow: { exclude: ["b"] },
    narrower: { exclude: ["b", "a/1.json"] },
    change: "`exclude` now leaves out 2 files that it edited, such as b/1.json",
  },
  {
    settings: {},
    files: {},
    narrow: { footerRows: 10 },
    narrower: { files: { "orders.csv": { footerRows: 20 } } },
    change: "the corpus's footerRows was not set, and is 10",
  },
  {
    settings: { densities: [1], gates: [statusGate({}, { file: "parts" })] },
    files: partFiles,
    narrow: { files: { "parts/part-1.csv": { footerRows: 2 } } },
    narrower: { files: { "parts/part-1.csv": { footerRows: 3 } } },
    change: "footerRows of parts/part-1.csv was not set, and is 2",
  },
])("a gate that its corpus narrows by $narrow is redefined", async (one) => {
  const { root, against } = await withBaseline(one.settings, one.files);
  const { code, report, out } = await against(corpus(one.narrow));
  const [{ redefined }] = report.baseline;
  expect([code, redefined?.message]).toEqual([1, expect.stringContaining(one.change)]);
  expect(report.gates[0].definition.corpus).toEqual(one.narrow);
  expect(read(out, "report.md")).toContain(`its corpus has ${Object.keys(one.narrow)}`);
  expect((await gatespike(root, ["diff", "base", out])).code).toBe(1);

  const accepted = [redefined.accept];
  expect((await against({ ...corpus(one.narrow), accepted })).code).toBe(0);
  const further = await against({ ...corpus(one.narrower), accepted });
  expect([further.code, further.report.baseline[0].redefined.message]).toEqual([
    1,
    expect.stringContaining("The entry that is listed for it does not admit this."),
  ]);
});

test("excluding files that a gate never edited does not redefine it", async () => {
  const { against } = await withBaseline(overDocuments, documentFiles);
  const { code, report } = await against(corpus({ exclude: ["logs"] }));
  expect([code, report.baseline[0].change]).toEqual([0, "unchanged"]);
});

test("a redacted run keeps no value of a baseline that was not redacted", async () => {
  const people = ["Lovelace", "Hopper"].map((id) => ({ id, status: "paid", city: "Utrecht" }));
  const { root, against } = await withBaseline(
    {
      densities: [1],
      gates: [statusGate({ where: { city: "Utrecht" } }, { file: "people.json" })],
    },
    {
      "data/people.json": JSON.stringify(people),
      "checks.mjs": `import * as fs from "node:fs";
export default (root) => JSON.parse(fs.readFileSync(root + "/people.json"))
  .filter(({ status }) => !status).map(() => ({ code: "EMPTY" }));`,
    },
  );
  const values = /Lovelace|Hopper|Utrecht/g;
  expect(new Set(read(root, "base/plan.json").match(values)).size).toBe(3);
  const { code, out } = await against({ redact: true });
  await run(root, ["--shard", "1/1", "--out", "shard"]);
  await gatespike(root, ["merge", "shard", "--baseline", "base", "--out", "merged"]);
  expect(code).toBe(0);
  for (const stored of [out, join(root, "merged")]) {
    expect(Object.values(filesOf(stored)).join().match(values)).toBeNull();
    expect((await gatespike(root, ["verify", stored])).code).toBe(0);
  }
});

test.each([
  ["parts/*.csv", true],
  ["./parts/part-0.csv", true],
  ["parts/part-9.csv", true],
  ["parts/part-0.csv", false],
  ["parts", false],
])("settings for %s are said to reach no gate: %s", async (name, isUnused) => {
  const gates = [statusGate({}, { file: "parts" })];
  const root = ordersProject(
    { gates, ...corpus({ files: { [name]: { footerRows: 1 } } }) },
    partFiles,
  );
  const { stderr } = await run(root, []);
  expect(stderr.replace(/\s+/g, " ").includes(`settings for "${name}" under \`files\``)).toBe(
    isUnused,
  );
});
