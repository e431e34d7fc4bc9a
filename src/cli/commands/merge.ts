import { mergeInto } from "../../store/shards.js";
import type { Invocation } from "../action.js";
import { printResults } from "../print.js";

type Options = { out: string; json?: boolean; baseline?: string; sign?: string };

export default async function merge({ args, options }: Invocation<Options>): Promise<number> {
  return printResults(mergeInto(args, options), options);
}
