import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { loadConfig } from "../config/load.js";
import { planRun } from "../plan/plan.js";
import { Project } from "../plan/project.js";
import { type Announcement, announcementSchema, decoded, keys, lifeMs } from "./protocol.js";
import { Server } from "./redis.js";
import { Shift, type WorkerTerms } from "./shift.js";

const pollMs = 100;

/** The runs that are announced now. What an ended or killed run left in Redis is removed. */
async function announced(server: Server, redis: Redis): Promise<Map<string, Announcement>> {
  const runs = new Map<string, Announcement>();
  for (const run of await redis.smembers(keys.runs)) {
    const text = await redis.get(keys.announcement(run));
    const announcement = decoded(announcementSchema, text);
    if (announcement) runs.set(run, announcement);
    else if (text === null && (await redis.srem(keys.runs, run)) > 0) {
      const queue = new server.bull.Queue(keys.queue(run), { connection: redis }).on("error", () => {});
      await queue.obliterate({ force: true }).finally(() => queue.close());
    }
  }
  return runs;
}

async function serve(server: Server, shifts: Map<string, Shift>, terms: WorkerTerms): Promise<never> {
  const [redis, patient] = [await server.connect(false), await server.connect(true)];
  const name = `${hostname()}-${process.pid}-${randomBytes(2).toString("hex")}`;
  terms.notify(`Worker ${name} is waiting for runs on ${server.name}.`);
  for (let beat = 0; ; beat++) {
    // While Redis is away nothing is known, so no shift ends.
    const runs = await announced(server, redis).catch(() => undefined);
    for (const [run, shift] of shifts) {
      if (!runs || runs.has(run)) continue;
      shifts.delete(run);
      await shift.leave();
    }
    for (const [run, announcement] of runs ?? []) {
      let shift = shifts.get(run);
      if (!shift) {
        shift = new Shift(run, terms);
        shifts.set(run, shift);
        await shift.join(announcement, server.bull, patient);
      }
      const presence = JSON.stringify({ beat, refusal: shift.refusal });
      const signs = redis.multi().hset(keys.workers(run), name, presence).pexpire(keys.workers(run), lifeMs);
      await signs.exec().catch(() => {});
    }
    await sleep(pollMs, undefined, { signal: terms.signal });
  }
}

/** Answers the runs on a Redis until it is interrupted. */
export async function work(address: string, terms: WorkerTerms): Promise<never> {
  const server = await Server.at(address);
  // A checkout that cannot be planned is an error now, not in the middle of the night.
  await planRun(new Project(await loadConfig(terms.config)), { signal: terms.signal });
  const shifts = new Map<string, Shift>();
  try {
    return await serve(server, shifts, terms);
  } finally {
    await Promise.all([...shifts.values()].map((shift) => shift.leave()));
    server.close();
  }
}
