// What a run must never do to a Postgres source, and what it must leave behind on the scratch server.
import { readdirSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import pg from "pg";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Scratch } from "../../src/data/backends/postgres/scratch.js";
import { callCommandLine as gatespike } from "../support/command-line.js";
import { harbour, harbourConfig, harbourGates } from "../support/databases.mjs";
import { postgresProgram, startPostgres } from "../support/postgres.mjs";
import { folder, read, run as runWith, start } from "../support/project.js";
import { freePort } from "../support/redis.mjs";

const corpus = { postgres: { source: "$SOURCE_URL", scratch: "$SCRATCH_URL" } };
const boatGate = { ...harbourGates[0], densities: [0.25] };
const psql = `${postgresProgram("psql")} -XAtq -v ON_ERROR_STOP=1`;
const findNoBoat = `${psql} -c "SELECT json_build_object('code', 'NO_BOAT') FROM trips WHERE boat_id IS NULL"`;
const project = (validator, gates = [boatGate], settings = corpus) =>
  folder({ "gatespike.yaml": harbourConfig(settings, gates, validator) });

// In this process, which costs far less.
const run = (root, args, variables) => runWith(root, args, variables, gatespike);

let server;
let env;
let dump;
let databases;

beforeAll(async () => {
  server = await startPostgres();
  await server.create(
    "source",
    `${harbour}
     CREATE ROLE reader LOGIN PASSWORD 'read/s3cret'; CREATE ROLE stranger LOGIN PASSWORD 'none-s3cret';
     CREATE ROLE maker LOGIN CREATEDB PASSWORD 'make@s3cret';
     CREATE TABLE log (id serial, what text);
     CREATE TABLE stops (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, trip int REFERENCES trips ON DELETE CASCADE);
     INSERT INTO stops (trip) VALUES (1), (2);
     CREATE FUNCTION noted() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO log (what) VALUES (TG_OP); RETURN NULL; END';
     CREATE TRIGGER noted AFTER UPDATE OR DELETE ON trips FOR EACH ROW EXECUTE FUNCTION noted();
     GRANT SELECT ON ALL TABLES IN SCHEMA public TO reader`,
  );
  // Its name is of the kind that gatespike gives, but it has no mark.
  await server.sql("postgres", "CREATE DATABASE gatespike_0123456789abcdef_0 OWNER maker");
  env = {
    SOURCE_URL: server.url("source", "reader", "read/s3cret"),
    SCRATCH_URL: server.url("postgres", "maker", "make@s3cret"),
  };
  dump = server.dump("source");
  databases = await server.databases();
});
afterAll(() => server.stop());

async function expectNoTrace() {
  expect(server.dump("source")).toBe(dump);
  expect(await server.databases()).toEqual(databases);
}

test("a validator that drops tables gets a whole copy each time, while others write to the source", async () => {
  const other = new pg.Client(server.url("source"));
  await other.connect();
  await other.query("BEGIN; UPDATE boats SET name = 'Di' WHERE id = 1");
  const command = `${findNoBoat} {url} && ${psql} -c "DROP TABLE trips CASCADE"`;
  const { gate, stderr } = await run(
    project({ command, decision: "blockers" }),
    ["--jobs", "1"],
    env,
  );
  await other.end();
  expect(gate("boat"), stderr).toMatchObject({ status: "sensitive", hits: 2, replayed: 2 });
  await expectNoTrace();
});

test("only the defect's rows differ, and neither the source nor a password is given away", async () => {
  const changed = `SELECT json_build_object('code', 'CHANGED') WHERE EXISTS (SELECT FROM log)
      OR (SELECT count(*) FROM stops) <> 2 OR (SELECT count(*) FROM boats WHERE name = 'Ada') <> 1
    UNION ALL SELECT json_build_object('code', 'SHORT', 'message', '$(env | grep -e ^PG -e postgres: -e s3c | sort | xargs) {url}')
      WHERE (SELECT count(*) FROM trips) = 7`;
  const command = `${psql} -c "${changed}" -c "UPDATE boats SET name = 'Di' WHERE id = 1 AND (SELECT count(*) = 7 FROM trips WHERE id > 3 OR id < 9)"`;
  const gates = [
    { id: "short", corruptor: { use: "dropped-record", table: "trips", expect: "SHORT" } },
  ];
  const root = project({ command, decision: "blockers" }, gates);
  const inherited = { ...env, PGSERVICE: "", PGAPPNAME: "mine", DATABASE_URL: env.SOURCE_URL };
  const { gate, replays, out, stdout, stderr } = await run(root, ["--jobs", "1"], inherited);

  expect(gate("short"), stderr).toMatchObject({ hits: 6, replayed: 6 });
  expect(gate("short").offTarget).toEqual({});
  expect(gate("short").prevented).toEqual({ defects: 2, by: { stops_trip_fkey: 2 } });
  expect(replays.at(-1).blockers[0].message).toBe(
    `PGDATABASE={database} PGHOST=127.0.0.1 PGPASSWORD={password} PGPORT=${server.port} PGUSER=maker {url}`,
  );
  const written = readdirSync(out).map((name) => read(out, name));
  expect([stdout, stderr, ...written].join()).not.toContain("s3cret");
  await expectNoTrace();
});

