// The checks that a survey takes when it is given no command and no configuration.
import { GatespikeError } from "../../base/errors.js";
import { commandSettings } from "../../init/command/settings.js";
import { discover } from "../../init/discover.js";
import { Names } from "../../init/names.js";
import { scriptCommandIn } from "../../init/starter.js";
import { toolsFor } from "../../init/tools.js";
import type { Claim } from "../../validators/presets/claims.js";

export interface FoundCheck {
  id: string;
  /** The path of what it is given. */
  corpus: string;
  /** As a configuration would have them. */
  settings: Record<string, unknown>;
  /** What its definition lists. */
  claims: Claim[];
}

export async function foundChecks(root: string, signal: AbortSignal): Promise<FoundCheck[]> {
  const tools = await toolsFor([], root);
  const { folder, validators, commands } = await discover(root, tools, undefined, signal);
  const names = new Names();
  const found = validators.map(({ tool, corpus, settings, claims }) => ({
    id: names.take(tool),
    corpus,
    settings,
    claims,
  }));
  if (found.length > 0) return found;
  const real = commands.best();
  if (real) return [{ id: "check", corpus: ".", settings: commandSettings(real), claims: [] }];
  const command = scriptCommandIn(folder);
  if (command) {
    const settings = { command, cwd: "{corpus}", output: "text" };
    return [{ id: "check", corpus: ".", settings, claims: [] }];
  }
  throw new GatespikeError(
    "invalid-argument",
    "no check was found here. Give its command after two dashes: gatespike survey -- npm test",
  );
}
