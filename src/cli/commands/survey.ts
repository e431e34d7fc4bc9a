// The command line's side of `survey`.
import { visible } from "../../base/text.js";
import { renderFailedControl } from "../../report/survey/example.js";
import { renderSurveyTerminal } from "../../report/survey/terminal.js";
import { writeGates } from "../../workflows/steps/write-gates.js";
import { type SurveyFlags, survey } from "../../workflows/survey.js";
import type { Action } from "../action.js";
import { exitCodes } from "../exit-codes.js";
import { printJson } from "../print.js";
import { ProgressPrinter } from "../progress.js";
import { terminalStyle } from "../style.js";

const action: Action<SurveyFlags & { json?: boolean }> = async ({
  args,
  afterDashes,
  options,
  signal,
}) => {
  const progress = new ProgressPrinter().withoutAdvice();
  const paths = args.slice(0, args.length - afterDashes.length);
  const request = {
    ...options,
    paths,
    command: afterDashes,
    signal,
    onProgress: progress.onProgress,
  };
  const result = await survey(request).finally(() => progress.finish());
  if (!("survey" in result)) {
    process.stderr.write(renderFailedControl(result, terminalStyle()));
    return exitCodes.withheld;
  }
  process.stderr.write(`The survey is in ${visible(options.out)}: open survey.html.\n`);
  const { out } = options;
  if (options.json) printJson(result.survey);
  else process.stdout.write(renderSurveyTerminal(result.survey, { ...terminalStyle(), out }));
  if (options.write) {
    const outcome = await writeGates(result.survey, { ...result, named: options.config, signal });
    process.stderr.write(`\n${visible(outcome)}\n`);
  }
  return exitCodes.pass;
};

export default action;
