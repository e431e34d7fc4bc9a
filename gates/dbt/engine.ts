// Which engine a dbt project runs on here, and whether that is its own.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { SettingError } from "../../src/plugin.js";
import { mapping, text } from "../preset_kit/loose.js";
import { topOf } from "../preset_kit/yaml.js";

export type Engine = "duckdb" | "postgres";

export const engineTitles: Record<Engine, string> = { duckdb: "DuckDB", postgres: "Postgres" };

interface EngineOptions {
  engine?: Engine | undefined;
  scratch?: string | undefined;
  profiles?: string | undefined;
  target?: string | undefined;
  env?: Record<string, string> | undefined;
}

/** A corpus on Postgres names a scratch server already. */
export function scratchOf(options: EngineOptions, ofCorpus?: string): string | undefined {
  const scratch = options.scratch ?? ofCorpus;
  if (options.engine === "duckdb" && scratch !== undefined)
    throw new SettingError(
      ["engine"],
      "is duckdb, but `scratch` is a Postgres server. Remove one.",
    );
  if (options.engine === "postgres" && scratch === undefined) {
    const remedy = "Add `scratch: $SCRATCH_URL`, a server on which databases may be made.";
    throw new SettingError(["engine"], `Postgres needs a server, and is never your own. ${remedy}`);
  }
  return scratch;
}

export function profilesOf(options: EngineOptions, project: string): string | undefined {
  return options.profiles ?? [join(project, "profiles.yml")].find((path) => existsSync(path));
}

/** `env_var` is all the Jinja that is read here. */
function withVariables(written: unknown, env: EngineOptions["env"]): string {
  const call = /\{\{\s*env_var\(\s*(["'])(\w+)\1\s*(?:,\s*(["'])(.*?)\3\s*)?\)[^}]*\}\}/g;
  return text(written).replace(
    call,
    (whole, _quote, name: string, _other, usual?: string) =>
      env?.[name] ?? process.env[name] ?? usual ?? whole,
  );
}

/** The project's target. Where it cannot be told which that is, all of them. None without a profile. */
export function ownTargets(
  options: EngineOptions,
  project: string,
  directory: string,
): { type: string; path: string }[] {
  const path = profilesOf(options, project);
  if (path === undefined) return [];
  const name = withVariables(topOf(join(project, "dbt_project.yml")).profile, options.env);
  const profile = mapping(topOf(resolve(directory, path))[name]);
  const outputs = mapping(profile.outputs);
  const chosen = outputs[options.target ?? withVariables(profile.target ?? "default", options.env)];
  const targets = chosen ? [chosen] : Object.values(outputs);
  return targets.map(mapping).map((one) => ({
    type: withVariables(one.type, options.env),
    path: withVariables(one.path, options.env),
  }));
}

/** The message of the finding `other-engine`, if it is due. */
export function otherEngine(
  options: EngineOptions,
  engine: Engine,
  own: readonly { type: string }[],
): string | undefined {
  const others = [...new Set(own.map(({ type }) => type))].filter(
    (type) => type && type !== engine,
  );
  if (options.engine !== undefined || others.length === 0) return undefined;
  const fault = `The project runs on ${others.join(" or ")}, and was measured on ${engineTitles[engine]}, where the same SQL can give another answer.`;
  const remedy = others.includes("postgres")
    ? "Name a Postgres server for private copies under `scratch`, or accept"
    : "Accept";
  return `${fault} ${remedy} the difference with \`engine: ${engine}\`.`;
}
