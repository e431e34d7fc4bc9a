import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, extname, join, relative, resolve } from "node:path";
import * as z from "zod";
import { definePreset, type PresetContext, SettingError } from "../../src/plugin.js";
import { onlyOne, quietEnv } from "../preset_kit/options.js";
import { topOf } from "../preset_kit/yaml.js";

const notDefinitions = ["!**/*.{sql,yml,yaml,py,jinja,csv}", "**/gatespike.*", "**/.user.yml"];

const isProject = (folder: string): boolean => existsSync(join(folder, "dbt_project.yml"));

/** The project around the corpus, else the one around or just below the configuration. */
function findProject(corpus: string, directory: string): string {
  for (const start of [corpus, directory]) {
    for (let folder = start; folder !== dirname(folder); folder = dirname(folder)) if (isProject(folder)) return folder;
  }
  const below = readdirSync(directory).filter((name) => isProject(join(directory, name)));
  return onlyOne("project", "folder with dbt_project.yml", below.sort());
}

function corpusPath({ corpora: [corpus, ...others] }: PresetContext): string {
  if (corpus && others.length === 0) return corpus.isFile ? join(corpus.root, corpus.files[0] ?? "") : corpus.root;
  throw new SettingError(["preset"], "a dbt validator takes one corpus. Give each corpus a validator of its own.");
}

/** The folders that dbt reads, and those that it writes. */
function layoutOf(project: string) {
  const settings = topOf(join(project, "dbt_project.yml"));
  const pathOf = (key: string, usual: string): string => resolve(project, String(settings[key] ?? usual));
  const listed = Object.entries(settings).flatMap(([key, value]) => (key.endsWith("-paths") ? [value].flat() : []));
  const outside = listed.map((path) => resolve(project, String(path))).filter((path) => existsSync(path));
  return {
    folders: [project, ...outside.filter((path) => relative(project, path).startsWith(".."))],
    generated: [pathOf("target-path", "target"), pathOf("log-path", "logs")],
    packages: pathOf("packages-install-path", "dbt_packages"),
  };
}

export const dbt = definePreset({
  name: "dbt",
  summary: "Builds a dbt project on DuckDB, with the corpus as its seeds or file sources.",
  install: "pip install dbt-core dbt-duckdb",
  runtime: "python",
  options: z.strictObject({
    project: z.string().optional().describe("The folder with dbt_project.yml."),
    corpusAt: z.string().optional().describe("Where the project expects the corpus, if that is not where it lies."),
    profiles: z.string().optional().describe("A profiles.yml with a DuckDB target. By default, the project's own."),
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
    const named = options.project?.replace(/(^|\/)dbt_project\.yml$/, "$1.");
    const project = resolve(context.directory, named ?? findProject(corpus, context.directory));
    if (!isProject(project)) throw new SettingError(["project"], `there is no dbt_project.yml in ${named}.`);
    const layout = layoutOf(project);
    const place = resolve(project, options.corpusAt ?? corpus);
    const isInFolder = context.corpora[0]?.isFile && extname(place) !== extname(corpus);
    const corpusAt = isInFolder ? join(place, basename(corpus)) : place;
    // The data is the corpus's to answer for, and is no part of the validator's identity.
    for (const folder of layout.folders) {
      const written = layout.generated.map((path) => `${relative(folder, path)}/**`);
      const data = relative(folder, corpusAt) || ".";
      context.file("project", folder, [...written, ...notDefinitions, data, join(data, "**/*.csv")]);
    }
    const profiles = options.profiles ?? [join(project, "profiles.yml")].find((path) => existsSync(path));
    // dbt runs in the project, so this path is the same in every call.
    const withCorpus = <Value>(value: Value): Value =>
      JSON.parse(JSON.stringify(value), (_key, part: unknown) =>
        typeof part === "string" ? part.replaceAll("{corpus}", () => relative(project, corpusAt) || ".") : part,
      );
    return {
      python: "gates/dbt/gatespike_dbt.py",
      options: {
        ...options,
        ...layout,
        project,
        corpus,
        corpusAt,
        profiles: profiles && context.file("profiles", profiles),
        vars: withCorpus(options.vars ?? {}),
      },
      packages: ["dbt-core", "dbt-duckdb", "duckdb"],
      env: { ...withCorpus(options.env ?? {}), ...quietEnv, DBT_SEND_ANONYMOUS_USAGE_STATS: "false" },
    };
  },
});
