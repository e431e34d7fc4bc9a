import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { definePreset, SettingError } from "../../src/plugin.js";
import { frameOptions, frameSource, onlyOne, quietEnv, reference } from "../preset_kit/options.js";

function savedSuites(directory: string): string[] {
  return ["gx/expectations", "great_expectations/expectations", "expectations"]
    .filter((folder) => existsSync(join(directory, folder)))
    .flatMap((folder) => readdirSync(join(directory, folder), { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((name) => name.endsWith(".json"))
    .sort();
}

export const greatExpectations = definePreset({
  name: "great-expectations",
  summary: "Validates one file with a Great Expectations 1.x suite.",
  install: 'pip install "great-expectations>=1"',
  runtime: "python",
  options: z.strictObject({
    suite: z.string().optional().describe("The suite's JSON file, or `file.py:name`."),
    ...frameOptions,
    parameters: z.record(z.string(), z.json()).optional().describe("Values for the suite's $PARAMETERs."),
    failOn: z.enum(["critical", "warning", "info"]).optional().describe("The least severity that rejects the data."),
  }),
  async prepare(options, context) {
    const named = options.suite ?? onlyOne("suite", "suite in gx/expectations", savedSuites(context.directory));
    const suite = reference("suite", named, context);
    if (suite.path.endsWith(".py") && !suite.name) {
      throw new SettingError(["suite"], `name the suite too, as in ${named}:suite.`);
    }
    return {
      python: "gates/great-expectations/gatespike_gx.py",
      options: { ...options, suite, ...(await frameSource(options, context)) },
      packages: ["great-expectations"],
      optionalPackages: ["pandas"],
      env: { ...quietEnv, GX_ANALYTICS_ENABLED: "false" },
    };
  },
});
