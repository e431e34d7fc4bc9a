// What a report says of a validator, in words that are the same on every machine.
import { relative, resolve, sep } from "node:path";
import * as z from "zod";
import { shellWord } from "../base/text.js";
import {
  type CommandConfig,
  confirmSettings,
  type ValidatorConfig,
} from "../config/validator-schema.js";

export const measuredWithSchema = z.object({
  tool: z.string().describe("A preset's tool, or else `command`, `module` or `python`."),
  version: z.string().optional(),
  runs: z.string().optional().describe("The team's own command, module or function."),
  engine: z.string().optional(),
  spiked: z.string().optional().describe("Where the defects went in, if there is a choice."),
  packages: z.record(z.string(), z.string()).optional().describe("Versions that count too."),
  loading: z.string().optional().describe("How the data was loaded."),
  options: z.record(z.string(), z.json()).optional().describe("Those that change answers."),
  confirmWith: z.string().optional().describe("The real command."),
});

export type MeasuredWith = z.infer<typeof measuredWithSchema>;

/** Paths start from the configuration's folder, and one outside it keeps only its last part. */
function withoutPaths(text: string, directory: string): string {
  const local = directory === sep ? text : text.replaceAll(directory, ".");
  return local.replace(/(?<=^|[\s"'=])(?:[A-Z]:)?[\\/](?:[\w.@+~-]+[\\/])+(?=[\w.@+~-])/g, "");
}

function lineOf(command: CommandConfig["command"]): string {
  if (typeof command === "string") return command.trim();
  return command.map((word) => (/[\s"']/.test(`${word}`) ? shellWord(`${word}`) : word)).join(" ");
}

function ownCheck(settings: ValidatorConfig, directory: string): MeasuredWith {
  const name = (path: unknown): string =>
    String(path).startsWith(directory)
      ? relative(directory, resolve(directory, String(path)))
      : String(path);
  if ("command" in settings) {
    const { command, exitCodes, decision } = settings as CommandConfig;
    return { tool: "command", runs: lineOf(command), options: given({ exitCodes, decision }) };
  }
  if ("python" in settings)
    return { tool: "python", runs: `${name(settings.python)}:${settings.function ?? "check"}` };
  return { tool: "module", runs: name((settings as { module: string }).module) };
}

/** The options that have a value, or nothing. */
export function given(options: Record<string, unknown> = {}): MeasuredWith["options"] {
  const entries = Object.entries(options).filter(
    ([, value]) => !["{}", "[]", undefined].includes(JSON.stringify(value)),
  );
  return entries.length > 0 ? JSON.parse(JSON.stringify(Object.fromEntries(entries))) : undefined;
}

/** `ofPreset` is what a preset says of itself. */
export function measuredWith(
  settings: ValidatorConfig,
  ofPreset: MeasuredWith | undefined,
  directory: string,
): MeasuredWith {
  const real = confirmSettings(settings);
  const all = {
    ...(ofPreset ?? ownCheck(settings, directory)),
    confirmWith: real && lineOf(real.command),
  };
  const portable = JSON.parse(JSON.stringify(all), (_key, value: unknown) =>
    typeof value === "string" ? withoutPaths(value, directory) : value,
  );
  // In the order that it is read back in, so that a merged run writes the same bytes.
  return measuredWithSchema.parse(portable);
}
