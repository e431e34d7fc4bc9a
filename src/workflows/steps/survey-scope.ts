// What a survey is about: the user's command, the configured validators, or the checks that `init` would find.

import { existsSync, statSync } from "node:fs";
import { basename, relative, resolve, sep } from "node:path";
import { GatespikeError } from "../../base/errors.js";
import { nameFrom, withoutDotSlash } from "../../base/files.js";
import { shellWord } from "../../base/text.js";
import type { CorpusConfig } from "../../config/corpus-schema.js";
import { configNames, loadUngated, pairOf } from "../../config/load.js";
import type { ValidatorConfig } from "../../config/validator-schema.js";
import { openDataset } from "../../data/backends/open.js";
import type { Dataset } from "../../data/dataset.js";
import type { Check } from "../../execute/survey-jobs.js";
import { unbuiltProjectFrom } from "../../init/derive/open.js";
import type { Project } from "../../plan/project.js";
import type { TableName, Wanted } from "../../survey/find-tables.js";
import { openCheck } from "./open-check.js";
import { type FoundCheck, foundChecks } from "./survey-found.js";

export interface ScopedCheck extends Check {
  title: string;
  /** Absent when a configuration has them: they may hold secrets. */
  settings?: Record<string, unknown>;
  /** The checks that its definition lists. */
  claims: Pick<FoundCheck["claims"][number], "written" | "expect">[];
}

export interface ScopedCorpus {
  id: string;
  dataset: Dataset;
  wanted: Wanted;
}

export interface Scope {
  directory: string;
  /** The configuration's name, when the validators are its own. */
  config?: string;
  /** Its name when it was given beside a command, which must not reach its Postgres sources either. */
  commandConfig?: string;
  seed?: string;
  corpora: ScopedCorpus[];
  checks: ScopedCheck[];
  /** What `use` says in the configuration's gates. */
  uses: string[];
}

export interface ScopeRequest {
  paths: readonly string[];
  command: readonly string[];
  config?: string;
  signal: AbortSignal;
}

const wrongCall = (message: string): GatespikeError =>
  new GatespikeError("invalid-argument", message);

/** What the paths name within a corpus. With none, it is searched whole, and `known` is data in any case. */
function wantedIn(
  { onDisk }: Dataset,
  paths: readonly string[],
  known: readonly TableName[],
): Wanted {
  const itself = onDisk.isFile ? [{ file: onDisk.name }] : [];
  if (paths.length === 0) return { named: known.length > 0 ? known : itself, folders: [""] };
  const named: TableName[] = [];
  const folders: string[] = [];
  for (const path of paths) {
    const name = nameFrom(onDisk.root, resolve(path));
    const isAbove = /^\.\.(\/\.\.)*$/.test(name);
    if (name.startsWith("../") && !isAbove) continue;
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) folders.push(isAbove ? "" : name);
    else if (!onDisk.isFile || name === onDisk.name) named.push({ file: name });
  }
  return { named, folders };
}

function titleOf(id: string, settings: Partial<ValidatorConfig>): string {
  if (!("command" in settings)) return id;
  const { command } = settings;
  return Array.isArray(command)
    ? command.map((word) => shellWord(String(word))).join(" ")
    : String(command);
}

/** Whatever may be a path in a command, such as the value in --data=a.csv. */
function wordsOf(command: unknown): string[] {
  const words = Array.isArray(command) ? command : String(command ?? "").split(/\s+/);
  return words.map((word) => String(word).replace(/^-[^=]*=/, ""));
}

const usesOf = (project: Project | undefined): string[] =>
  project?.config.gates.map(({ corruptor }) => corruptor.use) ?? [];

