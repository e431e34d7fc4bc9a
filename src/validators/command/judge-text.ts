// Reads a command under `output: text`, with the noise that its controls printed.
import { answerFrom, isAccident } from "../answer.js";
import type { Output } from "../output/lines.js";
import { hasError } from "../output/parts.js";
import { wholeText } from "../output/read.js";
import { mochaExitCode } from "../output/text/javascript-runners.js";
import { linesOf } from "../output/text/mask.js";
import type { Noise } from "../output/text/noise.js";
import { readText, saidIn } from "../output/text/read.js";
import { listedTests } from "../output/text/runners.js";
import type { Answer } from "../validator.js";

/** What one call needs to be read as text. */
export interface TextCall {
  noise: Noise;
  /** It is a first control, so what it prints is noise. */
  learns: boolean;
  /** Takes the copy's path out, which differs from job to job. */
  scrub(text: string): string;
}

export function textOf(sources: readonly Output[], { scrub }: TextCall): string {
  return scrub(sources.map(wholeText).join("\n"));
}

export function countsFailures(text: string, exitCode: number): boolean {
  return mochaExitCode(linesOf(text)) === exitCode;
}

export function judgeText(
  text: string,
  { rejected, byBlockers }: { rejected: boolean; byBlockers: boolean },
  { noise, learns }: TextCall,
): Answer {
  if (learns && !rejected) noise.learn(text);
  let answer = readText(text, rejected, noise);
  if (byBlockers && !("error" in answer)) {
    const said = saidIn(text, false, noise);
    answer = answerFrom(hasError(said) || said.some(isAccident), said);
  }
  const tests = learns ? listedTests(text) : [];
  return tests.length > 0 ? { ...answer, tests } : answer;
}
