// `gatespike worker`: answers the runs on a Redis until it is interrupted.
import type { WorkerOptions } from "../execute/queue/assignment.js";
import { Server } from "../execute/queue/redis.js";
import { serveRuns } from "../execute/queue/worker.js";
import { planRun } from "../plan/plan.js";
import { openProject } from "./steps/inputs.js";

type WorkerRequest = Omit<WorkerOptions, "openProject"> & { config?: string };

export async function worker(address: string, request: WorkerRequest): Promise<never> {
  const server = await Server.at(address);
  const options = { ...request, openProject: () => openProject(request.config, request.signal) };
  // A checkout that cannot be planned is an error now, not in the middle of the night.
  const project = await options.openProject();
  await planRun(project, { signal: request.signal }).finally(() => project.close());
  return serveRuns(server, options);
}
