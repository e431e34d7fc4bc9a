import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { samplingFor, toleratedShare } from "../../src/init/sampling.js";
import { blockMap, commentLines, entry, inline, yamlText } from "../../src/init/yaml-nodes.js";
import { countAbove, countOf } from "../../src/plan/density.js";
import { wilson } from "../../src/results/interval.js";
import { folder, gatespike, read, repository, run } from "../support/project.js";
import { birds, fixture, initOf, packageOf } from "./support.js";

const required = (name) => ({ name, constraints: { required: true } });
const rows = (count, columns = ["id"]) =>
  [columns, ...Array.from({ length: count }, (_, row) => columns.map(() => `v${row}`))].join("\n");

describe("what is written", () => {
  it("keeps any text as text, in a value and in a comment", () => {
    const awkward = fc.constantFrom(
      "no",
      "1e3",
      "0x1f",
      "a: b",
      "a #b",
      "null",
      "~",
      "\u0085",
      "\ufeff",
      "a\nb",
      "-",
      "---",
      "...",
      "2020-01-01",
      `${"long ".repeat(40)}\n\u2028`,
    );
    fc.assert(
      fc.property(fc.oneof(awkward, fc.string(), fc.string({ unit: "binary" })), (text) => {
        const comments = commentLines(text, 0);
        const entries = [
          entry("a", inline({ [`k${text}`]: [text] }), { comments }),
          entry("b", inline(text)),
        ];
        const written = yamlText(blockMap(entries), comments);
        expect(written).not.toMatch(/[^\P{Cc}\n]|\ufeff/u);
        expect(parse(written)).toEqual({ a: { [`k${text}`]: [text] }, b: text });
      }),
    );
  });

  it("gives awkward columns distinct ids", async () => {
    const names = ["a b", "a-b", "né: #1", "007"];
    const { gates } = await initOf({
      "t.csv": rows(5, names),
      ...packageOf(names.map(required), {}, "t.csv"),
    });
    expect(
      Object.entries(gates)
        .map(([id, { field }]) => [id, field])
        .slice(0, 4),
    ).toEqual([
      ["t-a-b-required", "a b"],
      ["t-a-b-required-a0b2bd", "a-b"],
      ["t-né-1-required", "né: #1"],
      ["t-007-required", "007"],
    ]);
  });

  it("is the same each time, with no absolute path", async () => {
    const files = { ...birds, ...fixture("json-schema") };
    const [one, other] = [await initOf(files), await initOf(files)];
    expect(one.text).toBe(other.text);
    expect(one.text).not.toContain("yaml-language-server");
  });

  it("points an editor at the schema where gatespike is installed", async () => {
    const files = {
      "node_modules/gatespike/schemas/gatespike.schema.json": "{}",
      "a/t.csv": rows(2),
    };
    const { text } = await initOf(files, { path: "a" });
    expect(text).toMatch(
      /^# yaml-language-server: \$schema=\.\.\/node_modules\/gatespike\/schemas\/gatespike\.schema\.json\n/,
    );
  });

  it("leaves out a claim with no site, no column or no file, and says why", async () => {
    const fields = [required("id"), required("note"), required("idd")];
    const resources = [
      { name: "t", path: "t.csv", schema: { fields } },
      { name: "gone", path: "gone.csv", schema: { primaryKey: "id" } },
    ];
    const { gates, leftOut, comments } = await initOf({
      "t.csv": "id,note\n1,\n",
      "datapackage.yaml": { resources },
    });
    expect(Object.keys(gates)).toEqual(["t-id-required"]);
    expect(leftOut["required on t.note"]).toBe("missing-value has no site in t.csv");
    expect(leftOut["required on t.idd"]).toContain('Did you mean "id"');
    expect(leftOut["primaryKey on gone.id"]).toContain('no file "gone.csv"');
    expect(comments).toContain("check: required on t.note, reason: missing-value has no site");
  });

  it("gives the planner's reason without its advice on a gate that is not written", async () => {
    const fields = [{ name: "id", constraints: { minimum: 1 } }];
    const { leftOut } = await initOf({ "t.csv": rows(3), ...packageOf(fields, {}, "t.csv") });
    expect(leftOut["minimum on t.id"]).toMatch(/holds none$/);
  });

  it.each([1, 2, 3, 9, 10])("has only densities that %i records can realise", async (count) => {
    const { config } = await initOf({
      "t.csv": rows(count),
      ...packageOf([required("id")], {}, "t.csv"),
    });
    const densities = config.gates[0].densities ?? config.densities;
    expect(Math.min(...densities.map((density) => countOf(density, count)))).toBeGreaterThan(0);
    expect(countOf(densities.at(-1), count)).toBeGreaterThanOrEqual(Math.min(4, count));
  });

  it("keeps enough replays for a sound check to pass, however slow the tool", () => {
    const gates = [{ claim: {}, sites: 1000 }];
    const slow = { found: { cost: { start: 0, call: 600_000, cells: 0 } }, gates, cells: 0 };
    const { replayLimit } = samplingFor([slow]);
    expect(wilson({ hits: replayLimit, replayed: replayLimit })[0]).toBeGreaterThanOrEqual(0.5);
  });

  it("suggests a tolerance that is not below the check's own", () => {
    const share = toleratedShare({ claim: { tolerance: { count: 5 } }, sites: 99 });
    expect([share, countAbove(share, 99)]).toEqual([0.0506, 6]);
  });

  it("replays less as the gates and the data grow", async () => {
    const replays = async (count, width) => {
      const names = Array.from({ length: width }, (_, at) => `c${at}`);
      const { config } = await initOf({
        "t.csv": rows(count, names),
        ...packageOf(names.map(required), {}, "t.csv"),
      });
      return config.densities.length * config.instances * config.replayLimit;
    };
    const [small, wide, large] = [
      await replays(100, 2),
      await replays(100, 60),
      await replays(3000, 60),
    ];
    expect(small).toBe(900);
    expect(wide).toBeLessThan(small);
    expect(large).toBeLessThan(wide);
  });

  it("adds near misses on request, but none that another claim is there to catch", async () => {
    const fields = [
      { name: "id", type: "integer", constraints: { required: true, minimum: 1 } },
      { name: "species", constraints: { required: true, unique: true } },
      { name: "birds", type: "number", constraints: { minimum: 1, maximum: 99 } },
    ];
    const files = { ...birds, ...packageOf(fields) };
    const [plain, near] = [await initOf(files), await initOf(files, { nearMisses: true })];
    expect(
      Object.entries(near.pairs)
        .filter(([id]) => !(id in plain.pairs))
        .map(([, pair]) => pair),
    ).toEqual([
      "fractional-integer type-error",
      "whitespace-only required",
      "disguised-null required",
      "padded-duplicate-key unique-error",
      "not-a-number maximum",
      "unclosed-quote undefined",
    ]);
  });
});

