import { openSync } from "node:fs";
import { dirname, join } from "node:path";
import { GatespikeError, SettingError } from "../../base/errors.js";
import { shellWord, shortened, visible } from "../../base/text.js";
import type { CommandConfig } from "../../config/validator-schema.js";
import { finish } from "../answer.js";
import type { Kind, Surroundings } from "../kind.js";
import { Capture } from "../process/capture.js";
import { type Execution, execute } from "../process/execute.js";
import { isFile } from "../process/program.js";
import { environment, exitInWords, type Launch } from "../process/tree.js";
import { limitsOf } from "../process/wait.js";
import type { Answer, Call } from "../validator.js";
import { judge, type Reading, readingOf } from "./judge.js";
import { checkNamed, cwdOf, envOf, namedFiles } from "./named.js";
import { filled, filledLine, type Values } from "./shell.js";

function checkPlaceholders({ command, cwd, env }: CommandConfig, { output }: Reading): void {
  const text = JSON.stringify([command, cwd, env]);
  if (!text.includes("{corpus}")) {
    const remedy = 'Pass "{corpus}" to it, or set `cwd: "{corpus}"` if the path is written into the script.';
    throw new SettingError(
      ["command"],
      `{corpus} is not in the command, cwd or env, so it would never see a defect. ${remedy}`,
    );
  }
  if (output.format !== "exit-code" && output.from === "result" && !text.includes("{result}")) {
    throw new SettingError(["output", "from"], 'nothing tells the command where to write. Pass "{result}" to it.');
  }
}

function wordsOf({ command }: CommandConfig, values: Values): Pick<Launch, "program" | "args" | "shell"> {
  if (typeof command === "string") return { program: filledLine(command, values), args: [], shell: true };
  const [program = "", ...args] = command.map((word) => filled(String(word), values));
  return { program, args };
}

const notStarted = /^.*(?:: not found|command not found|: No such file or directory|: Permission denied)$/m;
const noScript = /^.*(?:can't open file '|Error: Cannot find module '|cannot open )(?:[^'\n]*\/)?([^'\n/:]+).*$/m;

/** The words of a shell or an interpreter that did not find what it was to run. */
function missingIn({ ending, stderr }: Execution, { command }: CommandConfig): string | undefined {
  if (typeof ending === "string" || !("code" in ending) || ending.code === 0) return undefined;
  const text = stderr.excerpt();
  if (ending.code === 126 || ending.code === 127) return notStarted.exec(text)?.[0] ?? noScript.exec(text)?.[0];
  const [line, name = ""] = noScript.exec(text) ?? [];
  return /\.([cm]?[jt]s|py|sh)$/.test(name) && String(command).includes(name) ? line : undefined;
}

export function openCommand(id: string, settings: CommandConfig, { directory, corpora }: Surroundings): Kind {
  const reading = readingOf(settings);
  checkPlaceholders(settings, reading);
  for (const corpus of corpora) checkNamed(settings, directory, corpus);
  // Once it has run, a program that is not found is a crash on that defect.
  let hasRun = false;

  function call(request: Call): Promise<Answer> {
    const values = { "{corpus}": request.corpus, "{result}": join(request.scratch, "result") };
    const cwd = cwdOf(settings, directory, request.root);
    const launch = { ...wordsOf(settings, values), cwd, env: environment(cwd, envOf(settings, values)) };
    return execute(launch, limitsOf(request), async (done) => {
      const missing = hasRun ? undefined : missingIn(done, settings);
      if (missing) {
        const said = visible(shortened(missing, 300));
        throw new GatespikeError(
          "missing-program",
          `Validator ${id} could not start: ${said}. Install it, or mend its path.`,
        );
      }
      hasRun = true;
      const result = isFile(values["{result}"]) ? new Capture(openSync(values["{result}"], "r")) : undefined;
      try {
        const answer = await judge(done, result, reading, request.signal);
        if (request.keepPrinted) {
          const exit = typeof done.ending === "string" ? "ended by gatespike" : exitInWords(done.ending);
          answer.printed = {
            exit,
            stdout: done.stdout.excerpt(),
            stderr: done.stderr.excerpt(),
            result: result?.excerpt(),
          };
        }
        return finish(answer, request, { cwd, directory });
      } finally {
        result?.close();
      }
    });
  }

  return {
    attributed: reading.output.format !== "exit-code",
    keepsState: false,
    start: () => ({ call, close: async () => {} }),
    files: () => corpora.flatMap((corpus) => namedFiles(settings, directory, corpus)),
    byHand(corpus) {
      const values = { "{corpus}": corpus, "{result}": `${corpus}.result` };
      const { program, args, shell } = wordsOf(settings, values);
      const env = Object.entries(envOf(settings, values)).map(([name, value]) => `${name}=${value}`);
      const words = shell ? ["sh", "-c", program] : [program, ...args];
      const line =
        shell && env.length === 0
          ? program
          : [...(env.length > 0 ? ["env", ...env] : []), ...words].map(shellWord).join(" ");
      return `cd ${shellWord(cwdOf(settings, directory, isFile(corpus) ? dirname(corpus) : corpus))} && ${line}`;
    },
  };
}
