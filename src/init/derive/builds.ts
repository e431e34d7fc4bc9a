// Builds the databases that presets measure on, and gives each to the project as a corpus of its own.
import { SettingError } from "../../base/errors.js";
import { compareText } from "../../base/text.js";
import type { CorpusConfig } from "../../config/corpus-schema.js";
import { within } from "../../config/document.js";
import { pairOf } from "../../config/load.js";
import type { Config, GateConfig } from "../../config/schema.js";
import type { PresetConfig } from "../../config/validator-schema.js";
import { Corpus } from "../../data/backends/files/corpus.js";
import { loadPresets } from "../../plan/load-presets.js";
import { Project } from "../../plan/project.js";
import { type FoundPreset, findPreset } from "../../validators/presets/find.js";
import { optionsOf } from "../../validators/presets/open.js";
import type { Build } from "../../validators/presets/preset.js";

/** By validator: the id of its built corpus, and what the build said of itself. */
export type Builds = ReadonlyMap<string, { corpus: string; description: unknown }>;

interface Wanted extends Build {
  id: string;
  /** The ids of the corpus that it is built from, and of the one that it makes. */
  source: string;
  corpus: string;
}

export const writtenFor = (config: Config, id: string): GateConfig[] =>
  config.gates.filter((gate) => pairOf(config, gate).validator === id);

export function corpusFor(config: Config, id: string, settings: PresetConfig): string | undefined {
  const written = writtenFor(config, id).map((gate) => pairOf(config, gate).corpus);
  const ids = Object.keys(config.corpora);
  return settings.corpus ?? written.sort(compareText)[0] ?? (ids.length > 1 ? undefined : ids[0]);
}

export function presetOf({ preset }: PresetConfig, directory: string): Promise<FoundPreset> {
  return findPreset(preset, { directory, corpora: [], presets: loadPresets });
}

async function wantedBy({ config, directory }: Project, id: string): Promise<Wanted[]> {
  const settings = config.validators[id] as PresetConfig;
  const source = corpusFor(config, id, settings);
  // A fault here is told when the validator is opened, if it ever is.
  const build = await presetOf(settings, directory)
    .then(({ preset }) => preset.builds?.(optionsOf(preset, settings), settings.derive === true))
    .catch(() => undefined);
  if (!build || source === undefined) return [];
  const corpus = `${id}-models`;
  if (Object.hasOwn(config.corpora, corpus))
    throw new SettingError([], `its built tables are the corpus "${corpus}". Rename your own.`);
  return [{ ...build, id, source, corpus }];
}

async function wantedIn(project: Project, ids: readonly string[]): Promise<Wanted[]> {
  const wanted = ids.map((id) =>
    within(project.config.source, ["validators", id], () => wantedBy(project, id)),
  );
  return (await Promise.all(wanted)).flat();
}

const namesTable = ({ corruptor }: GateConfig): boolean =>
  corruptor.table !== undefined && corruptor.file === undefined;

/** With one more corpus, every gate and every preset must name its own. */
function withBuiltCorpora(config: Config, wanted: readonly Wanted[]): Config {
  const corpora = { ...config.corpora };
  const validators = { ...config.validators };
  for (const [id, settings] of Object.entries(validators)) {
    if (!("preset" in settings)) continue;
    const corpus = corpusFor(config, id, settings as PresetConfig);
    validators[id] = { ...settings, ...wanted.find((one) => one.id === id)?.options, corpus };
  }
  for (const { corpus, source } of wanted) corpora[corpus] = config.corpora[source] as CorpusConfig;
  const gates = config.gates.map((gate) => {
    const pair = pairOf(config, gate);
    const built = wanted.find(({ id, source }) => id === pair.validator && source === pair.corpus);
    return { ...gate, corpus: built && namesTable(gate) ? built.corpus : pair.corpus };
  });
  return { ...config, corpora, validators, gates };
}

async function buildOne(project: Project, { id, source, scratch }: Wanted, signal: AbortSignal) {
  const { config, directory } = project;
  const accepted = config.corpora[source] as CorpusConfig;
  const files = accepted.postgres ? undefined : await project.dataset(source);
  const corpora = [files?.onDisk ?? new Corpus(accepted, directory, { empty: true })];
  const { buildDatabase } = await import("../../validators/presets/build.js");
  return within(config.source, ["validators", id], () =>
    buildDatabase({
      id,
      settings: config.validators[id] as PresetConfig,
      around: { directory, corpora, presets: loadPresets, hidden: project.hiddenVariables() },
      files,
      scratch: scratch ?? accepted.postgres?.scratch,
      signal,
    }),
  );
}

/** The project without the settings and the gates that need a build. */
export async function withoutBuilds(project: Project, ids: readonly string[]): Promise<Project> {
  const { config } = project;
  const wanted = await wantedIn(project, ids);
  const building = wanted.map(({ id }) => id);
  const validators = { ...config.validators };
  for (const { id, options } of wanted) {
    const own = Object.entries(validators[id] ?? {}).filter(([key]) => !(key in options));
    validators[id] = Object.fromEntries(own) as PresetConfig;
  }
  const isOnBuilt = (gate: GateConfig): boolean =>
    namesTable(gate) && building.includes(pairOf(config, gate).validator);
  return new Project({
    ...config,
    validators,
    gates: config.gates.filter((gate) => !isOnBuilt(gate)),
  });
}

/** `ids` are the validators that are presets. */
export async function withBuilds(
  unbuilt: Project,
  ids: readonly string[],
  signal: AbortSignal,
): Promise<{ project: Project; builds: Builds }> {
  const { config } = unbuilt;
  const wanted = await wantedIn(unbuilt, ids);
  const builds = new Map<string, { corpus: string; description: unknown }>();
  if (wanted.length === 0) return { project: unbuilt, builds };

  const project = new Project(withBuiltCorpora(config, wanted));
  try {
    for (const one of wanted) {
      const { dataset, description } = await buildOne(project, one, signal);
      project.addBuilt(one.corpus, dataset);
      builds.set(one.id, { corpus: one.corpus, description });
    }
  } catch (error) {
    await project.close();
    throw error;
  }
  return { project, builds };
}
