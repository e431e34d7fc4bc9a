import { dirname } from "node:path";
import { init, obstaclesTo } from "../../init/init.js";
import { summaryOf } from "../../init/summary.js";
import type { Invocation } from "../action.js";
import { exitCodes } from "../exit-codes.js";
import { terminalStyle } from "../style.js";

type Options = { nearMisses?: boolean; force?: boolean };

export default async function run({ args: [path = "."], options, signal }: Invocation<Options>): Promise<number> {
  const written = await init({ ...options, path, signal });
  const obstacles = "drafts" in written ? await obstaclesTo(written.drafts, dirname(written.config)) : [];
  process.stdout.write(summaryOf(written, obstacles, terminalStyle().width));
  return exitCodes.pass;
}
