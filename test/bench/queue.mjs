import { spawn } from "node:child_process";
import { once } from "node:events";
import { freePort, startRedis } from "../support/redis.mjs";
import { everyRow, faster, gatespike, moduleDoing, program } from "./harness.mjs";

async function withWorkers(count, root, url) {
  const args = [program, "worker", "--queue", url, "--jobs", "1"];
  const workers = Array.from({ length: count }, () =>
    spawn(process.execPath, args, { cwd: root, stdio: ["ignore", "ignore", "pipe"] }),
  );
  try {
    // A worker's first line says that it is waiting.
    await Promise.all(workers.map(({ stderr }) => once(stderr, "data")));
    return (await gatespike(root, ["run", "--queue", url])).seconds;
  } finally {
    await Promise.all(workers.map((worker) => worker.kill() && once(worker, "exit")));
  }
}

export async function queue() {
  const waiting = moduleDoing("await new Promise((resume) => setTimeout(resume, 100));");
  const root = everyRow(800, { module: "./check.mjs" }, { "check.mjs": waiting });
  const redis = await startRedis(await freePort());
  try {
    const [eight, one] = [await withWorkers(8, root, redis.url), await withWorkers(1, root, redis.url)];
    return [faster("800 replays that wait 100 ms: eight workers, against one", eight, one, 6.5)];
  } finally {
    await redis.stop();
  }
}
