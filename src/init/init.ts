import { existsSync, lstatSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { GatespikeError } from "../base/errors.js";
import { shown } from "../config/document.js";
import { configNames } from "../config/load.js";
import type { LeftOut } from "./claim.js";
import { type Draft, draftsOf, projectOf } from "./draft.js";
import { findChecks } from "./find.js";
import { Folder } from "./folder.js";
import { configLines, leftOutLines } from "./render.js";
import { samplingFor } from "./sampling.js";
import { type Starter, starterFor } from "./starter.js";
import { schemaLine } from "./yaml-text.js";

interface InitRequest {
  path: string;
  nearMisses?: boolean;
  force?: boolean;
  signal: AbortSignal;
}

export type Written = { config: string; leftOut: LeftOut[] } & (
  | { starter: Starter }
  | { drafts: Draft[]; seconds: number }
);

function placeOf(path: string): { root: string; only?: string } {
  const absolute = resolve(path);
  if (!existsSync(absolute)) {
    const remedy = "Name the folder that holds the data and its checks, or one data file.";
    throw new GatespikeError("invalid-configuration", `${shown(absolute)}: there is no such file or folder. ${remedy}`);
  }
  return statSync(absolute).isDirectory() ? { root: absolute } : { root: dirname(absolute), only: basename(absolute) };
}

function refuseToOverwrite(root: string): void {
  // gatespike.yaml would hide a configuration of another name.
  const name = configNames.find((one) => lstatSync(join(root, one), { throwIfNoEntry: false }));
  if (name === undefined) return;
  const remedy = name === "gatespike.yaml" ? "overwrite it" : "write gatespike.yaml, which `run` then takes first";
  throw new GatespikeError("config-exists", `${shown(join(root, name))} is there already. Add --force to ${remedy}.`);
}

/** Writes gatespike.yaml from the data and the checks at `path`. */
export async function init({ path, nearMisses = false, force = false, signal }: InitRequest): Promise<Written> {
  const { root, only } = placeOf(path);
  if (!force) refuseToOverwrite(root);
  const folder = new Folder(root);
  const { checks, unusable, tables } = await findChecks(folder, only, signal);
  const all = await draftsOf(checks, root, nearMisses, signal);
  const drafts = all.filter(({ gates }) => gates.length > 0);
  const listed = all.flatMap(({ check: { definition }, gates, leftOut }) => {
    if (gates.length + leftOut.length === 0) return [{ written: definition, reason: "it makes no claim on the data" }];
    return leftOut.map(({ written, reason }) => ({
      written: all.length > 1 ? `${definition}: ${written}` : written,
      reason,
    }));
  });
  const config = join(root, "gatespike.yaml");
  const write = (lines: string[], others: LeftOut[] = []): LeftOut[] => {
    const leftOut = [...new Map([...unusable, ...listed, ...others].map((one) => [JSON.stringify(one), one])).values()];
    signal.throwIfAborted();
    // Removed first, so that a link is replaced and not written through.
    if (force) rmSync(config, { force: true });
    writeFileSync(config, `${[...schemaLine(root), ...lines, ...leftOutLines(leftOut)].join("\n")}\n`, { flag: "wx" });
    return leftOut;
  };
  if (drafts.length === 0) {
    const starter = await starterFor(folder, tables, only);
    const faults = [...tables.faults].filter(
      ([file]) => !starter.data && (file === only || !/\.(json|ya?ml)$/i.test(file)),
    );
    const unread = faults.map(([written, reason]) => ({ written, reason: reason.replace(/\.$/, "") }));
    return { config, starter, leftOut: write(starter.lines, unread) };
  }
  const sampling = samplingFor(drafts);
  return { config, drafts, seconds: sampling.seconds, leftOut: write(configLines(drafts, sampling)) };
}

/** What stands in the way of each validator, such as a tool that is not installed. None of them is called. */
export async function obstaclesTo(drafts: readonly Draft[], root: string): Promise<string[]> {
  const obstacles = drafts.map(async ({ check, validator, gates }) => {
    const project = projectOf(root, {
      corpora: { data: { path: check.corpus } },
      validators: { [validator]: check.validator },
      gates: gates.slice(0, 1).map(({ id, corruptor }) => ({ id, corruptor })),
    });
    try {
      await (await project.validator(validator)).identity();
      return [];
    } catch (error) {
      if (error instanceof GatespikeError)
        return [error.message.replace(/^the configuration: validators\.([^.:]+)\S*/, "Validator $1:")];
      throw error;
    }
  });
  return (await Promise.all(obstacles)).flat();
}
