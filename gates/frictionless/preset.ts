import { join } from "node:path";
import * as z from "zod";
import { definePreset, SettingError } from "../../src/plugin.js";
import { corpusFile, filesOf, onlyOne, quietEnv } from "../preset_kit/options.js";

const descriptorName = /(^|[/.])data(package|resource)\.(json|ya?ml)$|\.(package|resource)\.(json|ya?ml)$/;

export const frictionless = definePreset({
  name: "frictionless",
  summary: "Validates a Frictionless data package that lies in the corpus.",
  install: "pip install frictionless",
  runtime: "python",
  options: z.strictObject({
    descriptor: z.string().optional().describe("The package or resource descriptor, from the corpus's root."),
    checklist: z.string().optional().describe("A Frictionless checklist file."),
    pickErrors: z.array(z.string()).optional(),
    skipErrors: z.array(z.string()).optional(),
    limitRows: z.int().positive().optional(),
    limitErrors: z.int().positive().optional(),
  }),
  prepare(options, context) {
    if (context.corpora.some(({ isFile }) => isFile)) {
      const remedy = "Set the corpus's `path` to the folder that holds the descriptor and its data.";
      throw new SettingError(["preset"], `a one-file corpus is copied without its descriptor. ${remedy}`);
    }
    const found = filesOf(context).filter((file) => descriptorName.test(file));
    const atRoot = found.filter((file) => !file.includes("/"));
    const descriptor =
      options.descriptor === undefined
        ? onlyOne("descriptor", "datapackage.json or .yaml in the corpus", atRoot.length > 0 ? atRoot : found)
        : corpusFile(["descriptor"], options.descriptor, context);
    for (const { root } of context.corpora) context.file("descriptor", join(root, descriptor));
    const checklist = options.checklist === undefined ? undefined : context.file("checklist", options.checklist);
    return {
      python: "gates/frictionless/gatespike_frictionless.py",
      options: { ...options, descriptor, checklist },
      packages: ["frictionless"],
      env: quietEnv,
    };
  },
});
