import { join } from "node:path";
import { describe, expect, it } from "vitest";
import * as library from "../../src/index.js";
import * as plugin from "../../src/plugin.js";
import { init } from "../../src/workflows/init.js";
import { openProject } from "../../src/workflows/steps/inputs.js";
import { ownPreset } from "../support/own-preset.js";
import { folder, read, repository, write } from "../support/project.js";
import { answerOf, placesOf, validatorWith } from "../support/validators.js";

const presetWith = (parts) =>
  `export default { name: "own", summary: "", install: "make own", runtime: "node", ${parts} };`;
const returning = (run) => presetWith(`prepare: (options) => (${run})`);
const own = { preset: "./tool/own.mjs" };

it("gives users all that the presets and corruptors that ship may use", () => {
  expect(library).toMatchObject({ ...plugin });
  // Types leave nothing to compare at run time.
  const exportedBy = (file) =>
    [...read(repository, file).matchAll(/export (?:type )?\{([^}]*)\}/g)].flatMap(([, names]) =>
      names.match(/\w+/g),
    );
  expect(read(repository, "src/plugin.ts")).not.toMatch(/^export (?!(type )?\{)/m);
  expect(exportedBy("src/plugin.ts")).toContain("PresetContext");
  expect(exportedBy("src/index.ts")).toEqual(expect.arrayContaining(exportedBy("src/plugin.ts")));
});

describe("a user's own preset", () => {
  const files = {
    "tool/own.mjs": returning('{ module: "check.mjs", options }'),
    "tool/check.mjs": "export default (corpus, { code }) => [{ code }];",
  };

  it("names its files from its own folder, and is given the validator's other keys", async () => {
    const answer = await answerOf({ ...own, code: "SAID", timeout: 30 }, files);
    expect(placesOf(answer)).toEqual(["SAID"]);
  });

  it("has the same identity in another checkout, until its file or its module changes", async () => {
    const { validator, directory } = await validatorWith(own, files);
    const digests = [(await validator.identity()).digest];
    const elsewhere = await validatorWith(own, files);
    expect((await elsewhere.validator.identity()).digest).toBe(digests[0]);
    for (const [file, text] of Object.entries(files)) {
      write(directory, { [file]: `${text}\n// changed` });
      digests.push((await validator.identity()).digest);
    }
    expect(new Set(digests).size).toBe(3);
  });

  it("can leave the reading of records to gatespike", async () => {
    const answer = await answerOf(own, {
      "tool/own.mjs": returning('{ recordSchema: "schema.mjs", options: { field: "id" } }'),
      "tool/schema.mjs": `export default ({ field }) => ({
        issues: (record) => (record[field] ? [] : [{ code: "NO_ID", message: "", path: [field] }]),
      });`,
      "data/b.jsonl": '{"id":1}\n{}\n',
    });
    expect(placesOf(answer)).toEqual(["NO_ID b.jsonl 2 id"]);
  });

  it("is never taken to accept when its program's check returns nothing", async () => {
    const run = `{ program: process.execPath, versionArguments: ["-v"], byHand: () => [], async check() {} }`;
    const answer = await answerOf(own, { "tool/own.mjs": returning(run) });
    expect(answer).toMatchObject({ error: "unreadable-output" });
  });

  it("is refused by name when its program dies before it tells its version", async () => {
    const run = `{ program: "sh", versionArguments: ["-c", "kill -9 $$"], byHand: () => [], check: async () => [] }`;
    const { validator } = await validatorWith(own, { "tool/own.mjs": returning(run) });
    await expect(validator.identity()).rejects.toMatchObject({
      code: "missing-program",
      message: expect.stringMatching(/sh did not tell its version.*SIGKILL/),
    });
  });

  it.each([
    [undefined, /there is no file at .*own\.mjs/],
    ["throw new Error('oops');", /own\.mjs could not be loaded: oops/],
    ["export default {};", /exports no preset.*definePreset/],
    [returning("options.a.b"), /own\.mjs could not prepare: Cannot read/],
    [returning("{}"), /returned nothing to run/],
    [returning('{ module: "gone.mjs" }'), /gone\.mjs, and there is no such file/],
    [returning('{ program: "own" }'), /Give `check`, `byHand`/],
  ])("is refused with the remedy: %s", async (source, message) => {
    const opening = validatorWith(own, source ? { "tool/own.mjs": source } : {});
    await expect(opening).rejects.toThrow(message);
    await expect(opening).rejects.toMatchObject({ path: ["preset"] });
  });
});

describe("init with a user's own preset", () => {
  function initWith(files, preset) {
    const root = folder(files);
    const { signal } = new AbortController();
    return init({ path: root, presets: [join(root, preset)], signal });
  }

  it("writes a gate for each of its claims, and lists a definition that fits no file", async () => {
    const written = await initWith({ ...ownPreset, "cars.filled": "plate" }, "tool/filled.ts");
    expect((await openProject(written.config)).config).toMatchObject({
      validators: { filled: { preset: "./tool/filled.ts", columns: "boats.filled" } },
      gates: [{ id: "boats-name-required", corruptor: { use: "missing-value", field: "name" } }],
    });
    expect(written.leftOut).toEqual([
      { written: "cars.filled", reason: "no data file here has its columns" },
    ]);
  });

  const reading = (read) =>
    presetWith(`prepare() {}, claims: { extensions: [".x"], suspects: () => true, read: ${read} }`);

  it.each([
    [undefined, /--preset: there is no file/],
    [returning("{}"), /reads no claims/],
    [reading("() => null.a"), /own\.mjs could not read a\.x: Cannot read/],
    [reading("() => {}"), /must return a list/],
  ])("names the fault: %s", async (source, message) => {
    const files = { "a.x": "", ...(source && { "own.mjs": source }) };
    await expect(initWith(files, "own.mjs")).rejects.toThrow(message);
  });
});
