// Turns a command that was found into settings, and says where it came from.
import { posix } from "node:path";
import type { FoundValidator } from "../claim.js";
import type { Layout } from "../render.js";
import { blockMap, commentLines, entry, settingsEntry } from "../yaml-nodes.js";
import type { Commands, RealCommand } from "./find.js";

export function commandWords({ command, cwd, from, mentions, others }: RealCommand): string {
  const where = cwd === "." ? "" : ` in ${cwd}`;
  const reason = mentions
    ? `It mentions ${mentions}.`
    : "It does not mention the data, so see that it is the right one.";
  const rest =
    others.length > 0
      ? ` So ${others.length > 1 ? "do" : "does"} ${others.map((one) => `\`${one}\``).join(", ")}.`
      : "";
  return `\`${command}\`${where}, from ${from}. ${reason}${rest}`;
}

/** Gives a preset the command that is likeliest to check its data. */
export function withRealCommand(found: FoundValidator, commands: Commands): FoundValidator {
  const real = commands.best([...new Set(found.claims.map(({ file }) => file))], found.definition);
  if (!real) return found;
  const { command, cwd, env } = real;
  const confirmWith =
    cwd === "." && !env ? command : { command, ...(cwd !== "." && { cwd }), ...(env && { env }) };
  return { ...found, real, settings: { ...found.settings, confirmWith } };
}

/** The command as a validator, whose corpus is the whole project. */
export function commandSettings({ command, cwd, env }: RealCommand): Record<string, unknown> {
  return {
    command,
    cwd: posix.join("{corpus}", cwd),
    ...(env && { env }),
    ...(/^make\b/.test(command) && { exitCodes: { reject: [2] } }),
    output: "text",
  };
}

/** A configuration that lacks only its gates. */
export function commandLayout(real: RealCommand): Layout {
  const corpus = settingsEntry("data", { path: "." }, 2, {
    comments: ["The command finds the data by itself, so it runs in a copy of the whole project."],
  });
  const check = settingsEntry("check", commandSettings(real), 2, {
    comments: commentLines(commandWords(real), 2),
  });
  return {
    opening: [
      "Written by `gatespike init`, and yours to edit. `gatespike survey --write` finds the gates and adds them.",
    ],
    entries: [
      entry("corpora", blockMap([corpus]), { blankLine: true }),
      entry("validators", blockMap([check]), { blankLine: true }),
    ],
  };
}
