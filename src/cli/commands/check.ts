import { visible } from "../../base/text.js";
import { loadConfig } from "../../config/load.js";
import { Project } from "../../plan/project.js";
import { readKey } from "../../store/keys.js";
import { coveredFiles, parseAge, requireCurrent, requireRecent } from "../../store/promotion.js";
import { resultsAt } from "../../store/record.js";
import { verifyRun } from "../../store/verify.js";
import type { Invocation } from "../action.js";
import { printResults } from "../print.js";

type Options = { config?: string; key?: string; maxAge?: string };

export default async function check({ args: [path = "gatespike-out"], options }: Invocation<Options>): Promise<number> {
  const maxAgeMs = options.maxAge === undefined ? undefined : parseAge(options.maxAge);
  const { stored, record } = verifyRun(path, options.key === undefined ? undefined : readKey(options.key, "public"));
  const project = new Project(await loadConfig(options.config));
  await requireCurrent(record, project);
  const now = new Date();
  if (maxAgeMs !== undefined) requireRecent(stored.manifest, maxAgeMs, now);
  const verified = `The run of ${stored.manifest.finished} verifies, and measured today's configuration and corpora.`;
  for (const line of [verified, ...(await coveredFiles(record, project))]) process.stderr.write(`${visible(line)}\n`);
  return printResults(resultsAt(record, now), { config: options.config, out: path });
}
