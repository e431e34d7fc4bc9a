import { execFile } from "node:child_process";
import { appendFileSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { jaffleProject } from "../support/examples.js";
import { ownPreset } from "../support/own-preset.js";
import { filesOf, noSharedData, read, repository, write } from "../support/project.js";

// `npm run` tells its children where the checkout is, and they must not know.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package_|lifecycle_|config_local_prefix)/i.test(name),
  ),
);
const exec = async (cwd, program, ...args) =>
  (await promisify(execFile)(program, args, { cwd, env })).stdout;

function mendedShop() {
  const files = filesOf(join(repository, "corpora/shop"));
  return { ...files, "checks.mjs": String(files["checks.mjs"]).replace('=== "web"', '!== "till"') };
}

const library = `
import { loadConfig, measure } from "gatespike";
const config = await loadConfig("sound/gatespike.yaml");
const measurement = await measure(config, { jobs: 2 });
const recalls = Object.fromEntries(config.gates.map(({ id }) => [id, measurement.gate(id).recall]));
console.log(JSON.stringify({ verdict: measurement.verdict, recalls }));
`;

const typed = {
  "typed/codes.csv": "code\nab\ncd\nef\ngh\n",
  "typed/gatespike.ts": `
import { defineConfig } from "gatespike";
export default defineConfig({
  version: 1,
  densities: [1],
  corpora: { codes: { path: "codes.csv" } },
  validators: { checks: { module: "./checks.ts" } },
  gates: [{ id: "lower-case", corruptor: { use: "./shout.ts" } }],
});`,
  "typed/shout.ts": `
import { defineCorruptor } from "gatespike";
export default defineCorruptor({
  name: "shout",
  summary: "Writes a code in capitals.",
  expect: "SHOUTED",
  prepare: ({ table }) => ({
    isSite: () => true,
    inject: (row: number) => ({
      changes: [{ kind: "set", row, field: "code", value: { text: table.column("code").text(row).toUpperCase() } }],
    }),
  }),
});`,
  // It knows only half of the alphabet, so the figure is neither 0 nor 1.
  "typed/checks.ts": `
import { readFileSync } from "node:fs";
import type { Blocker } from "gatespike";
export default (path: string): Blocker[] => (/[A-F]/.test(readFileSync(path, "utf8")) ? [{ code: "SHOUTED" }] : []);`,
};

// An error of another copy's class would be reported as a corruptor that threw.
const refusing = {
  "refusing/codes.csv": "code\nab\n",
  "refusing/gatespike.yaml": {
    version: 1,
    corpora: { codes: { path: "codes.csv" } },
    validators: { checks: { module: "../typed/checks.ts" } },
    gates: [{ id: "any", corruptor: { use: "./refuse.js" } }],
  },
  "refusing/refuse.js": `
import { defineCorruptor, SettingError } from "gatespike";
export default defineCorruptor({
  name: "refuse",
  summary: "Refuses.",
  prepare() { throw new SettingError(["field"], "name a field."); },
});`,
};

let scratch: string;
let clone: string;

