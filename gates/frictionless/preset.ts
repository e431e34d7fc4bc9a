// The Frictionless preset: finds the descriptor in the corpus.
import { join } from "node:path";
import * as z from "zod";
import { definePreset, type PresetContext, SettingError } from "../../src/plugin.js";
import { hasKey } from "../preset_kit/definitions.js";
import { corpusFile, filesOf, onlyOne, quietEnv } from "../preset_kit/options.js";
import { packageFile } from "../preset_kit/paths.js";
import { descriptorName, usualName } from "./names.js";

/** Its name from the corpus's root. */
function descriptorOf(named: string | undefined, context: PresetContext): string {
  if (context.corpora.some(({ isFile }) => isFile)) {
    const remedy = "Set the corpus's `path` to the folder that holds the descriptor and its data.";
    throw new SettingError(
      ["preset"],
      `a one-file corpus is copied without its descriptor. ${remedy}`,
    );
  }
  if (named !== undefined) return corpusFile(["descriptor"], named, context);
  const found = filesOf(context).filter((file) => descriptorName.test(file));
  const atRoot = found.filter((file) => !file.includes("/"));
  const candidates = atRoot.length > 0 ? atRoot : found;
  return onlyOne("descriptor", "datapackage.json or .yaml in the corpus", candidates);
}

export default definePreset({
  name: "frictionless",
  title: "Frictionless",
  summary: "Validates a Frictionless data package that lies in the corpus.",
  install: "pip install frictionless",
  runtime: "python",
  options: z.strictObject({
    descriptor: z
      .string()
      .optional()
      .describe("The package or resource descriptor, from the corpus's root."),
    checklist: z.string().optional().describe("A Frictionless checklist file."),
    pickErrors: z.array(z.string()).optional(),
    skipErrors: z.array(z.string()).optional(),
    limitRows: z.int().positive().optional(),
    limitErrors: z.int().positive().optional(),
  }),
  prepare(options, context) {
    const descriptor = descriptorOf(options.descriptor, context);
    for (const { root } of context.corpora) context.file("descriptor", join(root, descriptor));
    const checklist =
      options.checklist === undefined ? undefined : context.file("checklist", options.checklist);
    return {
      python: packageFile("gates/frictionless/gatespike_frictionless.py"),
      options: { ...options, descriptor, checklist },
      packages: ["frictionless"],
      oldest: { frictionless: "5.0" },
      measuredWith: { loading: `by Frictionless, as ${descriptor} describes it`, options },
      env: quietEnv,
    };
  },
  claims: {
    extensions: [".json", ".yaml", ".yml"],
    suspects: (file, source) =>
      usualName.test(file) ||
      (["path", "schema"].every((key) => hasKey(source, key)) &&
        ["resources", "fields"].some((key) => hasKey(source, key))),
    definitions: ({ descriptor }, context) =>
      context.corpora.map(({ root }) =>
        join(root, descriptorOf(descriptor as string | undefined, context)),
      ),
    read: async (definition, context) =>
      (await import("./claims.js")).readClaims(definition, context),
  },
});
