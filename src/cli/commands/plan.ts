import { loadConfig } from "../../config/load.js";
import { outlineOf } from "../../plan/outline.js";
import { planRun } from "../../plan/plan.js";
import { Project } from "../../plan/project.js";
import { renderOutline } from "../../report/terminal/outline.js";
import type { Invocation } from "../action.js";
import { exitCodes } from "../exit-codes.js";
import { printJson } from "../print.js";
import { terminalStyle } from "../style.js";

type Options = { config?: string; seed?: string; gate?: string[]; json?: boolean };

export default async function plan({ options, signal }: Invocation<Options>): Promise<number> {
  const project = new Project(await loadConfig(options.config));
  const outline = outlineOf(await planRun(project, { seed: options.seed, gates: options.gate, signal }));
  if (options.json) printJson(outline);
  else process.stdout.write(renderOutline(outline, terminalStyle()));
  return exitCodes.pass;
}
