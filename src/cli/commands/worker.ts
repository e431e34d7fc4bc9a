// The command line's side of `worker`.
import { jobsFrom } from "../../base/flags.js";
import { visible } from "../../base/text.js";
import { worker } from "../../workflows/worker.js";
import type { Action } from "../action.js";

type Options = { config?: string; queue: string; jobs?: string };

const action: Action<Options> = ({ options, signal }) => {
  const jobs = jobsFrom(options.jobs);
  const notify = (message: string): void => void process.stderr.write(`${visible(message)}\n`);
  return worker(options.queue, { config: options.config, jobs, signal, notify });
};

export default action;