describe("what is found", () => {
  const several = { ...birds, ...fixture("json-schema"), ...packageOf([required("id")]) };

  it("gives each tool its validator", async () => {
    const { config, gate } = await initOf(several);
    expect(Object.keys(config.validators)).toEqual(["frictionless", "json-schema"]);
    expect(gate("json-schema-sightings-id-required")).toMatchObject({
      corpus: "sightings",
      validator: "json-schema",
    });
  });

  it("keeps to the one definition or data file that is named", async () => {
    expect(
      Object.keys((await initOf(several, { path: "datapackage.yaml" })).config.validators),
    ).toEqual(["frictionless"]);
    const { config } = await initOf(
      { ...several, "b.csv": birds["sightings.csv"] },
      { path: "b.csv" },
    );
    expect(config.corpora).toEqual({ b: { path: "b.csv" } });
  });

  it("skips installed packages and output", async () => {
    const files = { ...birds, "env/pyvenv.cfg": "", "out/.gatespike": "" };
    for (const name of [
      "node_modules/x",
      "env",
      "target",
      "dbt_packages",
      "gx/uncommitted",
      ".git",
      "out",
    ]) {
      files[`${name}/s.json`] = fixture("json-schema")["sighting.schema.json"];
    }
    expect((await initOf(files)).text).toContain("A starter");
  });

  it("names the line of a definition that does not parse", async () => {
    const { leftOut } = await initOf({ ...birds, "datapackage.json": '{\n"resources": [\n}' });
    expect(leftOut["datapackage.json"]).toMatch(/line 3/);
  });

  it("takes a definition of any shape without failing", async () => {
    const keys = fc.constantFrom(
      ..."fields name schema constraints columns checks tests models properties items required type kwargs column $ref foreignKeys unique constructor".split(
        " ",
      ),
    );
    const { part } = fc.letrec((tie) => ({
      part: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom("id", "#", 1, true, null),
        fc.array(tie("part"), { maxLength: 3 }),
        fc.dictionary(keys, tie("part"), { maxKeys: 5 }),
      ),
    }));
    await fc.assert(
      fc.asyncProperty(part, async (any) => {
        const { config } = await initOf({
          "seeds/t.csv": "id\n1\n2\n",
          "datapackage.json": JSON.stringify({
            resources: [any, { path: "seeds/t.csv", schema: { fields: [any] } }],
          }),
          "suite.json": JSON.stringify({
            expectations: [any, { type: "expect_column_values_to_be_unique", kwargs: any }],
          }),
          "schema.json": JSON.stringify({ type: "object", properties: { id: any } }),
          "pandera.yaml": { schema_type: "dataframe", columns: { id: any } },
          "checks.yml": { "checks for t": any },
          "contract.yml": { dataset: "t", columns: any, checks: any },
          "dbt_project.yml": { seeds: any },
          "seeds/s.yml": { seeds: [{ name: "t", columns: any, tests: any }], sources: any },
        });
        expect(config.version).toBe(2);
      }),
      { numRuns: 40 },
    );
  });
});

