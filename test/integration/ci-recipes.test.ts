// The shell steps of docs/ci, run against a stand-in for `gh` that answers through the real jq.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { checks, ordersProject } from "../support/orders.js";
import { folder, gatespike, read, repository } from "../support/project.js";

const recipe = (name) => parse(read(repository, "docs/ci", name));

const gh = `#!/bin/bash
echo "$*" >> calls
case "$*" in
  "run list"*) jq -r "\${@: -1}" runs.json ;;
  "run download"*) jq -e '.artifacts[0].expired | not' api.json > /dev/null && mkdir baseline ;;
  *--jq*) jq -r "\${@: -1}" api.json ;;
esac`;

function runStep(script, files, env = {}) {
  const root = folder({ "bin/gh": gh, calls: "", ...files });
  chmodSync(join(root, "bin/gh"), 0o755);
  const PATH = `${root}/bin:${process.env.PATH}`;
  const { status, stdout } = spawnSync("bash", ["-ec", script], {
    cwd: root,
    env: { PATH, RUNNER_TEMP: root, GITHUB_REPOSITORY: "o/r", ...env },
    encoding: "utf8",
  });
  return { root, status, stdout, lastCall: read(root, "calls").trim().split("\n").at(-1) };
}

describe("the nightly job's baseline", () => {
  const { run } = recipe("nightly.yml").jobs.sweep.steps.find((step) => step.env?.GH_TOKEN);
  const fetch = (runs, api) =>
    runStep(run, { "runs.json": JSON.stringify(runs), "api.json": JSON.stringify(api) ?? "{" });
  const pass = [{ databaseId: 7 }];

  test("is the last pass", () => {
    const { status, root } = fetch(pass, { artifacts: [{ id: 1, expired: false }] });
    expect([status, existsSync(join(root, "baseline"))]).toEqual([0, true]);
  });

  test("is done without, with a warning, once that has expired", () => {
    const expired = fetch(pass, { artifacts: [{ id: 1, expired: true }] });
    expect(expired).toMatchObject({ status: 0, stdout: expect.stringContaining("::warning::") });
    expect(fetch([], {})).toMatchObject({ status: 0, stdout: "" });
  });

  test("is not done without when GitHub cannot be asked", () => {
    expect(fetch(pass, undefined).status).not.toBe(0);
  });
});

test("a pull request's comment replaces only the one that this workflow made", () => {
  const { run } = recipe("pull-request.yml").jobs.measure.steps.at(-1);
  const MARK = "<!-- gatespike gates -->";
  const comment = (id, login, body) => ({ id, user: { login }, body });
  const others = [comment(2, "someone", MARK), comment(3, "github-actions[bot]", "Coverage: 80%")];
  const post = (comments) =>
    runStep(
      run,
      { "api.json": JSON.stringify(comments), "gatespike-out/report.md": "## report" },
      { MARK, NUMBER: "5" },
    );
  expect(post(others).lastCall).toContain("POST repos/o/r/issues/5/comments ");
  const again = post([comment(11, "github-actions[bot]", `${MARK}\nold`), ...others]);
  expect(again.lastCall).toContain("PATCH repos/o/r/issues/comments/11 ");
  expect(read(again.root, "comment.md")).toBe(`${MARK}\n## report`);
});

test("on GitLab, every job but the one that signs stops when it can see the key", () => {
  const pipeline = recipe("gitlab-ci.yml");
  const [guard] = pipeline.default.before_script;
  expect(runStep(guard, {}).status).toBe(0);
  expect(runStep(guard, {}, { GATESPIKE_SIGN_KEY: "key.pem" }).status).toBe(1);
  const exempt = Object.keys(pipeline).filter(
    (name) => name !== "default" && (pipeline[name].before_script || pipeline[name].environment),
  );
  expect(exempt).toEqual(["merge"]);
});

test("a blocker is no command to the runner, and JSON keeps its text", async () => {
  const said = { code: "::error::a", message: `${"x ".repeat(30)}::add-mask::b ##[group]c` };
  const root = ordersProject({}, { "checks.mjs": checks(`return [${JSON.stringify(said)}];`) });
  const env = { GITHUB_ACTIONS: "true" };
  const { stdout, stderr } = await gatespike(root, ["run"], env);
  expect(stdout).toContain("group]c");
  expect(stdout + stderr).not.toMatch(/^\s*::|##\[/m);
  const json = (await gatespike(root, ["run", "--json"], env)).stdout;
  expect(json).not.toContain("##[");
  expect(JSON.parse(json).gates[0].refusal.blockers).toMatchObject([said]);
});
