// Calls module validators in this process, since each gate otherwise costs five fresh ones.
// Each runner gets a new instance of the module, but globals are shared and no time limit holds.
// Anything but a plain list of blockers from a JavaScript file is left to the real host.
import { pathToFileURL } from "node:url";
import { finish } from "../../dist/src/validators/answer.js";
import { answerOf } from "../../dist/src/validators/host/reply.js";

const checks = new WeakMap();
let instances = 0;

function canCallHere({ launch, load }, call) {
  const isPreset = load.options !== undefined;
  return (
    launch.program === process.execPath &&
    /\.m?js$/.test(load.file) &&
    !call.keepPrinted &&
    // A user's module may read files by relative paths.
    (isPreset || launch.cwd === process.cwd())
  );
}

async function loadCheck({ file, options }) {
  const exports = await import(`${pathToFileURL(file)}?instance=${instances++}`);
  if (options === undefined) return async (corpus) => ({ blockers: await exports.default(corpus) });
  const loaded = exports.load ? await exports.load(options) : options;
  return async (corpus) => {
    const value = await exports.default(corpus, loaded);
    return Array.isArray(value) ? { blockers: value } : value;
  };
}

async function replyOf(runner, corpus) {
  try {
    if (!checks.has(runner)) checks.set(runner, await loadCheck(runner.hosting.load));
    const reply = await checks.get(runner)(corpus);
    if (reply.blockers.every((blocker) => blocker.constructor === Object))
      return JSON.parse(JSON.stringify(reply));
  } catch {
    // The real host meets the same fault, and words it as users see it.
  }
  return undefined;
}

/** Changes this `HostRunner` class, from src or from dist, and gives the function that restores it. */
export function hostModulesHere(HostRunner) {
  const callInHost = HostRunner.prototype.call;
  HostRunner.prototype.call = async function (call) {
    const reply = canCallHere(this.hosting, call) && (await replyOf(this, call.corpus));
    if (!reply) return callInHost.call(this, call);
    const { cwd } = this.hosting.launch;
    return finish(answerOf(reply), call, { cwd, directory: cwd });
  };
  return () => {
    HostRunner.prototype.call = callInHost;
  };
}