test("after SIGKILL the source is as it was, and the next run clears the scratch server", async () => {
  const root = project({ command: findNoBoat, decision: "blockers" });
  for (const wanted of [1, 2, 3]) {
    const before = await server.databases();
    const { child, done } = start(root, ["run", "--jobs", "2"], env);
    const made = async () => (await server.databases()).filter((name) => !before.includes(name));
    while (child.exitCode === null && (await made()).length < wanted) await setTimeout(20);
    child.kill("SIGKILL");
    expect((await done).signal).toBe("SIGKILL");
    expect(server.dump("source")).toBe(dump);
  }
  expect((await server.databases()).length).toBeGreaterThan(databases.length);
  expect((await run(root, [], env)).code).toBe(0);
  await expectNoTrace();
});

test("a run leaves alone the databases of another that is alive", async () => {
  const first = await Scratch.open(server.url());
  const name = await first.create();
  await (await Scratch.open(server.url())).close();
  const meanwhile = await server.databases();
  await first.close();
  expect(meanwhile).toContain(name);
  expect(await server.databases()).not.toContain(name);
});

test("replay, check, shards and survey work on tables", async () => {
  const root = project({ command: findNoBoat, decision: "blockers", inputs: ["gatespike.yaml"] });
  const whole = await run(root, ["--jobs", "1"], env);
  expect((await gatespike(root, ["check"], env)).code).toBe(0);
  const kept = await gatespike(root, ["replay", whole.replays[0].defect, "--keep", "kept"], env);
  expect([kept.code, kept.stdout]).toEqual([0, expect.not.stringContaining("s3cret")]);
  const [name] = /gatespike_kept_\w+/.exec(kept.stdout);
  expect(await server.sql(name, "SELECT id FROM trips WHERE boat_id IS NULL")).toHaveLength(1);
  await server.sql("postgres", `DROP DATABASE ${name}`);

  for (const shard of ["1", "2"])
    await gatespike(root, ["run", "--shard", `${shard}/2`, "--out", shard, "--jobs", "1"], env);
  const merged = await gatespike(root, ["merge", "1", "2", "--out", "merged"]);
  expect(merged.code, merged.stderr).toBe(whole.code);
  expect(read(root, "merged/report.json")).toBe(read(whole.out, "report.json"));

  const surveyed = await gatespike(
    root,
    ["survey", "--out", "survey", "--jobs", "1", "--budget", "30"],
    env,
  );
  const { cells, skipped } = JSON.parse(read(root, "survey/survey.json"));
  const boat = cells.find(({ field, defect }) => field === "boat_id" && defect === "missing-value");
  expect(boat, surveyed.stdout).toMatchObject({ file: "trips", result: "caught" });
  expect(skipped.map(({ reason }) => reason)).toContain(
    "The database refuses this defect, by trips_pkey.",
  );
  await expectNoTrace();
});

test("a wrong address or a missing right is exit 2 with the remedy", async () => {
  const root = project({ command: findNoBoat });
  const nowhere = `postgres://reader:s3cret@127.0.0.1:${await freePort()}/source`;
  for (const [wrong, message] of [
    [{ SOURCE_URL: "" }, /postgres\.source: the variable SOURCE_URL is not set/],
    [{ SOURCE_URL: nowhere }, /postgres\.source: cannot connect .* Check the address/s],
    [{ SCRATCH_URL: server.url("postgres", "maker", "s3cret") }, /Check the user and the password/],
    [{ SOURCE_URL: server.url("source", "stranger", "none-s3cret") }, /GRANT SELECT ON "public"/],
    [{ SCRATCH_URL: env.SOURCE_URL }, /ALTER ROLE "reader" CREATEDB/],
  ]) {
    const { code, stderr } = await run(root, [], { ...env, ...wrong });
    expect([code, stderr.replace(/\s+/g, " ")]).toEqual([2, expect.stringMatching(message)]);
    expect(stderr).not.toContain("s3cret");
  }
  await expectNoTrace();
});
