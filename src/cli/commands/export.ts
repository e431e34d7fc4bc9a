// The command line's side of `export`.
import { GatespikeError } from "../../base/errors.js";
import { counted, percent, shellWord, visible } from "../../base/text.js";
import { loadConfig } from "../../config/load.js";
import { exportFixture } from "../../workflows/export.js";
import type { Action } from "../action.js";
import { exitCodes } from "../exit-codes.js";

interface Options {
  config?: string;
  seed?: string;
  gate: string;
  density: string;
  out: string;
}

const action: Action<Options> = async ({ options, signal }) => {
  const density = Number(options.density);
  if (!(density > 0 && density <= 1)) {
    throw new GatespikeError(
      "invalid-argument",
      `--density must be above 0 and at most 1, such as 0.05, not "${options.density}".`,
    );
  }
  const { file, fixture, sites } = await exportFixture(await loadConfig(options.config), {
    ...options,
    density,
    signal,
  });
  const count = fixture.labels.length;
  const lines = [
    `Wrote ${file}: ${counted(count, "defect")} in ${counted(sites, "site")} (${percent(count / sites)}), matched by ${fixture.match}.`,
    `Give a detector only ${fixture.corpus.path} from that folder, and start its run with this line:`,
    JSON.stringify({ type: "run", fixture: fixture.hash }),
    `Then: gatespike score ${shellWord(file)} --run FILE`,
  ];
  process.stdout.write(`${lines.map(visible).join("\n")}\n`);
  return exitCodes.pass;
};

export default action;
