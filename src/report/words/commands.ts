// The commands that reports suggest.
import { defaultOutputFolder } from "../../base/output-names.js";
import { shellWord } from "../../base/text.js";

/** The `-c` and `--out` that a report's own command was given, which those that it suggests need too. */
export interface Paths {
  config?: string;
  out?: string;
}

export const probeCommand = (gate: string): string => `gatespike probe ${shellWord(gate)}`;
export const replayCommand = (defect: string): string => `gatespike replay ${defect}`;

export function withPaths(command: string, { config, out = defaultOutputFolder }: Paths): string {
  const needsOut = out !== defaultOutputFolder && command.startsWith("gatespike replay");
  const flags = [...(config ? ["-c", config] : []), ...(needsOut ? ["--out", out] : [])];
  return [command, ...flags.map(shellWord)].join(" ");
}
