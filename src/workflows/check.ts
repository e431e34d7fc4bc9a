// `gatespike check`: the promotion step. Is this stored run a pass for today's files?
import { resultsAt } from "../results/run-record.js";
import type { Results } from "../results/schema.js";
import { openProject } from "./steps/inputs.js";
import { coveredFiles, parseAge, requireCurrent, requireRecent } from "./steps/still-current.js";
import { verify } from "./verify.js";

export interface CheckRequest {
  path: string;
  config?: string;
  key?: string;
  maxAge?: string;
  signal: AbortSignal;
}

/** `notes` say what was compared. */
export async function check(request: CheckRequest): Promise<{ results: Results; notes: string[] }> {
  const maxAgeMs = request.maxAge === undefined ? undefined : parseAge(request.maxAge);
  const { stored, record } = verify(request.path, request.key);
  const project = await openProject(request.config, request.signal);
  await requireCurrent(record, project);
  const now = new Date();
  if (maxAgeMs !== undefined) requireRecent(stored.manifest, maxAgeMs, now);
  const verified = `The run of ${stored.manifest.finished} verifies, and measured today's configuration and corpora.`;
  const notes = [verified, ...(await coveredFiles(record, project))];
  return { results: resultsAt(record, now), notes };
}
