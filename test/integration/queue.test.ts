import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Redis } from "ioredis";
import { afterEach, beforeAll, describe, expect, test } from "vitest";
import { checks, ordersProject, stagedProject, until } from "../support/orders.js";
import { folder, read, run, start, write } from "../support/project.js";
import { freePort, startRedis } from "../support/redis.mjs";

const slowAndLeaky =
  checks(`await new Promise((resume) => setTimeout(resume, Number(process.env.WAIT ?? 0)));
  if (process.env.CALLS) fs.appendFileSync(process.env.CALLS, empty.length + "\\n");
  return empty.filter(({ row }) => row % 5).map(({ row }) => ({ code: "EMPTY", row, message: "no status" }));`);
const project = (script = slowAndLeaky) =>
  ordersProject({ densities: [0.25, 1] }, { "checks.mjs": script });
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
  const started = start(root, ["worker", "--queue", url, "--jobs", "1"], {
    TMPDIR: folder(),
    ...env,
  });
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
    const root = project();
    const logs = folder();
    const [lost] = ["lost", "kept"].map((name) =>
      worker(project(), url, { WAIT: "100", CALLS: join(logs, name) }),
    );
    const queued = run(root, ["--queue", url]);
    await until(() => existsSync(join(logs, "lost")) && read(logs, "lost").length > 12);
    lost.child.kill("SIGKILL");
    expect(outputs(await queued)).toEqual(plain);
    const calls = read(logs, "kept").trim().split("\n");
    expect([calls[0], calls.at(-1)], "both controls").toEqual(["0", "0"]);
  });

  test("under staged sampling, with suspects and a later stage", async () => {
    const { url } = await redisOn(await freePort());
    for (const _ of [1, 2]) worker(stagedProject(), url);
    const queued = await run(stagedProject(), ["--queue", url]);
    expect(queued.gate("status").leaks).toMatchObject([{ row: 77 }]);
    expect(outputs(queued)).toEqual(outputs(await run(stagedProject())));
  });

  test("with a real command that the workers run", async () => {
    const { url } = await redisOn(await freePort());
    const checks = { module: "./checks.mjs", confirmWith: "! grep -q ,, data/orders.csv" };
    const confirmed = () =>
      ordersProject(
        { densities: [0.25], instances: 1, validators: { checks } },
        { "checks.mjs": slowAndLeaky },
      );
    worker(confirmed(), url);
    const queued = await run(confirmed(), ["--queue", url]);
    expect(queued.gate("status").findings[0].code).toBe("stand-in-differs");
    expect(outputs(queued)).toEqual(outputs(await run(confirmed())));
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
  const jobs = await Promise.all(
    (await redis.keys("bull:*:batch-*")).map((key) => redis.hget(key, "data")),
  );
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
  expect([withheld.code, withheld.gate("status").refusal.blockers]).toEqual([
    3,
    [{ code: "ALWAYS" }],
  ]);
  const ours = project(read(theirs, "checks.mjs"));
  write(ours, { "data/more.txt": "" });
  const refused = await run(ours, ["--queue", url, "--queue-wait", "4"]);
  expect([refused.code, refused.report]).toEqual([2, undefined]);
  expect(refused.stderr).toContain(
    "every worker refuses this run: its checkout differs from the run's in corpus",
  );
});

test("a password reaches no log and no file", async () => {
  const port = await freePort();
  await redisOn(port, "--requirepass", "s3cret/word");
  const root = project();
  const helper = worker(project(), `redis://127.0.0.1:${port}`, {
    GATESPIKE_QUEUE_PASSWORD: "s3cret/word",
  });
  const good = await run(root, ["--queue", `redis://:s3cret%2Fword@127.0.0.1:${port}`]);
  expect(outputs(good)).toEqual(plain);
  const files = readdirSync(good.out).map((name) => read(good.out, name));
  const wrong = await run(root, ["--queue", `redis://:s3cret@127.0.0.1:${port}`]);
  const unencoded = await run(root, ["--queue", `redis://:s3cret/word@127.0.0.1:${port}`]);
  expect([wrong.code, unencoded.code]).toEqual([2, 2]);
  const logs = [good, wrong, unencoded, helper.output].flatMap(({ stdout, stderr }) => [
    stdout,
    stderr,
  ]);
  expect([...logs, ...files].join()).not.toContain("s3cret");
});

test("a worker whose validator imports other code gives the run no answer", async () => {
  const { url } = await redisOn(await freePort());
  const withRule = (rule) =>
    ordersProject({}, { "checks.mjs": `import "./rule.mjs";${checks()}`, "rule.mjs": rule });
  const other = worker(withRule("// lax"), url);
  const root = withRule("// strict");
  const refused = await run(root, ["--queue", url]);
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining("rule.mjs")]);
  other.child.kill("SIGTERM");
  await other.done;
  worker(withRule("// strict"), url);
  const { code, out } = await run(root, ["--queue", url]);
  expect([code, read(out, "manifest.json")]).toEqual([0, expect.stringContaining("rule.mjs")]);
});

test("a queued run on a cluster of three nodes gives the bytes of a plain one", async () => {
  const nodes = [];
  for (const slots of [
    [0, 5000],
    [5001, 10_000],
    [10_001, 16_383],
  ]) {
    const port = await freePort();
    const bus = await freePort();
    const state = join(folder(), "nodes.conf");
    const settings = ["--cluster-port", String(bus), "--cluster-config-file", state];
    const { url } = await redisOn(port, "--cluster-enabled", "yes", ...settings);
    const client = new Redis(url);
    running.push(() => client.disconnect());
    await client.call("cluster", "addslotsrange", ...slots);
    await nodes[0]?.client.call("cluster", "meet", "127.0.0.1", port, bus);
    nodes.push({ url, client });
  }
  for (const { client } of nodes) {
    await expect.poll(() => client.cluster("INFO"), { timeout: 30_000 }).toContain("state:ok");
  }
  worker(project(), nodes[1].url);
  expect(outputs(await run(project(), ["--queue", nodes[2].url]))).toEqual(plain);
});

test("a run stops on an error that will not heal, and on one that does not in time", async () => {
  const noScripts = ["--user", "default", "on", "nopass", "~*", "&*", "+@all", "-@scripting"];
  const forbidding = await redisOn(await freePort(), ...noScripts);
  const refused = await run(project(), ["--queue", forbidding.url]);
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining("NOPERM")]);

  const full = await redisOn(await freePort(), "--maxmemory", "1");
  const waited = await run(project(), ["--queue", full.url, "--queue-wait", "1"]);
  expect([waited.code, waited.stderr]).toEqual([2, expect.stringContaining("OOM")]);
});
