import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Redis } from "ioredis";
import { afterEach, beforeAll, describe, expect, test } from "vitest";
import { checks, ordersProject, until } from "../support/orders.js";
import { folder, read, run, start, write } from "../support/project.js";
import { freePort, startRedis } from "../support/redis.mjs";

const slowAndLeaky = checks(`await new Promise((resume) => setTimeout(resume, Number(process.env.WAIT ?? 0)));
  if (process.env.CALLS) fs.appendFileSync(process.env.CALLS, empty.length + "\\n");
  return empty.filter(({ row }) => row % 5).map(({ row }) => ({ code: "EMPTY", row, message: "no status" }));`);
const project = (script = slowAndLeaky) => ordersProject({ densities: [0.25, 1] }, { "checks.mjs": script });
const outputs = ({ out }) => [read(out, "report.json"), read(out, "replays.jsonl")];
const journaled = (root) => {
  const path = join(root, "gatespike-out/journal.jsonl");
  return existsSync(path) ? read(path).split("\n").length - 2 : 0;
};

const running = [];
let plain;

async function redisOn(port, ...settings) {
  const redis = await startRedis(port, ...settings);
  running.push(redis.stop);
  return redis;
}

function worker(root, url, env = {}) {
  const started = start(root, ["worker", "--queue", url, "--jobs", "1"], { TMPDIR: folder(), ...env });
  running.push(() => started.child.kill("SIGTERM") && started.done);
  return started;
}

beforeAll(async () => {
  plain = outputs(await run(project()));
});

afterEach(async () => {
  for (const stop of running.splice(0).reverse()) await stop();
});

describe("a queued run gives the bytes of a plain one", () => {
  test("with two workers, one of them killed midway", async () => {
    const { url } = await redisOn(await freePort());
    const [root, logs] = [project(), folder()];
    const [lost] = ["lost", "kept"].map((name) => worker(project(), url, { WAIT: "100", CALLS: join(logs, name) }));
    const queued = run(root, ["--queue", url]);
    await until(() => existsSync(join(logs, "lost")) && read(logs, "lost").length > 12);
    lost.child.kill("SIGKILL");
    expect(outputs(await queued)).toEqual(plain);
    const calls = read(logs, "kept").trim().split("\n");
    expect([calls[0], calls.at(-1)], "both controls").toEqual(["0", "0"]);
  });

  test("with Redis restarted empty midway", async () => {
    const port = await freePort();
    const redis = await redisOn(port);
    const root = project();
    for (const _ of [1, 2]) worker(project(), redis.url, { WAIT: "100" });
    const queued = run(root, ["--queue", redis.url]);
    await until(() => journaled(root) > 5);
    await redis.stop();
    await new Promise((resume) => setTimeout(resume, 1000));
    await redisOn(port);
    const result = await queued;
    expect(outputs(result)).toEqual(plain);
    expect(result.stderr).toContain("does not answer");
  });

  test("beside a worker whose script differs, which refuses", async () => {
    const { url } = await redisOn(await freePort());
    const stale = worker(project(checks()), url);
    const queued = start(project(), ["run", "--queue", url, "--json"]);
    await until(() => queued.output.stderr.includes("refuses this run"));
    worker(project(), url);
    expect((await queued.done).stdout).toBe(plain[0]);
    expect(stale.output.stderr).toContain('differs from the run\'s in validator "checks"');
  });
});

test("with no worker the run says so, and Redis holds ids alone", async () => {
  const { url } = await redisOn(await freePort());
  const root = project();
  const queued = start(root, ["run", "--queue", url, "--queue-wait", "6"]);
  await until(() => queued.output.stderr.includes("No worker"));
  const redis = new Redis(url);
  const jobs = await Promise.all((await redis.keys("bull:*:batch-*")).map((key) => redis.hget(key, "data")));
  expect(jobs.length).toBeGreaterThan(3);
  expect(jobs.join()).not.toMatch(/paid|checks\.mjs|orders\.csv/);
  const { code, stderr } = await queued.done;
  expect([code, existsSync(join(root, "gatespike-out/report.json"))]).toEqual([2, false]);
  expect(stderr).toContain("no worker came");
  expect(await redis.keys("bull:*")).toEqual([]);
  redis.disconnect();
});

test("a run that every worker refuses fails, and a control that fails on a worker withholds", async () => {
  const { url } = await redisOn(await freePort());
  const theirs = project(checks('return [{ code: "ALWAYS" }];'));
  worker(theirs, url);
  const withheld = await run(theirs, ["--queue", url]);
  expect([withheld.code, withheld.gate("status").refusal.blockers]).toEqual([3, [{ code: "ALWAYS" }]]);
  const ours = project(read(theirs, "checks.mjs"));
  write(ours, { "data/more.txt": "" });
  const refused = await run(ours, ["--queue", url, "--queue-wait", "4"]);
  expect([refused.code, refused.report]).toEqual([2, undefined]);
  expect(refused.stderr).toContain("every worker refuses this run: its checkout differs from the run's in corpus");
});

test("a password reaches no log and no file", async () => {
  const port = await freePort();
  await redisOn(port, "--requirepass", "s3cret/word");
  const root = project();
  const helper = worker(project(), `redis://127.0.0.1:${port}`, { GATESPIKE_QUEUE_PASSWORD: "s3cret/word" });
  const good = await run(root, ["--queue", `redis://:s3cret%2Fword@127.0.0.1:${port}`]);
  expect(outputs(good)).toEqual(plain);
  const files = readdirSync(good.out).map((name) => read(good.out, name));
  const wrong = await run(root, ["--queue", `redis://:s3cret@127.0.0.1:${port}`]);
  const unencoded = await run(root, ["--queue", `redis://:s3cret/word@127.0.0.1:${port}`]);
  expect([wrong.code, unencoded.code]).toEqual([2, 2]);
  const logs = [good, wrong, unencoded, helper.output].flatMap(({ stdout, stderr }) => [stdout, stderr]);
  expect([...logs, ...files].join()).not.toContain("s3cret");
});
