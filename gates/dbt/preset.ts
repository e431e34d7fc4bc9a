// The dbt preset: finds the project, and the place in it for the corpus.
import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, extname, join, relative, resolve } from "node:path";
import * as z from "zod";
import { definePreset, type PresetContext, SettingError } from "../../src/plugin.js";
import { onlyOne, quietEnv } from "../preset_kit/options.js";
import { packageFile } from "../preset_kit/paths.js";
import { topOf } from "../preset_kit/yaml.js";
import { codes } from "./codes.js";
import {
  type Engine,
  engineTitles,
  otherEngine,
  ownTargets,
  profilesOf,
  scratchOf,
} from "./engine.js";
import { exactExpect } from "./exact-test.js";

const notDefinitions = ["!**/*.{sql,yml,yaml,py,jinja,csv}", "**/gatespike.*", "**/.user.yml"];

const isProject = (folder: string): boolean => existsSync(join(folder, "dbt_project.yml"));

/** The project around the corpus, else the one around or just below the configuration. */
function findProject(corpus: string, directory: string): string {
  for (const start of [corpus, directory]) {
    for (let folder = start; folder !== dirname(folder); folder = dirname(folder))
      if (isProject(folder)) return folder;
  }
  const below = readdirSync(directory).filter((name) => isProject(join(directory, name)));
  return onlyOne("project", "folder with dbt_project.yml", below.sort());
}

function corpusPath({ corpora: [corpus, ...others] }: PresetContext): string {
  if (corpus && others.length === 0)
    return corpus.isFile ? join(corpus.root, corpus.files[0] ?? "") : corpus.root;
  throw new SettingError(
    ["preset"],
    "a dbt validator takes one corpus. Give each corpus a validator of its own.",
  );
}

/** The folders that dbt reads, and those that it writes. */
function layoutOf(project: string) {
  const settings = topOf(join(project, "dbt_project.yml"));
  const pathOf = (key: string, usual: string): string =>
    resolve(project, String(settings[key] ?? usual));
  const listed = Object.entries(settings).flatMap(([key, value]) =>
    key.endsWith("-paths") ? [value].flat() : [],
  );
  const outside = listed
    .map((path) => resolve(project, String(path)))
    .filter((path) => existsSync(path));
  return {
    folders: [project, ...outside.filter((path) => relative(project, path).startsWith(".."))],
    generated: [pathOf("target-path", "target"), pathOf("log-path", "logs")],
    packages: pathOf("packages-install-path", "dbt_packages"),
  };
}

function projectOf(given: string | undefined, context: PresetContext): string {
  const { directory } = context;
  const named = given?.replace(/(^|\/)dbt_project\.yml$/, "$1.");
  const project = resolve(directory, named ?? findProject(corpusPath(context), directory));
  if (isProject(project)) return project;
  throw new SettingError(["project"], `there is no dbt_project.yml in ${named}.`);
}

function engineOf(options: Parameters<typeof scratchOf>[0], { corpora }: PresetContext) {
  const scratch = scratchOf(options, corpora[0]?.settings.postgres?.scratch);
  const engine: Engine = scratch === undefined ? "duckdb" : "postgres";
  return { engine, scratch };
}

/** Which of the two ways a figure is for. A validator that builds may also have gates that name a file. */
function wayOf(at: string | undefined, engine: Engine) {
  const database = `a ${engineTitles[engine]} database that is thrown away`;
  if (at !== "model") {
    const loading = `the project's seeds and file sources, built in ${database}`;
    return { spiked: "in the seeds", loading };
  }
  const loading = `built once in ${database}, and built again for each defect in a file`;
  return { spiked: "at the model unless a gate names a file", loading };
}

