// The command line's side of `init`.
import { dirname } from "node:path";
import { obstaclesTo } from "../../init/obstacles.js";
import { summaryOf } from "../../init/summary.js";
import { init } from "../../workflows/init.js";
import type { Invocation } from "../action.js";
import { exitCodes } from "../exit-codes.js";
import { terminalStyle } from "../style.js";

type Options = { expand?: boolean; nearMisses?: boolean; force?: boolean; preset?: string[] };

export default async function run({
  args: [path = "."],
  options,
  signal,
}: Invocation<Options>): Promise<number> {
  const written = await init({ ...options, presets: options.preset, path, signal });
  const obstacles =
    "drafts" in written ? await obstaclesTo(written.drafts, dirname(written.config)) : [];
  process.stdout.write(summaryOf(written, obstacles, terminalStyle().width));
  return exitCodes.pass;
}
