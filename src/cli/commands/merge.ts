// The command line's side of `merge`.
import { type MergeRequest, merge } from "../../workflows/merge.js";
import type { Action } from "../action.js";
import { printResults } from "../print.js";

type Options = Omit<MergeRequest, "shards"> & { json?: boolean; verbose?: boolean };

const action: Action<Options> = async ({ args, options }) =>
  printResults(merge({ ...options, shards: args }), options);

export default action;
