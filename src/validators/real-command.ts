// The team's own command, which `confirmWith` names. Only its decision is read.
import { basename, delimiter, dirname, join, relative, resolve } from "node:path";
import { GatespikeError, hasCode, SettingError } from "../base/errors.js";
import { isWithin } from "../base/files.js";
import { shown } from "../config/document.js";
import {
  type CommandConfig,
  type ConfirmConfig,
  confirmSettings,
  type ValidatorConfig,
} from "../config/validator-schema.js";
import { openCommand } from "./command/command.js";
import { filesBehind } from "./command/follow.js";
import { namedFiles } from "./command/named.js";
import type { Kind, Surroundings } from "./kind.js";
import { isFolder } from "./process/program.js";
import { findInterpreter } from "./python/interpreter.js";
import type { Answer, Runner } from "./validator.js";

/** As in CI, every failure rejects: make exits with 2, and mocha with a count. Higher codes are the shell's. */
export const failureCodes = Array.from({ length: 125 }, (_, index) => index + 1);

function folderAt(key: string, path: string, directory: string): string {
  const folder = resolve(directory, path);
  if (isFolder(folder)) return folder;
  throw new SettingError(
    ["confirmWith", key],
    `there is no folder at ${shown(folder)}. Paths start from this file.`,
  );
}

function requireInside(project: string, paths: readonly string[]): void {
  const outside = paths.find((path) => relative(project, path).split(/[\\/]/)[0] === "..");
  if (outside === undefined) return;
  throw new SettingError(
    ["confirmWith"],
    `the command runs in a copy of ${shown(project)}, and ${shown(outside)} lies outside it. Write { command: …, project: FOLDER } with a folder that holds both.`,
  );
}

/** CI has the project's tools on its PATH. Here they are often in an environment that is not active. */
function searchPath(settings: ValidatorConfig, directory: string, cwd: string): string {
  const folders = [join(cwd, "node_modules", ".bin")];
  const named = "interpreter" in settings ? String(settings.interpreter) : undefined;
  try {
    const programs = dirname(findInterpreter(named, directory, join(cwd, "script")));
    if (!process.env.PATH?.split(delimiter).includes(programs)) folders.push(programs);
  } catch (error) {
    // The project may have no use for Python.
    if (!(error instanceof SettingError)) throw error;
  }
  return [...folders, process.env.PATH ?? ""].join(delimiter);
}

/** The exit code decides. The text only tells a crash from a rejection, and says why a control failed. */
function decisionIn(answer: Answer): Answer {
  const accepted = { rejected: false, blockers: [] };
  if (!("error" in answer))
    return answer.rejected ? { rejected: true, blockers: answer.blockers } : accepted;
  if (answer.error === "unreadable-output")
    return { rejected: true, blockers: [{ code: "rejected" }] };
  const wentOn = answer.accidents?.every(({ severity }) => severity === "warning");
  return wentOn ? accepted : { error: answer.error, detail: answer.detail };
}

function deciding(runner: Runner): Runner {
  let learns = true;
  return {
    async call(request) {
      try {
        return decisionIn(await runner.call({ ...request, learns }));
      } catch (error) {
        if (!(error instanceof GatespikeError) || !hasCode(error, "missing-program")) throw error;
        const message = `${error.message} That is the command under \`confirmWith\`: remove it to measure without confirmation.`;
        throw new GatespikeError("missing-program", message, { cause: error });
      } finally {
        learns = false;
      }
    },
    close: () => runner.close(),
  };
}

/** Undefined for a validator without `confirmWith`. Its calls take a copy of the whole project. */
export function openRealCommand(
  id: string,
  validator: ValidatorConfig,
  around: Surroundings,
): Kind | undefined {
  const settings: ConfirmConfig | undefined = confirmSettings(validator);
  if (!settings) return undefined;
  const { directory, corpora } = around;
  const project = folderAt("project", settings.project ?? ".", directory);
  const cwd = folderAt("cwd", settings.cwd ?? ".", directory);
  requireInside(project, [cwd, ...corpora.map(({ root }) => root)]);

  const accept = settings.exitCodes?.accept ?? [0];
  const reject = settings.exitCodes?.reject ?? failureCodes.filter((one) => !accept.includes(one));
  const command: CommandConfig = {
    command: settings.command,
    cwd: join("{corpus}", relative(project, cwd)),
    env: settings.env,
    exitCodes: { accept, reject },
    output: "text",
  };
  const env = { PATH: searchPath(validator, directory, cwd), ...settings.env };
  const kind = openCommand(id, { ...command, env }, { ...around, corpora: [] });
  const original = { root: project, name: basename(project), isFile: false, files: [] };
  // A corpus has its own digest.
  const data = new Set(corpora.flatMap(({ root, files }) => files.map((one) => join(root, one))));
  return {
    attributed: false,
    keepsState: false,
    start: () => deciding(kind.start()),
    byHand: kind.byHand,
    files: () =>
      [...namedFiles(command, directory, original), ...filesBehind(settings.command, cwd)].filter(
        (path) => isWithin(path, project) && !data.has(path),
      ),
  };
}
