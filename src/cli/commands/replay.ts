import { loadConfig } from "../../config/load.js";
import { Project } from "../../plan/project.js";
import { renderProbe } from "../../report/terminal/defect.js";
import { Stored } from "../../store/read.js";
import { replayDefect } from "../../store/stored-defect.js";
import type { Invocation } from "../action.js";
import { exitCodes } from "../exit-codes.js";
import { terminalStyle } from "../style.js";

type Options = { config?: string; out: string; keep?: string };

export default async function replay({ args: [id = ""], options, signal }: Invocation<Options>): Promise<number> {
  const record = Stored.run(options.out).record();
  const project = new Project(await loadConfig(options.config));
  const result = await replayDefect(record, id, project, { signal, keep: options.keep });
  process.stdout.write(renderProbe(result, terminalStyle()));
  if (result.refusal) return exitCodes.withheld;
  return result.judgement?.outcome === "hit" ? exitCodes.pass : exitCodes.blocked;
}
