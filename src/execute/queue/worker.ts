// The worker's side of the queue: it watches for runs.
import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Assignment, type WorkerOptions } from "./assignment.js";
import { type Announcement, announcementSchema, decoded, keys, lifeMs } from "./protocol.js";
import type { Connection, Server } from "./redis.js";

const pollMs = 100;

/** The runs that are announced now. What an ended or killed run left in Redis is removed. */
async function announced(server: Server, redis: Connection): Promise<Map<string, Announcement>> {
  const runs = new Map<string, Announcement>();
  for (const run of await redis.smembers(keys.runs)) {
    const text = await redis.get(keys.announcement(run));
    const announcement = decoded(announcementSchema, text);
    if (announcement) runs.set(run, announcement);
    else if (text === null && (await redis.srem(keys.runs, run)) > 0) {
      const queue = new server.bull.Queue(keys.queue(run), { connection: redis }).on(
        "error",
        () => {},
      );
      await queue.obliterate({ force: true }).finally(() => queue.close());
    }
  }
  return runs;
}

async function serve(
  server: Server,
  assignments: Map<string, Assignment>,
  options: WorkerOptions,
): Promise<never> {
  const redis = await server.connect(false);
  const patient = await server.connect(true);
  const name = `${hostname()}-${process.pid}-${randomBytes(2).toString("hex")}`;
  options.notify(`Worker ${name} is waiting for runs on ${server.name}.`);
  const unlessLasting = (error: unknown): undefined => {
    const fault = server.lastingFault(error);
    if (fault) throw fault;
  };
  for (let beat = 0; ; beat++) {
    // While Redis is away nothing is known, so no assignment ends.
    const runs = await announced(server, redis).catch(unlessLasting);
    for (const [run, assignment] of assignments) {
      if (!runs || runs.has(run)) continue;
      assignments.delete(run);
      await assignment.leave();
    }
    for (const [run, announcement] of runs ?? []) {
      let assignment = assignments.get(run);
      if (!assignment) {
        assignment = new Assignment(run, options);
        assignments.set(run, assignment);
        await assignment.join(announcement, server, patient);
      }
      const presence = JSON.stringify({ beat, refusal: assignment.refusal });
      await redis.hset(keys.workers(run), name, presence).catch(unlessLasting);
      await redis.pexpire(keys.workers(run), lifeMs).catch(unlessLasting);
    }
    await sleep(pollMs, undefined, { signal: options.signal });
  }
}

/** Answers the runs on a Redis until it is interrupted. */
export async function serveRuns(server: Server, options: WorkerOptions): Promise<never> {
  const assignments = new Map<string, Assignment>();
  try {
    return await serve(server, assignments, options);
  } finally {
    await Promise.all([...assignments.values()].map((assignment) => assignment.leave()));
    server.close();
  }
}
