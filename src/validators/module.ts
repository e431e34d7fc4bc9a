// The validator that is a JavaScript or TypeScript function.
import { GatespikeError } from "../base/errors.js";
import { shipped } from "../base/package.js";
import { shellWord } from "../base/text.js";
import { shown } from "../config/document.js";
import { type Hosting, HostRunner } from "./host/runner.js";
import type { Kind } from "./kind.js";
import { environment } from "./process/tree.js";

/** A module's default export, called in a process that is kept between calls. Only a preset has `options`. */
export function moduleKind(id: string, file: string, directory: string, options?: unknown): Kind {
  const host = shipped("dist/src/validators/host/node-host.js");
  const hosting: Hosting = {
    launch: {
      program: process.execPath,
      args: [host],
      cwd: directory,
      env: environment(directory),
    },
    load: { file, options },
    mode: "shared",
    refusal(missing) {
      if ("setting" in missing)
        return new GatespikeError("invalid-configuration", `validators.${id}.${missing.setting}`);
      const fault =
        "package" in missing
          ? `needs "${missing.package}", which cannot be found. Install it, or mend the path.`
          : "has no default export that is a function. Write `export default function check(corpus) { … }`.";
      return new GatespikeError(
        "missing-module",
        `Validator ${id}${options ? "" : ` (${shown(file)})`} ${fault}`,
      );
    },
  };
  return {
    attributed: true,
    keepsState: true,
    start: () => new HostRunner(hosting),
    files: () => [file],
    byHand(corpus) {
      const words = [
        "node",
        host,
        file,
        corpus,
        ...(options === undefined ? [] : [JSON.stringify(options)]),
      ];
      return `cd ${shellWord(directory)} && ${words.map(shellWord).join(" ")}`;
    },
  };
}
