// Opens the corpora, validators and corruptors of a configuration.
import { dirname } from "node:path";
import { closeNow } from "../base/closing.js";
import { GatespikeError, SettingError } from "../base/errors.js";
import { suggestion } from "../base/nearest.js";
import { compareText } from "../base/text.js";
import type { CorpusConfig } from "../config/corpus-schema.js";
import { within } from "../config/document.js";
import { pairOf, whereOf } from "../config/load.js";
import type { Config, CorruptorConfig, GateConfig } from "../config/schema.js";
import { confirmSettings, type ValidatorConfig } from "../config/validator-schema.js";
import { Corpus } from "../data/backends/files/corpus.js";
import { FileDataset } from "../data/backends/files/dataset.js";
import { ProjectCopies } from "../data/backends/files/project-copy.js";
import { openDataset } from "../data/backends/open.js";
import { hiddenVariables } from "../data/backends/postgres/hidden-variables.js";
import type { Dataset } from "../data/dataset.js";
import { openValidator } from "../validators/open.js";
import type { Validator } from "../validators/validator.js";
import type { CheckBlocker, ListedValidator } from "./checks.js";
import { DefectMaker } from "./defect-maker.js";
import { loadPresets } from "./load-presets.js";
import { databasesOf } from "./table-name.js";

function once<T>(made: Map<string, Promise<T>>, id: string, make: () => Promise<T>): Promise<T> {
  const result = made.get(id) ?? make();
  made.set(id, result);
  return result;
}

/** A configuration with the things that it names, each opened when it is first needed. */
export class Project {
  readonly directory: string;
  readonly #datasets = new Map<string, Promise<Dataset>>();
  readonly #validators = new Map<string, Promise<Validator>>();
  readonly #built = new Set<string>();
  readonly #wholes = new Map<string, Promise<Corpus>>();

  /** `derived` has those of the configuration's gates that are written nowhere. */
  constructor(
    readonly config: Config,
    readonly derived: readonly GateConfig[] = [],
    readonly listed: readonly ListedValidator[] = [],
    readonly blockers: readonly CheckBlocker[] = [],
  ) {
    this.directory = dirname(config.source);
  }

  /** With more gates, and the checks that its presets list. No corpus is opened twice. */
  extended(
    config: Config,
    derived: GateConfig[],
    listed: ListedValidator[],
    blockers: CheckBlocker[],
  ): Project {
    const gates = [...config.gates, ...derived];
    const project = new Project({ ...config, gates }, derived, listed, blockers);
    for (const [id, dataset] of this.#datasets) project.#datasets.set(id, dataset);
    for (const id of this.#built) project.#built.add(id);
    return project;
  }

  /** A corpus that a preset has built, which no settings could open. */
  addBuilt(id: string, dataset: Dataset): void {
    this.#datasets.set(id, Promise.resolve(dataset));
    this.#built.add(id);
  }

  isBuilt(corpus: string): boolean {
    return this.#built.has(corpus);
  }

  gate(id: string): GateConfig {
    const gate = this.config.gates.find((candidate) => candidate.id === id);
    if (gate) return gate;
    const ids = this.config.gates.map((candidate) => candidate.id);
    throw new GatespikeError(
      "unknown-gate",
      `the configuration has no gate "${id}". ${suggestion(id, ids)}`,
    );
  }

  /** These gates, or all of them, sorted by id. */
  gates(ids?: readonly string[]): GateConfig[] {
    const chosen = ids?.length ? [...new Set(ids)].map((id) => this.gate(id)) : this.config.gates;
    return chosen.toSorted((a, b) => compareText(a.id, b.id));
  }

  dataset(id: string): Promise<Dataset> {
    const open = (): Promise<Dataset> => {
      const gates = this.config.gates.filter((gate) => pairOf(this.config, gate).corpus === id);
      const settings = this.config.corpora[id] as CorpusConfig;
      return openDataset(settings, this.directory, databasesOf(gates));
    };
    return once(this.#datasets, id, () => within(this.config.source, ["corpora", id], open));
  }

  /** The variables that no validator may inherit. */
  hiddenVariables(): string[] {
    return hiddenVariables(Object.values(this.config.corpora));
  }

  /** Ends what its datasets hold open. */
  async close(): Promise<void> {
    for (const dataset of this.#datasets.values()) await dataset.then(closeNow, () => {});
  }

  validator(id: string): Promise<Validator> {
    return once(this.#validators, id, async () => {
      const pairs = this.config.gates.map((gate) => pairOf(this.config, gate));
      const used = new Set(
        pairs.filter(({ validator }) => validator === id).map(({ corpus }) => corpus),
      );
      // Before its first gate, a validator that builds still has the corpus that it built.
      const own = this.blockers.filter((one) => one.validator === id && this.isBuilt(one.corpus));
      for (const { corpus } of own) used.add(corpus);
      const ids = pairs.length + own.length === 0 ? Object.keys(this.config.corpora) : [...used];
      const datasets = await Promise.all(
        ids.sort(compareText).map((corpus) => this.dataset(corpus)),
      );
      // A built corpus shares its files with the one that it was built from.
      const corpora = [...new Set(datasets.map(({ onDisk }) => onDisk))];
      const settings = this.config.validators[id] as ValidatorConfig;
      const hidden = this.hiddenVariables();
      const around = { directory: this.directory, corpora, presets: loadPresets, hidden };
      return within(this.config.source, ["validators", id], () =>
        openValidator(id, settings, around),
      );
    });
  }

  /** The copies of the project in which a validator's `confirmWith` finds this corpus. */
  async copiesAround(pair: { validator: string; corpus: string }): Promise<ProjectCopies> {
    const dataset = await this.dataset(pair.corpus);
    if (!(dataset instanceof FileDataset)) {
      throw new SettingError(
        [],
        `works on files only, and corpus "${pair.corpus}" is a database. Remove it, and make that command the validator.`,
      );
    }
    const { project: path = ".", exclude } =
      confirmSettings(this.config.validators[pair.validator]) ?? {};
    const open = async (): Promise<Corpus> => new Corpus({ path, exclude }, this.directory);
    const whole = await once(this.#wholes, JSON.stringify([path, exclude]), open);
    return new ProjectCopies(whole, dataset.onDisk);
  }

  /** Runs a step that reads a gate's settings under `path`, and locates its faults there. */
  atGate<T>(gate: GateConfig, path: PropertyKey[], step: () => T | Promise<T>): Promise<T> {
    const place = this.derived.includes(gate)
      ? ["validators", gate.validator ?? "", "derive", gate.id]
      : ["gates", this.config.gates.indexOf(gate)];
    return within(this.config.source, [...place, ...path], step);
  }

  /** A gate's corruptor, at work on its file. */
  async maker(gate: GateConfig): Promise<DefectMaker> {
    const { expect: _expect, ...settings } = gate.corruptor;
    return this.makerFor(gate, ["corruptor"], gate.id, { ...settings, where: whereOf(gate) });
  }

  async makerFor(
    gate: GateConfig,
    path: PropertyKey[],
    owner: string,
    settings: CorruptorConfig,
  ): Promise<DefectMaker> {
    const dataset = await this.dataset(pairOf(this.config, gate).corpus);
    return this.atGate(gate, path, () =>
      DefectMaker.open(owner, settings, dataset, this.directory),
    );
  }
}
