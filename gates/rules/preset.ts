// The preset for a rule corpus, whose checks ship with gatespike.
import { definePreset, SettingError } from "../../src/plugin.js";
import { packageFile } from "../preset_kit/paths.js";
import { ruleOptions } from "./check.js";

export default definePreset({
  name: "rules",
  summary:
    "The five checks of a rule corpus: citations, contradictions, horizon, supersessions and attestations.",
  install: "npm install gatespike",
  runtime: "node",
  options: ruleOptions,
  prepare(options, { corpora }) {
    if (corpora.some((corpus) => corpus.isFile)) {
      throw new SettingError(
        ["preset"],
        "a rule corpus is a folder. Set its `path` to the one that holds corpus.json.",
      );
    }
    // The checks are gatespike's own code, whose version is in every preset's identity.
    const measuredWith = { loading: "read by gatespike, as corpus.json lays it out", options };
    return {
      module: packageFile("dist/gates/rules/check.js"),
      options,
      version: "built in",
      measuredWith,
    };
  },
});
