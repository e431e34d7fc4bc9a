// The validator that is a Python function: forked for each call, or started anew.
import { GatespikeError } from "../../base/errors.js";
import { suggestion } from "../../base/nearest.js";
import { shipped } from "../../base/package.js";
import { shellWord } from "../../base/text.js";
import { shown } from "../../config/document.js";
import { complaintIn } from "../answer.js";
import { deadlocked, type Hosting, HostRunner } from "../host/runner.js";
import type { Kind } from "../kind.js";
import { execute } from "../process/execute.js";
import { environment, type Launch } from "../process/tree.js";
import { limitsOf } from "../process/wait.js";
import type { Answer, Runner } from "../validator.js";

export interface PythonSettings {
  interpreter: string;
  file: string;
  function: string;
  warm: boolean;
  env?: Record<string, string> | undefined;
  preset?: {
    options: unknown;
    install: string;
    packages: readonly string[];
    optionalPackages: readonly string[];
  };
}

const notice =
  "did not pass the control in a forked Python, so each call starts a new one, which is slower. Set `warm: false` to go straight to that.";

function refusalOf(id: string, settings: PythonSettings): Hosting["refusal"] {
  return (missing) => {
    if (!("package" in missing)) {
      const names = "function" in missing ? missing.function : [];
      const fault = `${shown(settings.file)} has no function "${settings.function}". ${suggestion(settings.function, names)}`;
      return new GatespikeError("missing-module", `Validator ${id}: ${fault}`);
    }
    const remedy = settings.preset
      ? `Install it with \`${settings.preset.install}\``
      : "Install it";
    const fault = `needs "${missing.package}", which ${settings.interpreter} does not have.`;
    return new GatespikeError(
      "missing-module",
      `Validator ${id} ${fault} ${remedy}, or name another Python with \`interpreter\`.`,
    );
  };
}

const isDeadlock = (answer: Answer): boolean => "error" in answer && answer.detail === deadlocked;

/** macOS aborts a fork that is the first to use some of its system libraries. */
const isAbort = (answer: Answer): boolean =>
  "error" in answer && /^It ended with signal SIG(ABRT|SEGV|BUS|ILL|TRAP) /.test(answer.detail);

/**
 * Forks for each call. A deadlock or an abort in the first control is the answer, so that the run falls back and says so.
 * One that only a defect brings on must not count against the gate: that call is made cold, and if the fork was at
 * fault, so are this runner's later ones.
 */
function warmRunners(hosting: Omit<Hosting, "mode">): () => Runner {
  let hasAnswered = false;
  return () => {
    const warm = new HostRunner({ ...hosting, mode: "fork" });
    const cold = new HostRunner({ ...hosting, mode: "once" });
    let forks = true;
    return {
      async call(call) {
        if (!forks) return cold.call(call);
        const answer = await warm.call(call);
        if (!(isDeadlock(answer) || isAbort(answer)) || !hasAnswered) {
          hasAnswered ||= !("error" in answer);
          return answer;
        }
        const again = await cold.call(call);
        forks = isAbort(again) || ("error" in again && again.error === "timeout");
        return again;
      },
      close: () => warm.close(),
    };
  };
}

async function versionsOf(
  launch: Launch,
  names: readonly string[],
): Promise<Record<string, string>> {
  const limits = limitsOf({ timeoutMs: 120_000, signal: new AbortController().signal });
  return execute(
    { ...launch, args: [...launch.args, "--versions", ...names] },
    limits,
    ({ stdout, stderr }) => {
      const line = /^\{.*\}$/m.exec(stdout.excerpt())?.[0];
      if (line) return JSON.parse(line) as Record<string, string>;
      const said = complaintIn(stderr.excerpt());
      throw new GatespikeError(
        "missing-program",
        `${launch.program} is not a working Python 3.9 or later. ${said}`,
      );
    },
  );
}

export function pythonKind(id: string, settings: PythonSettings, directory: string): Kind {
  const { interpreter, file, preset } = settings;
  const host = shipped("src/validators/python/gatespike_host.py");
  // With one hash seed, a set is listed in the same order in every process.
  const own = { PYTHONHASHSEED: process.env.PYTHONHASHSEED ?? "0", ...settings.env };
  const launch = {
    program: interpreter,
    args: [host],
    cwd: directory,
    env: environment(directory, own),
  };
  const forPreset = preset && {
    options: preset.options,
    packages: preset.packages,
    path: shipped("gates"),
  };
  const load = { file, function: settings.function, preset: forPreset };
  const refusal = refusalOf(id, settings);
  const hosting = { launch, load, refusal, needsFolder: preset !== undefined };
  const cold: Kind = {
    attributed: true,
    keepsState: false,
    start: () => new HostRunner({ ...hosting, mode: "once" }),
    files: () => [file],
    async version() {
      if (!preset) return undefined;
      const versions = await versionsOf(launch, [...preset.packages, ...preset.optionalPackages]);
      const absent = preset.packages.find((name) => !versions[name]);
      if (absent) throw refusal({ package: absent });
      return versions;
    },
    byHand(corpus) {
      const env = Object.entries(settings.env ?? {}).map(
        ([name, value]) => `${name}=${shellWord(value)} `,
      );
      const words = [interpreter, "-B", host, JSON.stringify(load), corpus];
      return `cd ${shellWord(directory)} && ${env.join("")}${words.map(shellWord).join(" ")}`;
    },
  };
  if (!settings.warm || process.platform === "win32") return cold;
  return {
    ...cold,
    start: warmRunners(hosting),
    fallback: { kind: cold, notice: `Validator ${id} ${notice}` },
  };
}
