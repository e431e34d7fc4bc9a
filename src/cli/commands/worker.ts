import { jobsFrom } from "../../base/flags.js";
import { visible } from "../../base/text.js";
import { work } from "../../queue/worker.js";
import type { Invocation } from "../action.js";

type Options = { config?: string; queue: string; jobs?: string };

export default function worker({ options, signal }: Invocation<Options>): Promise<number> {
  const [{ config, queue }, jobs] = [options, jobsFrom(options.jobs)];
  return work(queue, { config, jobs, signal, notify: (message) => process.stderr.write(`${visible(message)}\n`) });
}
