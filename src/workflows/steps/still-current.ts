// Whether a stored run still speaks for today's files.
import { relative } from "node:path";
import { CustodyError, GatespikeError } from "../../base/errors.js";
import { differences, inputsOf, requirePinned } from "../../plan/fingerprint.js";
import type { Project } from "../../plan/project.js";
import { firstOf } from "../../report/words/figures.js";
import { skippingFlag } from "../../results/checks.js";
import type { RunRecord } from "../../results/run-record.js";
import type { Manifest } from "../../store/manifest.js";
import { changedAmong } from "../../validators/loaded.js";

const unitsMs = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

export function parseAge(text: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)([smhd])$/.exec(text) ?? [];
  if (amount && unit) return Number(amount) * unitsMs[unit as keyof typeof unitsMs];
  throw new GatespikeError(
    "invalid-argument",
    `--max-age ${text} is no age. Give one such as 90m, 24h or 7d.`,
  );
}

export function requireRecent(
  { finished, oldestShard = finished }: Manifest,
  maxAgeMs: number,
  now: Date,
): void {
  const age = now.getTime() - Date.parse(oldestShard);
  // Some leeway, since the run and the check may be on machines with different clocks.
  if (age < -300_000)
    throw new CustodyError(`the run is dated ${oldestShard}, in the future. Check the clocks.`);
  if (age > maxAgeMs)
    throw new CustodyError(
      `the run is from ${oldestShard}, older than --max-age allows. Run again.`,
    );
}

/** A run speaks for today's files only if it measured all the gates of those very files. */
export async function requireCurrent(
  { fingerprint, plan }: RunRecord,
  project: Project,
): Promise<void> {
  if (plan.skippedGates.length > 0) {
    throw new CustodyError(
      `the run left out ${plan.skippedGates.join(", ")}. Run again without ${skippingFlag(plan)}.`,
    );
  }
  const today = await inputsOf(project, project.gates()).catch((error: unknown) => {
    if (!(error instanceof GatespikeError)) throw error;
    throw new CustodyError(`what the run measured is no longer all there: ${error.message}`, {
      cause: error,
    });
  });
  requirePinned(today, "`check`");
  const changed = differences(fingerprint, today);
  for (const [id, { loaded = {} }] of Object.entries(fingerprint.validators)) {
    const files = changedAmong(loaded, project.directory);
    if (files.length > 0) changed.push(`what validator "${id}" imports (${files.join(", ")})`);
  }
  if (changed.length > 0)
    throw new CustodyError(`${changed.join(", ")} changed since the run. Run again.`);
}

/** For each validator, the files that were compared. What a command imports is among them only if `inputs` lists it. */
export async function coveredFiles(
  { fingerprint }: RunRecord,
  project: Project,
): Promise<string[]> {
  const describe = async (id: string): Promise<string> => {
    const { files } = await (await project.validator(id)).identity();
    const named = files.map((file) => relative(project.directory, file));
    const loaded = Object.keys(fingerprint.validators[id]?.loaded ?? {});
    const names = firstOf([...named, ...loaded], 8).join(", ") || "the files of its corpus";
    return `Validator ${id} is unchanged in ${names}. Any other file that it reads belongs under its \`inputs\`.`;
  };
  return Promise.all(Object.keys(fingerprint.validators).map(describe));
}
