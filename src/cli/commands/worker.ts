import { availableParallelism } from "node:os";
import { visible } from "../../base/text.js";
import { work } from "../../queue/worker.js";
import type { Invocation } from "../action.js";

type Options = { config?: string; queue: string; jobs?: number };

export default function worker({ options, signal }: Invocation<Options>): Promise<number> {
  const { config, queue, jobs = availableParallelism() } = options;
  return work(queue, { config, jobs, signal, notify: (message) => process.stderr.write(`${visible(message)}\n`) });
}