describe("the command", () => {
  it("writes what `run` takes unedited, and never overwrites without --force", async () => {
    const root = folder({
      "a b/sightings.csv": birds["sightings.csv"],
      "a b/s.json": fixture("json-schema")["sighting.schema.json"],
    });
    const first = await gatespike(root, ["init", "a b"]);
    expect(first.code).toBe(0);
    expect(first.stdout).toMatch(/gatespike run -c 'a b\/gatespike.yaml'\n$/);
    const again = await gatespike(root, ["init", "a b", "--near-misses"]);
    expect([again.code, again.stderr]).toEqual([2, expect.stringContaining("--force")]);
    expect(read(root, "a b/gatespike.yaml")).not.toContain("nearMisses");
    expect((await gatespike(root, ["init", "a b", "--near-misses", "--force"])).code).toBe(0);
    expect(read(root, "a b/gatespike.yaml")).toContain("nearMisses: true");

    symlinkSync(join(repository, "node_modules"), join(root, "node_modules"));
    const { code, gate } = await run(join(root, "a b"), ["--gate", "sightings-no-other-columns"]);
    expect([code, gate("sightings-no-other-columns").recall]).toEqual([0, 1]);
  });

  it.each([
    ["only data", birds, "the command that checks it"],
    ["only a script", { "check.mjs": "" }, "the path of your data"],
    ["data and a script", { ...birds, "check.mjs": "process.exit(0)" }, "`expect`"],
  ])("writes a starter for %s, which cannot be run as it is", async (_, files, blank) => {
    const root = folder(files);
    const { code, stdout } = await gatespike(root, ["init"]);
    expect([code, stdout]).toEqual([0, expect.stringContaining(blank)]);
    expect(await run(root)).toMatchObject({ code: 2, report: undefined });
  });

  it("refuses a path that is not there", async () => {
    const root = folder();
    expect(await gatespike(root, ["init", "dta"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("dta"),
    });
    expect(existsSync(join(root, "gatespike.yaml"))).toBe(false);
  });
});
