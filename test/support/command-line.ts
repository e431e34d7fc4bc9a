// Calls the built command line in this process, which saves loading it again for every command.
// Use `gatespikeProcess` to see signals, crashes, time limits or the globals of a module validator,
// and to rewrite a configuration or corruptor module between commands: Node keeps what it has loaded.
import { vi } from "vitest";

// Loaded only when a command is called: the mutation tests run without dist.
const load = (path) => import(new URL(path, import.meta.url).href);

function setEnvironment(values) {
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined) delete process.env[name];
    else process.env[name] = value;
  }
}

async function call(cwd, args, env) {
  const { runCommandLine } = await load("../../dist/src/cli/command-line.js");
  const { HostRunner } = await load("../../dist/src/validators/host/runner.js");
  const { hostModulesHere } = await load("./module-host.mjs");
  const output = { stdout: "", stderr: "" };
  const cwdBefore = process.cwd();
  const envBefore = Object.fromEntries(Object.keys(env).map((name) => [name, process.env[name]]));
  process.chdir(cwd);
  setEnvironment(env);
  const spies = ["stdout", "stderr"].map((name) =>
    vi.spyOn(process[name], "write").mockImplementation((text) => {
      output[name] += text;
      return true;
    }),
  );
  const restoreHost = hostModulesHere(HostRunner);
  try {
    const code = await runCommandLine(args, new AbortController().signal);
    return { code, signal: null, ...output };
  } finally {
    restoreHost();
    for (const spy of spies) spy.mockRestore();
    setEnvironment(envBefore);
    process.chdir(cwdBefore);
  }
}

let lastCall: Promise<unknown> = Promise.resolve();

/** Calls take turns, since a process has one folder, one environment and one output. */
export function callCommandLine(cwd, args, env = {}) {
  const result = lastCall.then(() => call(cwd, args, env));
  lastCall = Promise.allSettled([result]);
  return result;
}
