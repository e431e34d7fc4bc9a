import * as fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { parseSettings } from "../../src/config/parse.js";
import { validatorSchema } from "../../src/config/validator-schema.js";
import { Corpus } from "../../src/data/backends/files/corpus.js";
import { loadPresets } from "../../src/plan/load-presets.js";
import { openValidator } from "../../src/validators/open.js";
import { filesOf, folder, read, repository, run, write } from "./project.js";

/** A validator in a new project with these files. `call` runs it on a copy of the corpus, with `changed` written over it. */
export async function validatorWith(
  settings,
  files = {},
  { path = "data", copyName = "copy", ...reading } = {},
) {
  const directory = folder({ "data/a.csv": "id\n1\n", ...files });
  const corpus = new Corpus({ path, ...reading }, directory);
  const validator = await openValidator("checks", parseSettings(validatorSchema, settings), {
    directory,
    corpora: [corpus],
    presets: loadPresets,
  });
  const callerOf = (one) => {
    const runner = one.start();
    onTestFinished(() => runner.close());
    return (changed = {}, more = {}) => {
      const sandbox = folder();
      const [root, scratch] = [join(sandbox, copyName), join(sandbox, "scratch")];
      write(root, {
        ...Object.fromEntries(corpus.files.map((file) => [file, corpus.bytes(file)])),
        ...changed,
      });
      fs.mkdirSync(scratch);
      const copy = corpus.isFile ? join(root, corpus.name) : root;
      return runner.call({
        corpus: copy,
        root,
        scratch,
        timeoutMs: 60_000,
        signal: new AbortController().signal,
        ...more,
      });
    };
  };
  return { validator, directory, call: callerOf(validator), callerOf };
}

/** One call's answer. */
export const answerOf = async (settings, files, options) =>
  (await validatorWith(settings, files, options)).call();

export const accepted = { rejected: false, blockers: [] };

export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return (
      process.platform !== "linux" || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, "utf8"))
    );
  } catch {
    return false;
  }
}

/** Each gate's recall, when a preset's example is run with these replacements made in one of its files. */
export async function recallsOf(preset, file, replacements = [], env = {}) {
  const root = folder(filesOf(join(repository, "corpora/tools", preset)));
  fs.symlinkSync(join(repository, "node_modules"), join(root, "node_modules"));
  const replace = (text, [from, to]) => {
    expect(text).toContain(from);
    return text.replace(from, to);
  };
  if (file) write(root, { [file]: replacements.reduce(replace, read(root, file)) });
  const { code, report, stderr } = await run(root, [], env);
  const recalls = Object.fromEntries(
    (report?.gates ?? []).map((gate) => [gate.id, gate.recall ?? gate.refusal.code]),
  );
  return { code, recalls, stderr };
}

/** Each blocker's code and place, on one line. */
export const placesOf = (answer) =>
  answer.blockers?.map(({ code, file, row, field }) =>
    [code, file, row, field].filter(Boolean).join(" "),
  ) ?? answer;
