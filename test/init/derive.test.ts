import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { checkConfig, loadConfig } from "../../src/config/load.js";
import { measure } from "../../src/index.js";
import { projectFrom } from "../../src/init/derive/open.js";
import { countOf } from "../../src/plan/density.js";
import { folder, gatespike, repository, run, write } from "../support/project.js";
import { survey } from "../support/survey.js";
import { birds, fixture, initOf } from "./support.js";

const plants = `id,kind,height\n${[1, 2, 3, 4].map((id) => `${id},${id % 2 ? "moss" : "reed"},1${id}\n`).join("")}`;
const between = (kwargs) => ({
  type: "expect_column_values_to_be_between",
  kwargs: { column: "height", min_value: 1, ...kwargs },
});
const filled = { type: "expect_column_values_to_not_be_null", kwargs: { column: "id" } };
const mean = { type: "expect_column_mean_to_be_between", kwargs: { column: "id", min_value: 1 } };
const suiteOf = (expectations) => ({ "suite.json": JSON.stringify({ name: "s", expectations }) });

/** Derivation opens no validator, so these need no Python. */
function opened(expectations, settings = {}, top = {}, data = plants) {
  const root = folder({ "plants.csv": data, ...suiteOf(expectations) });
  const gx = { preset: "great-expectations", suite: "suite.json", derive: true, ...settings };
  const config = { version: 2, corpora: { p: { path: "plants.csv" } }, validators: { gx }, ...top };
  return projectFrom(checkConfig({ ...config, source: join(root, "gatespike.yaml") }));
}
const gatesOf = (project) =>
  Object.fromEntries(project.gates().map(({ id, corruptor }) => [id, corruptor]));
const checksOf = (project) =>
  Object.fromEntries(project.listed[0].checks.map(({ name, ...rest }) => [name, rest]));

describe("derived gates", () => {
  it.each(["json-schema", "soda3", "soda4"])("are those that --expand writes: %s", async (name) => {
    const files = { ...birds, ...fixture(name) };
    const open = async (expand) => {
      const { root } = await initOf(files, { expand, nearMisses: true });
      return projectFrom(await loadConfig(join(root, "gatespike.yaml")));
    };
    const [derived, written] = [await open(false), await open(true)];
    expect(derived.derived.length).toBeGreaterThan(3);
    expect(gatesOf(derived)).toEqual(gatesOf(written));
    for (const { listed } of [derived, written]) {
      expect(listed[0].checks.filter((one) => !one.skipped && !one.gates.length)).toEqual([]);
      expect(listed[0].staleSkips).toBeUndefined();
    }
  });

  it("keep their ids when other checks come, go or move, and when the data changes", async () => {
    const [moss, reed] = ["moss", "reed"].map((kind) =>
      between({ row_condition: `kind == "${kind}"` }),
    );
    const all = gatesOf(await opened([moss, reed, between(), filled]));
    expect(Object.keys(all)).toEqual([
      "plants-height-min",
      "plants-height-min-kind-moss",
      "plants-height-min-kind-reed",
      "plants-id-required",
    ]);
    const others = [
      await opened([filled, between(), reed, moss]),
      await opened([reed, between()]),
      await opened([between()]),
      await opened([moss, reed, between()], {}, {}, plants.replaceAll("moss", "reed")),
    ];
    for (const other of others) expect(all).toMatchObject(gatesOf(other));
  });

  it("yield to a written gate of the same id, and to `skip`", async () => {
    const corruptor = { use: "set-value", field: "id", value: " ", expect: "x" };
    const skip = [{ check: "expect_column_values_to_be_between on height", reason: "slow" }];
    const gates = [{ id: "plants-id-required", corruptor }];
    const project = await opened([filled, between()], { skip }, { gates });
    expect(project.gates().map((gate) => gate.corruptor.use)).toEqual(["set-value"]);
    expect(Object.values(checksOf(project))).toEqual([
      { gates: [], reason: "slow", skipped: true },
      { gates: ["plants-id-required"] },
    ]);
  });

  it("draw enough to pass the run's floor", async () => {
    const data = `id\n${Array.from({ length: 100 }, (_, at) => at).join("\n")}\n`;
    const top = { floor: 0.9, replayLimit: 2, densities: [0.001] };
    const [gate] = (await opened([filled], {}, top, data)).gates();
    expect([gate.replayLimit, countOf(Math.max(...gate.densities), 100)]).toEqual([35, 50]);
  });

  it.each([
    [{ suite: "plants.csv" }, {}, /validators.gx.derive: its checks cannot be listed/],
    [{ preset: "zod" }, {}, /the preset zod lists no checks/],
    [{ derive: false }, {}, /gates: needs a gate/],
    [{ corpus: "q" }, {}, /unknown corpus "q"/],
    [{}, { corpora: { a: { path: "." }, b: { path: "." } } }, /corpus: is missing/],
    [{ skip: [{ check: `${filled.type} on id`, reason: "r" }] }, {}, /no gate was derived/],
  ])("are refused with the cause: %j", async (settings, top, message) => {
    await expect(async () => opened([filled], settings, top)).rejects.toThrow(message);
  });
});

