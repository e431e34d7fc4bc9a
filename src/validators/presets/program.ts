// The validator of a preset that starts a program and reads it in its own way.
import { resolve } from "node:path";
import { GatespikeError, messageOf } from "../../base/errors.js";
import { shellWord } from "../../base/text.js";
import { isPostgresUrl } from "../../data/backends/postgres/address.js";
import { finish, unreadable } from "../answer.js";
import { answerOf } from "../host/reply.js";
import type { Kind } from "../kind.js";
import { Unreadable } from "../output/parts.js";
import { wholeText } from "../output/read.js";
import { cutShort, execute } from "../process/execute.js";
import { environment, exitInWords } from "../process/tree.js";
import { type Limits, limitsOf } from "../process/wait.js";
import type { Answer, CallRequest, Printed } from "../validator.js";
import type { Finished, ProgramRun } from "./preset.js";

class CutShort extends Error {
  constructor(readonly answer: ReturnType<typeof cutShort>) {
    super(answer.detail);
  }
}

export function programKind(tool: ProgramRun, program: string, directory: string): Kind {
  function run(
    args: readonly string[],
    limits: Limits,
    printed?: Printed,
    env?: CallRequest["env"],
  ): Promise<Finished> {
    const launch = {
      program,
      args,
      cwd: directory,
      env: environment(directory, { ...env, ...tool.env }),
    };
    return execute(launch, limits, ({ ending, stdout, stderr }) => {
      if (printed) Object.assign(printed, { stdout: stdout.excerpt(), stderr: stderr.excerpt() });
      if (typeof ending === "string") throw new CutShort(cutShort(ending));
      if (printed) printed.exit = exitInWords(ending);
      if ("signal" in ending) throw new Error(`It ended with ${exitInWords(ending)}.`);
      return { code: ending.code, stdout: wholeText(stdout), stderr: wholeText(stderr) };
    });
  }

  async function answer(call: CallRequest, printed: Printed): Promise<Answer> {
    const { corpus, scratch } = call;
    const limits = limitsOf(call);
    try {
      const found = await tool.check({
        corpus,
        scratch,
        run: (args) => run(args, limits, printed, call.env),
      });
      if (Array.isArray(found)) return answerOf({ blockers: found });
      return answerOf(Array.isArray(found?.blockers) ? found : { returned: "something else" });
    } catch (error) {
      call.signal.throwIfAborted();
      if (error instanceof GatespikeError) throw error;
      if (error instanceof CutShort) return error.answer;
      return error instanceof Unreadable
        ? unreadable(error)
        : { error: "crash", detail: messageOf(error) };
    }
  }

  async function call(request: CallRequest): Promise<Answer> {
    const printed: Printed = {};
    return finish({ ...(await answer(request, printed)), printed }, request, {
      cwd: directory,
      directory,
    });
  }

  async function version(): Promise<string | undefined> {
    const limits = limitsOf({ timeoutMs: 60_000, signal: new AbortController().signal });
    try {
      const { stdout } = await run(tool.versionArguments, limits);
      // The rest of the line may describe this machine.
      return /\d+(\.\d+)+/.exec(stdout)?.[0];
    } catch (error) {
      if (error instanceof GatespikeError) throw error;
      throw new GatespikeError(
        "missing-program",
        `${program} did not tell its version. ${messageOf(error)} Install a build that runs on this machine.`,
        { cause: error },
      );
    }
  }

  return {
    attributed: true,
    keepsState: false,
    start: () => ({ call, close: async () => {} }),
    files: () => [],
    version,
    byHand(corpus) {
      const lines = tool
        .byHand(isPostgresUrl(corpus) ? corpus : resolve(corpus))
        .map((args) => [program, ...args].map(shellWord).join(" "));
      return [`cd ${shellWord(directory)}`, ...lines].join(" && ");
    },
  };
}