// Both routes start from a clone, so they test what is committed and leave the checkout's node_modules alone.
beforeAll(async () => {
  scratch = mkdtempSync(join(tmpdir(), "spike-package-"));
  clone = join(scratch, "clone");
  await exec(scratch, "git", "clone", "--quiet", repository, clone);
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

const sources = {
  tarball: async () =>
    join(clone, JSON.parse(await exec(clone, "npm", "pack", "--json"))[0].filename),
  git: async () => `git+${pathToFileURL(clone)}`,
};

describe.each(Object.keys(sources))("installed from %s", (source) => {
  let project: string;
  const run = async (config, ...more) =>
    JSON.parse(
      await exec(
        project,
        join(project, "node_modules/.bin/gatespike"),
        "run",
        "-c",
        config,
        "--json",
        ...more,
      ),
    );
  const recalls = (report) =>
    Object.fromEntries(report.gates.map(({ id, recall }) => [id, recall]));

  beforeAll(async () => {
    project = join(scratch, source);
    write(project, {
      "package.json": '{ "private": true, "type": "module" }',
      "measure.js": library,
      ...typed,
    });
    write(join(project, "own"), ownPreset);
    write(join(project, "sound"), noSharedData ? mendedShop() : jaffleProject());
    // What is tested here is the install, and each replay costs a process.
    appendFileSync(join(project, "sound/gatespike.yaml"), "replayLimit: 2\n");
    await exec(
      project,
      "npm",
      "install",
      "--no-audit",
      "--no-fund",
      "--prefer-offline",
      await sources[source](),
    );
  });

  it("measures sound checks at 1, by the command and by the library", async () => {
    const report = await run("sound/gatespike.yaml");
    expect(Object.values(recalls(report))).toEqual(Array(noSharedData ? 4 : 5).fill(1));
    expect(JSON.parse(await exec(project, "node", "measure.js"))).toEqual({
      verdict: "pass",
      recalls: recalls(report),
    });
  });

  it("loads a configuration, a corruptor and a validator in TypeScript", async () => {
    expect(recalls(await run("typed/gatespike.ts"))).toEqual({ "lower-case": 0.75 });
  });

  it("writes and measures the gates of a preset that was written outside it", async () => {
    const program = join(project, "node_modules/.bin/gatespike");
    await exec(project, program, "init", "own", "--preset", "own/tool/filled.ts");
    const config = read(project, "own/gatespike.yaml").replace(/densities: .*/g, "densities: [1]");
    write(project, { "own/gatespike.yaml": config });
    expect(recalls(await run("own/gatespike.yaml"))).toEqual({ "boats-name-required": 0.5 });
  });

  it("gives a JavaScript corruptor the very classes that the command has", async () => {
    write(project, refusing);
    await expect(run("refusing/gatespike.yaml")).rejects.toMatchObject({
      code: 2,
      stderr: expect.stringContaining("gates[0].corruptor.field: name a field."),
    });
  });

  it("has types that those files compile against", async () => {
    const compiler = join(repository, "node_modules/.bin/tsc");
    const flags = ["--noEmit", "--strict", "--module", "nodenext", "--types", "node"];
    const types = ["--typeRoots", join(repository, "node_modules/@types")];
    const files = Object.keys(typed).filter((file) => file.endsWith(".ts"));
    expect(await exec(project, compiler, ...flags, ...types, ...files, "own/tool/filled.ts")).toBe(
      "",
    );
  });

  it("measures the rule corpus that it ships", async () => {
    const report = await run(
      "node_modules/gatespike/corpora/rules/gatespike.yaml",
      "--gate",
      "within-horizon",
    );
    expect(recalls(report)).toEqual({ "within-horizon": 1 });
  });

  it("surveys a check, and gives the line that installs a missing driver", async () => {
    const program = join(project, "node_modules/.bin/gatespike");
    write(join(project, "tutorial"), filesOf(join(repository, "corpora/tutorial")));
    const survey = ["survey", "--budget", "30", "--", "node", "check.mjs"];
    expect(await exec(join(project, "tutorial"), program, ...survey)).toContain("nothing guards");
    write(join(project, "ferry"), {
      "dbt_project.yml": { name: "ferry", profile: "ferry" },
      "seeds/raw.csv": "id\n1\n2\n",
      "seeds/schema.yml": {
        seeds: [{ name: "raw", columns: [{ name: "id", tests: ["unique"] }] }],
      },
    });
    expect(await exec(project, program, "init", "ferry")).toContain("npm install @duckdb/node-api");
  });

  it("brings neither the queue's packages nor the tools that build it", () => {
    const installed = readdirSync(join(project, "node_modules"));
    expect(installed).toContain("zod");
    expect(
      installed.filter((name) =>
        ["bullmq", "ioredis", "rolldown", "typescript", "vitest"].includes(name),
      ),
    ).toEqual([]);
    expect(existsSync(join(project, "node_modules/gatespike/node_modules/bullmq"))).toBe(false);
    expect(read(project, "package-lock.json")).not.toContain("node_modules/bullmq");
  });
});