describe("the list of checks", () => {
  it("does not skip a check whose filter matches no record", async () => {
    const checks = [filled, mean, between({ row_condition: 'kind == "Fern"' })];
    const { config } = await initOf(
      { "plants.csv": plants, ...suiteOf(checks) },
      { expand: false },
    );
    const { skip } = config.validators["great-expectations"];
    expect(skip.map(({ check }) => check)).toEqual([`${mean.type} on id`]);
    expect(checksOf(await opened(checks, { skip }))[`${between().type} on height`]).toEqual({
      gates: [],
      reason: "its filter matches no record, so it checks nothing",
      checksNothing: true,
    });
  });

  it("credits a written gate to one check, and tells apart checks that are written alike", async () => {
    const low = { use: "set-value", field: "height", value: 0, expect: between().type };
    const average = { use: "set-value", field: "id", value: -99, expect: { any: true } };
    const gates = [
      { id: "low", corruptor: low },
      { id: "average", check: `${mean.type} on id`, corruptor: average },
    ];
    const checks = [filled, mean, between(), between({ row_condition: "id > 2" })];
    const listed = checksOf(await opened(checks, { derive: false }, { gates }));
    expect(Object.entries(listed).map(([name, { gates }]) => [name, ...gates])).toEqual([
      [`${mean.type} on id`, "average"],
      [`${between().type} on height (min_value: 1)`, "low"],
      [`${between().type} on height (min_value: 1, row_condition: id > 2)`],
      [`${filled.type} on id`],
    ]);
  });
});

it("follows a schema through runs with no edit to the configuration", async () => {
  const schemaOf = (properties) => ({
    "s.json": JSON.stringify({ type: "object", properties }),
  });
  const first = { id: { minimum: 1 }, height: { maximum: 20 } };
  const records = [1, 2].map((id) => JSON.stringify({ id, kind: "moss", height: 10 + id }));
  const root = folder({ "plants.jsonl": records.join("\n"), ...schemaOf(first) });
  symlinkSync(join(repository, "node_modules"), join(root, "node_modules"));
  await gatespike(root, ["init"]);
  const kept = await gatespike(root, ["run", "--out", "base"]);
  expect([kept.code, kept.stdout]).toEqual([0, expect.stringContaining("2 of 2 checks measured")]);
  expect((await gatespike(root, ["check", "base"])).code).toBe(0);

  write(root, schemaOf({ id: { minimum: 0, multipleOf: 1 }, kind: { enum: ["moss", "reed"] } }));
  expect((await gatespike(root, ["check", "base"])).code).toBe(4);
  const { code, report, gate } = await run(root, ["--baseline", "base"]);
  expect([code, gate("plants-kind-allowed").recall]).toEqual([1, 1]);
  expect(gate("plants-id-min").findings).toMatchObject([{ code: "redefined", blocking: true }]);
  expect(report.findings).toMatchObject([
    { code: "gate-removed", gate: "plants-height-max", blocking: true },
    { code: "unmeasured-check", check: "multipleOf on id", blocking: true },
  ]);
  expect(report.validators[0].checks).toEqual({
    total: 3,
    measured: 2,
    unmeasured: [{ name: "multipleOf on id", reason: expect.stringContaining("no built-in") }],
  });
  expect((await gatespike(root, ["verify", "gatespike-out"])).stderr).toBe("");

  const config = await loadConfig(join(root, "gatespike.yaml"));
  config.validators["json-schema"].skip = [
    { check: "multipleof on id", reason: "misspelt" },
    { check: "minimum on id", reason: "slow" },
  ];
  const lenient = await measure({ ...config, version: 1 }, { jobs: 1 });
  expect(lenient.verdict).toBe("pass");
  expect(lenient.findings.map(({ code, message }) => `${code} ${message}`)).toEqual([
    expect.stringContaining("unmeasured-check multipleOf on id"),
    expect.stringMatching(/^stale-skip .* Did you mean "multipleOf on id"/),
  ]);
});

it("is surveyed: unfired checks are named, and --write adds only what no derived gate covers", async () => {
  const properties = {
    height: { minimum: 0 },
    kind: { maxLength: 900 },
    size: { not: { maximum: -1 } },
  };
  const records = [1, 2, 3, 4, 5].map((id) =>
    JSON.stringify({ height: id + 0.5, kind: "moss", size: id * 2.5 }),
  );
  const root = folder({
    "plants.jsonl": records.join("\n"),
    "s.json": JSON.stringify({ type: "object", properties }),
  });
  symlinkSync(join(repository, "node_modules"), join(root, "node_modules"));
  await gatespike(root, ["init"]);
  const found = await survey(root, ["--jobs", "1", "--write"]);
  expect(found.json.neverFired).toEqual(["maxLength on kind"]);
  expect(found.json.cells.flatMap(({ by }) => by)).toContain("minimum");
  const { gates } = await loadConfig(join(root, "gatespike.yaml"));
  expect(new Set(gates.map(({ corruptor }) => corruptor.expect.code))).toEqual(new Set(["not"]));
});
