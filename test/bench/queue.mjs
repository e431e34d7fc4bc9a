// What eight workers gain over one.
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

// Two sizes, since starting and ending cost a few seconds however many workers there are.
export async function queue() {
  const waiting = moduleDoing("await new Promise((resume) => setTimeout(resume, 100));");
  const redis = await startRedis(await freePort());
  const lines = [];
  try {
    for (const replays of [800, 1600]) {
      const root = everyRow(replays, { module: "./check.mjs" }, { "check.mjs": waiting });
      const eight = await withWorkers(8, root, redis.url);
      const one = await withWorkers(1, root, redis.url);
      const work = `${replays.toLocaleString("en")} replays that wait 100 ms: eight workers, against one`;
      lines.push(faster(work, eight, one, 6.5));
    }
    return lines;
  } finally {
    await redis.stop();
  }
}
