// The Great Expectations preset: finds the suite, and the file that it is for.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { definePreset, type PresetContext, SettingError } from "../../src/plugin.js";
import { hasKey } from "../preset_kit/definitions.js";
import {
  frameLoading,
  frameOptions,
  frameSource,
  onlyOne,
  quietEnv,
  reference,
} from "../preset_kit/options.js";
import { packageFile } from "../preset_kit/paths.js";

function savedSuites(directory: string): string[] {
  return ["gx/expectations", "great_expectations/expectations", "expectations"]
    .filter((folder) => existsSync(join(directory, folder)))
    .flatMap((folder) =>
      readdirSync(join(directory, folder), { recursive: true }).map((name) => `${folder}/${name}`),
    )
    .filter((name) => name.endsWith(".json"))
    .sort();
}

function suiteOf(named: string | undefined, { directory }: PresetContext): string {
  return named ?? onlyOne("suite", "suite in gx/expectations", savedSuites(directory));
}

export default definePreset({
  name: "great-expectations",
  title: "Great Expectations",
  summary: "Validates one file with a Great Expectations 1.x suite.",
  install: 'pip install "great-expectations>=1"',
  runtime: "python",
  options: z.strictObject({
    suite: z
      .string()
      .optional()
      .describe(
        "The suite's JSON file, or `file.py:name`: a suite, or a function that returns one or a validation result.",
      ),
    ...frameOptions,
    parameters: z
      .record(z.string(), z.json())
      .optional()
      .describe("Values for the suite's $PARAMETERs."),
    failOn: z
      .enum(["critical", "warning", "info"])
      .optional()
      .describe(
        "The least severity that rejects the data. By default any does, as in a checkpoint.",
      ),
  }),
  async prepare(options, context) {
    const named = suiteOf(options.suite, context);
    const suite = reference("suite", named, context);
    if (suite.path.endsWith(".py") && !suite.name) {
      throw new SettingError(["suite"], `name the suite too, as in ${named}:suite.`);
    }
    const source = await frameSource(options, context);
    return {
      python: packageFile("gates/great-expectations/gatespike_gx.py"),
      options: { ...options, suite, ...source },
      measuredWith: {
        engine: "pandas",
        loading: frameLoading(options, source),
        options: {
          failOn: options.failOn ?? "info",
          read: options.read,
          parameters: Object.keys(options.parameters ?? {}),
        },
      },
      packages: ["great-expectations"],
      oldest: { "great-expectations": "1.0" },
      optionalPackages: ["pandas"],
      env: { ...quietEnv, GX_ANALYTICS_ENABLED: "false" },
    };
  },
  claims: {
    extensions: [".json", ".py"],
    generatedFolders: ["uncommitted"],
    suspects: (file, source) =>
      file.endsWith(".py") ? /ExpectationSuite\(/.test(source) : hasKey(source, "expectations"),
    definitions: ({ suite }, context) => [
      reference("suite", suiteOf(suite as string | undefined, context), context).path,
    ],
    read: async (definition, context) =>
      (await import("./claims.js")).readClaims(definition, context),
  },
});
