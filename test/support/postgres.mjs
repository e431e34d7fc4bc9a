import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { freePort } from "./redis.mjs";

// Debian keeps the server's programs off PATH.
const debian = "/usr/lib/postgresql";

export function postgresProgram(name) {
  const [newest] = existsSync(debian) ? readdirSync(debian).sort((a, b) => b - a) : [];
  return newest ? join(debian, newest, "bin", name) : name;
}

/** Postgres will not run as root. */
function serverUser() {
  if (process.getuid() !== 0) return {};
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

/**
 * A real Postgres on the loopback address, which asks for passwords and keeps nothing when it stops.
 * `url(database, user, password)` is an address on it; the default user is its superuser.
 */
export async function startPostgres(...settings) {
  const password = "admin-s3cret";
  const home = mkdtempSync(join(tmpdir(), "spike-postgres-"));
  const options = { ...serverUser(), cwd: home };
  writeFileSync(join(home, "password"), password);
  if (options.uid) chownSync(home, options.uid, options.gid);
  const data = join(home, "data");
  const init = ["-D", data, "-U", "admin", "--pwfile=password", "--auth=password", "--no-sync"];
  execFileSync(postgresProgram("initdb"), [...init, "--locale=C", "--encoding=UTF8"], options);

  const port = await freePort();
  const all = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off", ...settings];
  const args = ["-D", data, "-p", String(port), ...all.flatMap((one) => ["-c", one])];
  const child = spawn(postgresProgram("postgres"), args, {
    ...options,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const ended = once(child, "exit");
  await new Promise((ready, fail) => {
    child.stderr.on("data", (text) => String(text).includes("ready to accept") && ready());
    ended.then(() => fail(new Error("postgres ended")), fail);
  });

  const url = (database = "postgres", user = "admin", secret = password) =>
    `postgres://${user}:${encodeURIComponent(secret)}@127.0.0.1:${port}/${database}`;
  /** The rows of the last statement. */
  async function sql(database, text) {
    const client = new pg.Client(url(database));
    await client.connect();
    const result = await client.query(text).finally(() => client.end());
    return [result].flat().at(-1).rows;
  }
  return {
    port,
    url,
    sql,
    /** Makes a database with these statements, and gives its address. */
    async create(database, text) {
      await sql("postgres", `CREATE DATABASE ${database}`);
      await sql(database, text);
      return url(database);
    },
    async databases() {
      const rows = await sql("postgres", "SELECT datname FROM pg_database ORDER BY 1");
      return rows.map(({ datname }) => datname);
    },
    dump(database) {
      const env = { ...process.env, PGPASSWORD: password };
      const where = ["-h", "127.0.0.1", "-p", String(port), "-U", "admin", database];
      const text = execFileSync(postgresProgram("pg_dump"), where, { env, encoding: "utf8" });
      // Each dump has a random key of its own on these lines.
      return text.replace(/^\\(un)?restrict .*$/gm, "");
    },
    async stop() {
      child.kill("SIGQUIT");
      await ended;
      rmSync(home, { recursive: true, force: true });
    },
  };
}
