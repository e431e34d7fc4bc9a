// Reads a command's exit code and output as an answer.
import { SettingError } from "../../base/errors.js";
import type { OutputConfig } from "../../config/output-schema.js";
import type { CommandConfig } from "../../config/validator-schema.js";
import { answerFrom, complaintIn, unreadable } from "../answer.js";
import type { Output } from "../output/lines.js";
import { hasError } from "../output/parts.js";
import { readOutput } from "../output/read.js";
import { cutShort, type Execution } from "../process/execute.js";
import { exitInWords } from "../process/tree.js";
import type { Answer } from "../validator.js";
import { countsFailures, judgeText, type TextCall, textOf } from "./judge-text.js";

/** How a command's exit and output are read. */
export interface Reading {
  accept: readonly number[];
  reject: readonly number[];
  byBlockers: boolean;
  /** No reject code is configured, so mocha's count of failures may be one. */
  rejectsByDefault: boolean;
  output: OutputConfig;
}

export function readingOf({
  exitCodes = {},
  decision,
  output: written = "jsonl",
}: CommandConfig): Reading {
  const output = typeof written === "string" ? { format: written } : written;
  const accept = exitCodes.accept ?? [0];
  const reject = exitCodes.reject ?? [1].filter((code) => !accept.includes(code));
  const both = accept.find((code) => reject.includes(code));
  if (both !== undefined)
    throw new SettingError(["exitCodes"], `${both} cannot both accept and reject. Remove one.`);
  if (decision === "blockers" && output.format === "exit-code") {
    throw new SettingError(
      ["decision"],
      "`output: exit-code` reads no blockers to decide by. Remove one of the two.",
    );
  }
  return {
    accept,
    reject,
    rejectsByDefault: !exitCodes.reject,
    byBlockers: decision === "blockers",
    output: output as OutputConfig,
  };
}

const nothing: Output = { size: 0, bytes: () => Buffer.alloc(0) };

/** What one run of a command came to. `result` is the file at {result}, if it wrote one. */
export async function judge(
  done: Execution,
  result: Output | undefined,
  reading: Reading,
  signal: AbortSignal,
  textCall: TextCall,
): Promise<Answer> {
  const { ending, stdout, stderr } = done;
  if (typeof ending === "string") return cutShort(ending);
  const said = (what: string): string =>
    `${what} ${complaintIn(stderr.excerpt()) || complaintIn(stdout.excerpt())}`;
  const { output, byBlockers } = reading;
  const code = "code" in ending ? ending.code : Number.NaN;
  const accepted = reading.accept.includes(code);
  const rejected = reading.reject.includes(code);
  const crash = (): Answer => ({
    error: "crash",
    detail: said(`It ended with ${exitInWords(ending)}.`),
  });
  const source = { stdout, stderr, result }[output.from ?? "stdout"] ?? nothing;
  try {
    if (output.format === "text") {
      const text = textOf(output.from ? [source] : [stdout, stderr], textCall);
      const isKnown =
        accepted || rejected || (reading.rejectsByDefault && countsFailures(text, code));
      return isKnown ? judgeText(text, { rejected: !accepted, byBlockers }, textCall) : crash();
    }
    if (!rejected && !accepted) return crash();
    if (output.format === "exit-code")
      return { rejected, blockers: rejected ? [{ code: "rejected" }] : [] };
    // Many tools write their JSON only when they have something to say.
    const quiet = output.format === "json" && source.size === 0 && !byBlockers;
    const blockers = quiet ? [] : await readOutput(source, output, signal);
    if (!rejected || blockers.length > 0)
      return answerFrom(byBlockers ? hasError(blockers) : rejected, blockers);
    return {
      error: "unreadable-output",
      detail: said(`It ended with ${exitInWords(ending)} and gave no blocker.`),
    };
  } catch (error) {
    const answer = unreadable(error);
    return "error" in answer
      ? { ...answer, detail: `${answer.detail} ${complaintIn(stderr.excerpt())}` }
      : answer;
  }
}
