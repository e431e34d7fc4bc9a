// Checks that shards are of one run, and joins their answers.
import { resolve } from "node:path";
import { digestOfValue } from "../../base/digest.js";
import { CustodyError } from "../../base/errors.js";
import { compareText } from "../../base/text.js";
import { shown } from "../../config/document.js";
import { pairsOf } from "../../plan/calls.js";
import { differences, type Fingerprint } from "../../plan/fingerprint.js";
import { Answers } from "../../results/answers.js";
import type { RunRecord } from "../../results/run-record.js";
import { Stored } from "../../store/read.js";

/** One fingerprint with all that the shards' validators loaded. A module may be loaded for some defects only. */
function withAllLoaded(
  first: Fingerprint,
  shards: readonly { name: string; record: RunRecord }[],
): Fingerprint {
  const validators = structuredClone(first.validators);
  for (const [id, joined] of Object.entries(validators)) {
    const files = new Map<string, { digest: string; shard: string }>();
    for (const { name, record } of shards) {
      for (const [file, digest] of Object.entries(
        record.fingerprint.validators[id]?.loaded ?? {},
      )) {
        const known = files.get(file) ?? { digest, shard: name };
        if (known.digest !== digest)
          throw new CustodyError(
            `${name} and ${known.shard} differ in validator "${id}" (${file}).`,
          );
        files.set(file, known);
      }
    }
    if (files.size === 0) continue;
    const sorted = [...files].sort(([a], [b]) => compareText(a, b));
    joined.loaded = Object.fromEntries(sorted.map(([file, { digest }]) => [file, digest]));
  }
  return { ...first, validators };
}

/** Shards must also agree on what the fingerprint leaves out, since that changes how calls are dealt. */
const wholeDigest = ({ plan, baseline }: RunRecord): string => digestOfValue([plan, baseline]);

/** Joins the shards of one run. A missing, repeated or foreign one is a custody fault. */
export function joinShards(paths: readonly string[]): { record: RunRecord; oldestShard: string } {
  const shards = paths.map((path) => {
    const stored = new Stored(path);
    const name = shown(resolve(path));
    if (!stored.manifest.shard) throw new CustodyError(`${name} is a whole run, not a shard.`);
    return { ...stored.manifest.shard, name, manifest: stored.manifest, record: stored.record() };
  });
  shards.sort((a, b) => a.index - b.index);
  const first = shards[0] as (typeof shards)[number];
  const whole = wholeDigest(first.record);
  for (const [position, { name, index, of, manifest, record }] of shards.entries()) {
    const changed = differences(first.manifest.subject, manifest.subject);
    if (changed.length === 0 && wholeDigest(record) !== whole)
      changed.push("--baseline or the version of gatespike");
    if (of !== first.of) changed.push("the number of shards");
    if (changed.length > 0)
      throw new CustodyError(`${name} and ${first.name} differ in ${changed.join(", ")}.`);
    if (shards[position - 1]?.index === index)
      throw new CustodyError(`shard ${index}/${of} is given twice (${name}).`);
    // Throws unless this shard ran its own controls.
    for (const pair of pairsOf(record.plan)) record.answers.refusal(pair);
  }
  if (shards.length < first.of) {
    const gap = shards.findIndex(({ index }, position) => index !== position + 1);
    const missing = (gap < 0 ? shards.length : gap) + 1;
    throw new CustodyError(
      `only ${shards.length} of ${first.of} shards are given: ${missing}/${first.of} is missing.`,
    );
  }
  const answers = new Answers(shards.flatMap(({ record }) => record.answers.entries()));
  const [oldestShard = ""] = shards.map(({ manifest }) => manifest.finished).sort();
  const fingerprint = withAllLoaded(first.record.fingerprint, shards);
  return { record: { ...first.record, fingerprint, answers }, oldestShard };
}