async function configuredScope(project: Project, paths: readonly string[]): Promise<Scope> {
  const { config, directory } = project;
  const scope: Scope = {
    directory,
    config: basename(config.source),
    seed: config.seed,
    corpora: [],
    checks: [],
    uses: usesOf(project),
  };
  for (const corpus of Object.keys(config.corpora)) {
    const gates = config.gates.filter((gate) => pairOf(config, gate).corpus === corpus);
    // Before its first gates, nothing says which validator reads which corpus.
    const paired = gates.map((gate) => pairOf(config, gate).validator);
    const ids = config.gates.length === 0 ? Object.keys(config.validators) : paired;
    if (ids.length === 0) continue;
    const dataset = await project.dataset(corpus);
    const known = gates.flatMap(({ corruptor: { file, records } }) => {
      const name =
        (file && withoutDotSlash(file)) ??
        (dataset.onDisk.isFile ? dataset.onDisk.name : undefined);
      return name === undefined ? [] : { file: name, records };
    });
    scope.corpora.push({ id: corpus, dataset, wanted: wantedIn(dataset, paths, known) });
    for (const id of new Set(ids)) {
      const validator = await project.validator(id);
      const claims = project.blockers
        .filter((one) => one.validator === id)
        .map(({ check, expect }) => ({ written: check, expect }));
      scope.checks.push({ id, corpus, dataset, validator, title: id, claims });
    }
  }
  return scope;
}

async function scopeOfChecks(
  found: readonly FoundCheck[],
  paths: readonly string[],
  project: Project | undefined,
): Promise<Scope> {
  const directory = project?.directory ?? process.cwd();
  const commandConfig = project && basename(project.config.source);
  const scope: Scope = { directory, commandConfig, corpora: [], checks: [], uses: usesOf(project) };
  for (const path of new Set(found.map(({ corpus }) => corpus))) {
    const checks = found.filter(({ corpus }) => corpus === path);
    const corpus = scope.corpora.length === 0 ? "data" : `data-${scope.corpora.length + 1}`;
    // A configuration's corpus at the same place says how its files are read.
    const configured = Object.values(project?.config.corpora ?? {}).find(
      (one: CorpusConfig) =>
        !one.postgres && resolve(directory, one.path) === resolve(directory, path),
    );
    const dataset = await openDataset(configured ?? { path }, directory);
    const { root } = dataset.onDisk;
    const known = checks
      .flatMap(({ claims }) => claims)
      .map(({ file, records }) => ({
        file: nameFrom(root, resolve(directory, file)),
        records,
      }));
    const given = checks
      .flatMap(({ settings }) => wordsOf(settings.command))
      .map((word) => nameFrom(root, resolve(directory, word)));
    scope.corpora.push({
      id: corpus,
      dataset,
      wanted: { ...wantedIn(dataset, paths, known), given },
    });
    for (const { id, settings, claims } of checks) {
      const validator = await openCheck(
        id,
        settings,
        dataset,
        directory,
        project?.hiddenVariables(),
      );
      scope.checks.push({
        id,
        corpus,
        dataset,
        validator,
        title: titleOf(id, settings),
        settings,
        claims,
      });
    }
  }
  return scope;
}

function checkPaths(paths: readonly string[], directory: string | undefined): void {
  for (const path of paths) {
    if (!existsSync(path) && !/[*?{]/.test(path)) {
      throw wrongCall(
        `there is no file or folder ${path}. The command goes after two dashes: gatespike survey -- npm test`,
      );
    }
    if (directory !== undefined && relative(directory, resolve(path)).split(sep)[0] === "..") {
      throw wrongCall(
        `${path} is outside the project, and only the project is copied. Run the survey from a folder that holds both the data and the check.`,
      );
    }
  }
}

async function projectAt(config: string | undefined, signal: AbortSignal): Promise<Project> {
  const project = await unbuiltProjectFrom(await loadUngated(config), signal);
  if (!project.config.redact) return project;
  throw wrongCall(
    "the configuration sets `redact`, and a survey's rules and examples quote the data. Survey data that may be shown.",
  );
}

export async function scopeOf({ paths, command, config, signal }: ScopeRequest): Promise<Scope> {
  if (command.length > 0) {
    const project = config === undefined ? undefined : await projectAt(config, signal);
    checkPaths(paths, project?.directory ?? process.cwd());
    const [first = ""] = command;
    const isLine = command.length === 1 && /\s/.test(first) && !existsSync(first);
    const settings = { command: isLine ? first : command, cwd: "{corpus}", output: "text" };
    return scopeOfChecks([{ id: "check", corpus: ".", settings, claims: [] }], paths, project);
  }
  checkPaths(paths, undefined);
  if (config === undefined && !configNames.some((name) => existsSync(name)))
    return scopeOfChecks(await foundChecks(process.cwd(), signal), paths, undefined);
  return configuredScope(await projectAt(config, signal), paths);
}