export default definePreset({
  name: "dbt",
  summary: "Builds a dbt project in a private database, and spikes its models or its seeds.",
  install: "pip install dbt-core dbt-duckdb",
  runtime: "python",
  options: z.strictObject({
    project: z.string().optional().describe("The folder with dbt_project.yml."),
    at: z
      .enum(["model", "seeds"])
      .optional()
      .describe("Where defects go. The default is `model` with `derive`, and else `seeds`."),
    scratch: z
      .string()
      .min(1)
      .optional()
      .describe("The URL of a Postgres server to build on, or $NAME for a variable."),
    engine: z
      .enum(["duckdb", "postgres"])
      .optional()
      .describe("Accepts this engine in the place of the project's own."),
    corpusAt: z
      .string()
      .optional()
      .describe("Where the project expects the corpus, if that is not where it lies."),
    profiles: z.string().optional().describe("A profiles.yml. By default, the project's own."),
    target: z.string().optional(),
    commands: z
      .array(z.enum(["build", "seed", "snapshot", "run", "test"]))
      .min(1)
      .default(["build"]),
    select: z.string().optional(),
    exclude: z.string().optional(),
    vars: z.record(z.string(), z.json()).optional(),
    env: z.record(z.string(), z.string()).optional(),
  }),
  prepare(options, context) {
    const corpus = corpusPath(context);
    const project = projectOf(options.project, context);
    const layout = layoutOf(project);
    const place = resolve(project, options.corpusAt ?? corpus);
    const isInFolder = context.corpora[0]?.isFile && extname(place) !== extname(corpus);
    const corpusAt = isInFolder ? join(place, basename(corpus)) : place;
    // The data is the corpus's to answer for, and is no part of the validator's identity.
    for (const folder of layout.folders) {
      const written = layout.generated.map((path) => `${relative(folder, path)}/**`);
      const data = relative(folder, corpusAt) || ".";
      context.file("project", folder, [
        ...written,
        ...notDefinitions,
        data,
        join(data, "**/*.csv"),
      ]);
    }
    const profiles = profilesOf(options, project);
    const { engine, scratch } = engineOf(options, context);
    const adapter = `dbt-${engine}`;
    // dbt runs in the project, so this path is the same in every call.
    const withCorpus = <Value>(value: Value): Value =>
      JSON.parse(JSON.stringify(value), (_key, part: unknown) =>
        typeof part === "string"
          ? part.replaceAll("{corpus}", () => relative(project, corpusAt) || ".")
          : part,
      );
    return {
      python: packageFile("gates/dbt/gatespike_dbt.py"),
      options: {
        ...options,
        ...layout,
        codes,
        engine,
        // Its password must reach no command line.
        scratch: undefined,
        isDatabase: context.corpora[0]?.isFile && extname(corpus) === ".duckdb",
        project,
        corpus,
        corpusAt,
        profiles: profiles && context.file("profiles", profiles),
        vars: withCorpus(options.vars ?? {}),
      },
      scratch,
      install: `pip install dbt-core ${adapter}`,
      packages: ["dbt-core", adapter, ...(engine === "duckdb" ? ["duckdb"] : [])],
      oldest: { "dbt-core": "1.8", [adapter]: "1.8" },
      measuredWith: {
        engine: engineTitles[engine],
        ...wayOf(options.at, engine),
        options: {
          commands: options.commands,
          target: options.target,
          select: options.select,
          exclude: options.exclude,
          // Their values may be secrets.
          vars: Object.keys(options.vars ?? {}),
          env: Object.keys(options.env ?? {}),
        },
      },
      env: {
        ...withCorpus(options.env ?? {}),
        ...quietEnv,
        DBT_SEND_ANONYMOUS_USAGE_STATS: "false",
      },
    };
  },
  builds({ at, scratch }, derives) {
    const isAtModel = at === "model" || (at === undefined && derives);
    return isAtModel ? { options: { at: "model" }, scratch } : undefined;
  },
  otherEngine(options, context) {
    const own = ownTargets(options, projectOf(options.project, context), context.directory);
    return otherEngine(options, engineOf(options, context).engine, own);
  },
  exactExpect,
  claims: {
    extensions: [".yml"],
    generatedFolders: ["target", "dbt_packages", "dbt_modules"],
    suspects: (file) => basename(file) === "dbt_project.yml",
    definitions: ({ project }, context) => [
      join(projectOf(project as string | undefined, context), "dbt_project.yml"),
    ],
    read: async (definition, context) =>
      (await import("./claims.js")).readClaims(definition, context),
  },
});
