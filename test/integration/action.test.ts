import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { checksWhere, ordersProject } from "../support/orders.js";
import { folder, read, repository, write } from "../support/project.js";
import { actionlint } from "../support/tools.js";

const action = parse(read(repository, "action.yml"));

test("actionlint passes the workflows in docs/ci, and knows the action's inputs", () => {
  const names = ["nightly.yml", "pull-request.yml", "promote.yml"];
  const workflows = Object.fromEntries(
    names.map((name) => [`.github/workflows/${name}`, read(repository, "docs/ci", name)]),
  );
  const root = folder({
    ...workflows,
    ".git/HEAD": "",
    "node_modules/gatespike/action.yml": read(repository, "action.yml"),
  });
  const lint = () => spawnSync(actionlint, ["-no-color"], { cwd: root, encoding: "utf8" });
  expect(lint()).toMatchObject({ status: 0, stdout: "" });
  write(root, {
    ".github/workflows/promote.yml": read(repository, "docs/ci/promote.yml").replace(
      "max-age",
      "max-ago",
    ),
  });
  expect(lint().stdout).toContain('input "max-ago" is not defined');
});

/** The action's step, as a runner would start it. */
function step(root, given) {
  const inputs = Object.fromEntries(
    Object.entries(action.inputs).map(([name, input]) => [
      name,
      given[name] ?? input.default ?? "",
    ]),
  );
  const files = folder({ summary: "", output: "" });
  const env = {
    ...process.env,
    ...{
      GITHUB_ACTION_PATH: repository,
      GITHUB_STEP_SUMMARY: join(files, "summary"),
      GITHUB_OUTPUT: join(files, "output"),
    },
    ...{ RUNNER_TEMP: files, GATESPIKE_INPUTS: JSON.stringify(inputs) },
  };
  const { status, stderr } = spawnSync("bash", ["-ec", action.runs.steps[0].run], {
    cwd: root,
    env,
    encoding: "utf8",
  });
  expect([read(files, "output"), fs.readdirSync(files).length]).toEqual([
    `exit-code=${status}\n`,
    2,
  ]);
  return { status, stderr, summary: read(files, "summary") };
}

test("the action sweeps in shards, merges and signs with openssl's keys, and checks", () => {
  const root = ordersProject();
  const key = execFileSync("openssl", ["genpkey", "-algorithm", "ed25519"], { encoding: "utf8" });
  execFileSync("openssl", ["pkey", "-pubout", "-out", join(root, "key.pub")], { input: key });
  const seed = "$(touch owned) 'a b'";
  for (const k of [1, 2])
    expect(step(root, { shard: `${k}/2`, out: `shards/${k}`, seed })).toMatchObject({
      status: 0,
      summary: "",
    });
  const merged = step(root, { command: "merge", shards: "shards", "sign-key": key });
  expect([merged.status, merged.summary]).toEqual([0, read(root, "gatespike-out/report.md")]);
  expect(JSON.parse(read(root, "gatespike-out/report.json")).seed).toBe(seed);
  const check = { command: "check", "public-key": "key.pub", "max-age": "1h" };
  expect(step(root, check).status).toBe(0);
  write(root, { "checks.mjs": checksWhere("row < 3") });
  expect(step(root, check).status).toBe(4);
  expect(step(root, {})).toMatchObject({
    status: 1,
    summary: expect.stringContaining("the gate is blind here"),
  });
  expect(step(root, { "public-key": "key.pub" })).toMatchObject({
    status: 2,
    summary: "",
    stderr: expect.stringContaining("no meaning for run"),
  });
});
