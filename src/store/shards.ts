import { resolve } from "node:path";
import { CustodyError, GatespikeError } from "../base/errors.js";
import { shown } from "../config/document.js";
import { pairsOf, type Shard } from "../plan/jobs.js";
import { Answers } from "../results/answers.js";
import type { Results } from "../results/schema.js";
import { differences } from "../run/subject.js";
import { OutputFolder } from "./folder.js";
import { readKey } from "./keys.js";
import { Stored } from "./read.js";
import { asBaseline, type RunRecord } from "./record.js";
import { writeRun } from "./write.js";

export function parseShard(text: string): Shard {
  const [index = 0, of = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= of) return { index, of };
  throw new GatespikeError(
    "invalid-argument",
    `--shard ${text} is no shard. Give K/N with K from 1 to N, such as 2/3.`,
  );
}

/** Joins the shards of one run. A missing, repeated or foreign one is a custody fault. */
function mergeShards(paths: readonly string[]): { record: RunRecord; oldestShard: string } {
  const shards = paths.map((path) => {
    const stored = new Stored(path);
    const name = shown(resolve(path));
    if (!stored.manifest.shard) throw new CustodyError(`${name} is a whole run, not a shard.`);
    return { ...stored.manifest.shard, name, manifest: stored.manifest, record: stored.record() };
  });
  shards.sort((a, b) => a.index - b.index);
  const first = shards[0] as (typeof shards)[number];
  for (const [position, { name, index, of, manifest, record }] of shards.entries()) {
    const changed = differences(first.manifest.subject, manifest.subject);
    if (of !== first.of) changed.push("the number of shards");
    if (changed.length > 0) throw new CustodyError(`${name} and ${first.name} differ in ${changed.join(", ")}.`);
    if (shards[position - 1]?.index === index) throw new CustodyError(`shard ${index}/${of} is given twice (${name}).`);
    // Throws unless this shard ran its own controls.
    for (const pair of pairsOf(record.plan)) record.answers.refusal(pair);
  }
  if (shards.length < first.of) {
    const gap = shards.findIndex(({ index }, position) => index !== position + 1);
    const missing = (gap < 0 ? shards.length : gap) + 1;
    throw new CustodyError(`only ${shards.length} of ${first.of} shards are given: ${missing}/${first.of} is missing.`);
  }
  const answers = new Answers(shards.flatMap(({ record }) => record.answers.entries()));
  const [oldestShard = ""] = shards.map(({ manifest }) => manifest.finished).sort();
  return { record: { ...first.record, answers }, oldestShard };
}

export function mergeInto(paths: string[], terms: { out: string; baseline?: string; sign?: string }): Results {
  const inputs = { "a shard": paths, "--baseline": terms.baseline === undefined ? [] : [terms.baseline] };
  const folder = new OutputFolder(terms.out, { inputs });
  try {
    const key = terms.sign === undefined ? undefined : readKey(terms.sign, "private");
    const baseline = terms.baseline === undefined ? undefined : asBaseline(Stored.run(terms.baseline).record());
    const { record, oldestShard } = mergeShards(paths);
    return writeRun(folder, { ...record, baseline }, key, oldestShard);
  } finally {
    folder.release();
  }
}
