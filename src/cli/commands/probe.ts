import { loadConfig } from "../../config/load.js";
import { Project } from "../../plan/project.js";
import { renderProbe } from "../../report/terminal/defect.js";
import { probeGate } from "../../run/probe.js";
import type { Invocation } from "../action.js";
import { exitCodes } from "../exit-codes.js";
import { terminalStyle } from "../style.js";

type Options = { config?: string; seed?: string };

export default async function probe({ args: [gate = ""], options, signal }: Invocation<Options>): Promise<number> {
  const config = await loadConfig(options.config);
  const result = await probeGate(new Project(config), gate, options.seed ?? config.seed, signal);
  process.stdout.write(renderProbe(result, terminalStyle()));
  return result.refusal ? exitCodes.withheld : exitCodes.pass;
}
