// The validator that is a command: one process for each call.
import { openSync } from "node:fs";
import { dirname, join } from "node:path";
import { GatespikeError, SettingError } from "../../base/errors.js";
import { shellWord, shortened, visible } from "../../base/text.js";
import type { CommandConfig } from "../../config/validator-schema.js";
import { isPostgresUrl } from "../../data/backends/postgres/address.js";
import { finish } from "../answer.js";
import type { Kind, Surroundings } from "../kind.js";
import { Noise } from "../output/text/noise.js";
import { Capture } from "../process/capture.js";
import { type Execution, execute } from "../process/execute.js";
import { isFile } from "../process/program.js";
import { environment, exitInWords, type Launch } from "../process/tree.js";
import { limitsOf } from "../process/wait.js";
import { Scrubber } from "../scrub.js";
import type { Answer, CallRequest } from "../validator.js";
import { intoCopy } from "./environment.js";
import { judge, type Reading, readingOf } from "./judge.js";
import { checkNamed, cwdOf, envOf, isCorpusData, liesInCorpus, namedFiles } from "./named.js";
import { filled, filledLine, hasPlaceholder, type Values } from "./shell.js";

function checkPlaceholders(
  { command, cwd, env }: CommandConfig,
  { output }: Reading,
  corpora: Surroundings["corpora"],
): void {
  const text = JSON.stringify([command, cwd, env]);
  // A copy on a server is found through the PG* variables too.
  const isOnServer = ({ databases }: (typeof corpora)[number]): boolean =>
    databases[0]?.engine === "postgres";
  if (!hasPlaceholder(text, "{corpus}") && !(corpora.length > 0 && corpora.every(isOnServer))) {
    const remedy =
      'Pass "{corpus}" to it, or set `cwd: "{corpus}"` if the path is written into the script.';
    throw new SettingError(
      ["command"],
      `{corpus} is not in the command, cwd or env, so it would never see a defect. ${remedy}`,
    );
  }
  if (
    output.format !== "exit-code" &&
    output.from === "result" &&
    !hasPlaceholder(text, "{result}")
  ) {
    throw new SettingError(
      ["output", "from"],
      'nothing tells the command where to write. Pass "{result}" to it.',
    );
  }
}

function wordsOf(
  { command }: CommandConfig,
  values: Values,
): Pick<Launch, "program" | "args" | "shell"> {
  if (typeof command === "string")
    return { program: filledLine(command, values), args: [], shell: true };
  const [program = "", ...args] = command.map((word) => filled(String(word), values));
  return { program, args };
}

const notStarted =
  /^.*(?:: not found|command not found|: No such file or directory|: Permission denied)$/m;
const noScript =
  /^.*(?:can't open file '|Error: Cannot find module '|cannot open )(?:[^'\n]*\/)?([^'\n/:]+).*$/m;

/** The words of a shell or an interpreter that did not find what it was to run. */
function missingIn({ ending, stderr }: Execution, { command }: CommandConfig): string | undefined {
  if (typeof ending === "string" || !("code" in ending) || ending.code === 0) return undefined;
  const text = stderr.excerpt();
  if (ending.code === 126 || ending.code === 127)
    return notStarted.exec(text)?.[0] ?? noScript.exec(text)?.[0];
  const [line, name = ""] = noScript.exec(text) ?? [];
  return /\.([cm]?[jt]s|py|sh)$/.test(name) && String(command).includes(name) ? line : undefined;
}

export function openCommand(
  id: string,
  settings: CommandConfig,
  { directory, corpora }: Surroundings,
): Kind {
  const reading = readingOf(settings);
  checkPlaceholders(settings, reading, corpora);
  for (const corpus of corpora) checkNamed(settings, directory, corpus);
  const isText = reading.output.format === "text";
  // Runners cut their lines to the terminal's width, which must not decide what is read.
  const width: Record<string, string> = isText ? { COLUMNS: "200" } : {};
  // Once it has run, a program that is not found is a crash on that defect.
  let hasRun = false;

  function call(request: CallRequest, noise: Noise): Promise<Answer> {
    const values = {
      "{corpus}": request.corpus,
      "{result}": join(request.scratch, "result"),
      "{url}": request.url,
    };
    const cwd = cwdOf(settings, directory, request.root);
    const launch = {
      ...wordsOf(settings, values),
      cwd,
      env: intoCopy(
        environment(cwd, { ...request.env, ...width, ...envOf(settings, values) }),
        request.moves,
      ),
    };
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
      const result = isFile(values["{result}"])
        ? new Capture(openSync(values["{result}"], "r"))
        : undefined;
      try {
        const { learns = false } = request;
        const scrub = (text: string): string =>
          new Scrubber({ ...request, cwd, directory }).text(text);
        const answer = await judge(done, result, reading, request.signal, { noise, learns, scrub });
        if (request.keepPrinted) {
          const exit =
            typeof done.ending === "string" ? "ended by gatespike" : exitInWords(done.ending);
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
    learnsNoise: isText,
    start() {
      const noise = new Noise();
      return { call: (request) => call(request, noise), close: async () => {} };
    },
    files: () => corpora.flatMap((corpus) => namedFiles(settings, directory, corpus)),
    isPinnedElsewhere: () =>
      corpora.length > 0 && corpora.every((corpus) => liesInCorpus(settings, directory, corpus)),
    isData: (path) => corpora.some((corpus) => isCorpusData(path, corpus)),
    byHand(corpus) {
      const url = isPostgresUrl(corpus) ? corpus : undefined;
      const values = {
        "{corpus}": corpus,
        "{result}": url ? "result" : `${corpus}.result`,
        "{url}": url,
      };
      const { program, args, shell } = wordsOf(settings, values);
      const env = Object.entries(envOf(settings, values)).map(
        ([name, value]) => `${name}=${value}`,
      );
      const words = shell ? ["sh", "-c", program] : [program, ...args];
      const prefix = env.length > 0 ? ["env", ...env] : [];
      const isBareLine = shell && env.length === 0;
      const line = isBareLine ? program : [...prefix, ...words].map(shellWord).join(" ");
      const root = isFile(corpus) ? dirname(corpus) : corpus;
      return `cd ${shellWord(cwdOf(settings, directory, url ? directory : root))} && ${line}`;
    },
  };
}
