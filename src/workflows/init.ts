// `init`: finds the data and the checks in a folder, and writes gatespike.yaml from them.

import { existsSync, lstatSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { GatespikeError } from "../base/errors.js";
import { shown } from "../config/document.js";
import { mayHoldSettings } from "../config/formats.js";
import { configNames } from "../config/load.js";
import { reasonsOf } from "../init/checks.js";
import { commandLayout } from "../init/command/settings.js";
import { discover } from "../init/discover.js";
import { type Draft, draftsOf } from "../init/draft.js";
import { configText, type Layout, layoutOf } from "../init/render.js";
import { samplingFor } from "../init/sampling.js";
import { starterFor } from "../init/starter.js";
import type { Written } from "../init/summary.js";
import type { Tables } from "../init/tables.js";
import { toolsFor } from "../init/tools.js";
import type { LeftOut } from "../validators/presets/claims.js";

interface InitRequest {
  path: string;
  /** Writes each gate out. */
  expand?: boolean;
  nearMisses?: boolean;
  force?: boolean;
  /** The paths of the user's own presets. */
  presets?: readonly string[];
  signal: AbortSignal;
}

function placeOf(path: string): { root: string; only?: string } {
  const absolute = resolve(path);
  if (!existsSync(absolute)) {
    const remedy = "Name the folder that holds the data and its checks, or one data file.";
    throw new GatespikeError(
      "invalid-configuration",
      `${shown(absolute)}: there is no such file or folder. ${remedy}`,
    );
  }
  return statSync(absolute).isDirectory()
    ? { root: absolute }
    : { root: dirname(absolute), only: basename(absolute) };
}

function refuseToOverwrite(root: string): void {
  // gatespike.yaml would hide a configuration of another name.
  const name = configNames.find((one) => lstatSync(join(root, one), { throwIfNoEntry: false }));
  if (name === undefined) return;
  const remedy =
    name === "gatespike.yaml"
      ? "overwrite it"
      : "write gatespike.yaml, which `run` then takes first";
  throw new GatespikeError(
    "config-exists",
    `${shown(join(root, name))} is there already. Add --force to ${remedy}.`,
  );
}

/** The claims that have no gate, and the definitions that make none. */
function ungated(drafts: readonly Draft[], isOneOfMany: boolean): LeftOut[] {
  return drafts.flatMap(({ found: { definition }, checks, foreseen }) => {
    if (checks.length === 0 && !foreseen)
      return [{ written: definition, reason: "it makes no claim on the data" }];
    const prefix = isOneOfMany ? `${definition}: ` : "";
    return checks
      .filter(({ leftOut }) => leftOut.length > 0)
      .map((check) => ({ written: prefix + check.name, reason: reasonsOf(check) }));
  });
}

/** The data files that could not be read. A JSON or YAML file is often no data, so it counts only when it was named. */
function unreadable(tables: Tables, only: string | undefined): LeftOut[] {
  return [...tables.faults]
    .filter(([file]) => file === only || !mayHoldSettings(file))
    .map(([written, reason]) => ({ written, reason: reason.replace(/\.$/, "") }));
}

function distinct(leftOut: readonly LeftOut[]): LeftOut[] {
  return [...new Map(leftOut.map((one) => [JSON.stringify(one), one])).values()];
}

/** Gives the path of the file that it wrote. */
function writeConfig(
  root: string,
  layout: Layout,
  leftOut: LeftOut[],
  request: InitRequest,
): string {
  const config = join(root, "gatespike.yaml");
  const text = configText(layout, leftOut, root);
  request.signal.throwIfAborted();
  // Removed first, so that a link is replaced and not written through.
  if (request.force) rmSync(config, { force: true });
  writeFileSync(config, text, { flag: "wx" });
  return config;
}

/** Writes gatespike.yaml from the data and the checks at `path`. */
export async function init(request: InitRequest): Promise<Written> {
  const { expand = false, nearMisses = false, presets = [], signal } = request;
  const { root, only } = placeOf(request.path);
  if (!request.force) refuseToOverwrite(root);

  const tools = await toolsFor(presets, root);
  const { folder, validators, unusable, tables, commands } = await discover(
    root,
    tools,
    only,
    signal,
  );
  const tried = await draftsOf(validators, root, { nearMisses, expand }, signal);
  const drafts = tried.filter(({ gates, checks, foreseen }) =>
    foreseen === undefined ? gates.length > 0 : foreseen + checks.length > 0,
  );
  const leftOutOf = (some: Draft[]): LeftOut[] =>
    distinct([...unusable, ...ungated(some, tried.length > 1)]);
  const leftOut = leftOutOf(tried);

  if (drafts.length > 0) {
    const sampling = samplingFor(drafts);
    // The others are told of with their validator.
    const unused = leftOutOf(tried.filter((one) => !drafts.includes(one)));
    const layout = layoutOf(drafts, sampling, { expand, nearMisses });
    const config = writeConfig(root, layout, unused, request);
    return { config, leftOut, drafts, expand, seconds: sampling.seconds };
  }
  // A script that was named is the check, whatever else the project runs.
  const real = only === undefined || tables.files.includes(only) ? commands.best() : undefined;
  if (real)
    return { config: writeConfig(root, commandLayout(real), leftOut, request), leftOut, real };
  const starter = await starterFor(folder, tables, only);
  const listed = starter.data ? leftOut : distinct([...leftOut, ...unreadable(tables, only)]);
  const config = writeConfig(root, starter.layout, listed, request);
  return { config, leftOut: listed, starter, tools: tools.map(({ title }) => title) };
}
