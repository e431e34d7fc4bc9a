// Chooses the reader for a command's output.
import type { Blocker } from "../../base/blocker.js";
import { linePattern, type OutputConfig } from "../../config/output-schema.js";
import { readJson } from "./json.js";
import { decoderFor, type Output, readJsonLines, readPattern } from "./lines.js";
import { textLimit, tooMuch } from "./parts.js";
import { readSarif } from "./sarif.js";

export type ReadableOutput = Exclude<OutputConfig, { format: "exit-code" | "text" }>;

export function wholeText(output: Output): string {
  if (output.size > textLimit) throw tooMuch();
  return decoderFor(output).decode(output.bytes(0, output.size));
}

async function parse(
  output: Output,
  settings: ReadableOutput,
  signal?: AbortSignal,
): Promise<Blocker[]> {
  switch (settings.format) {
    case "regex":
      return readPattern(output, linePattern(settings.pattern), signal);
    case "json":
      return readJson(wholeText(output), settings);
    case "junit":
      return (await import("./junit.js")).readJunit(wholeText(output));
    case "sarif":
      return readSarif(wholeText(output));
    default:
      return readJsonLines(output, signal);
  }
}

/** The blockers in a command's output. Throws Unreadable where it breaks its format. */
export async function readOutput(
  output: Output,
  settings: ReadableOutput,
  signal?: AbortSignal,
): Promise<Blocker[]> {
  const blockers = await parse(output, settings, signal);
  for (const blocker of blockers)
    if (blocker.row !== undefined) blocker.row += settings.rowOffset ?? 0;
  return blockers;
}
