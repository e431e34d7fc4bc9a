// `gatespike merge`: joins the shards of a run, and stores them as that run.
import type { Results } from "../results/schema.js";
import { OutputFolder } from "../store/folder.js";
import { baselineAt, signingKeyAt } from "./steps/inputs.js";
import { joinShards } from "./steps/join-shards.js";
import { storeRun } from "./steps/store-run.js";

export interface MergeRequest {
  shards: string[];
  out: string;
  baseline?: string;
  sign?: string;
}

export function merge(request: MergeRequest): Results {
  const inputs = {
    "a shard": request.shards,
    "--baseline": request.baseline === undefined ? [] : [request.baseline],
  };
  const folder = new OutputFolder(request.out, { inputs });
  try {
    const key = signingKeyAt(request.sign);
    const baseline = baselineAt(request.baseline);
    const { record, oldestShard } = joinShards(request.shards);
    return storeRun(
      folder,
      { ...record, baseline: baseline ?? record.baseline },
      { key, oldestShard },
    );
  } finally {
    folder.release();
  }
}
