import { dirname } from "node:path";
import { GatespikeError } from "../base/errors.js";
import { suggestion } from "../base/nearest.js";
import { compareText } from "../base/text.js";
import type { CorpusConfig } from "../config/corpus-schema.js";
import { within } from "../config/document.js";
import { pairOf, whereOf } from "../config/load.js";
import type { Config, CorruptorConfig, GateConfig } from "../config/schema.js";
import type { ValidatorConfig } from "../config/validator-schema.js";
import { Corpus } from "../corpus/corpus.js";
import { openValidator } from "../validators/open.js";
import type { Validator } from "../validators/validator.js";
import { loadPresets } from "./load-presets.js";
import { Spiker } from "./spiker.js";

function once<T>(made: Map<string, Promise<T>>, id: string, make: () => Promise<T>): Promise<T> {
  const result = made.get(id) ?? make();
  made.set(id, result);
  return result;
}

/** A configuration with the things that it names, each opened when it is first needed. */
export class Project {
  readonly directory: string;
  readonly #corpora = new Map<string, Promise<Corpus>>();
  readonly #validators = new Map<string, Promise<Validator>>();

  constructor(readonly config: Config) {
    this.directory = dirname(config.source);
  }

  gate(id: string): GateConfig {
    const gate = this.config.gates.find((candidate) => candidate.id === id);
    if (gate) return gate;
    const ids = this.config.gates.map((candidate) => candidate.id);
    throw new GatespikeError("unknown-gate", `the configuration has no gate "${id}". ${suggestion(id, ids)}`);
  }

  /** These gates, or all of them, sorted by id. */
  gates(ids?: readonly string[]): GateConfig[] {
    const chosen = ids?.length ? [...new Set(ids)].map((id) => this.gate(id)) : this.config.gates;
    return chosen.toSorted((a, b) => compareText(a.id, b.id));
  }

  corpus(id: string): Promise<Corpus> {
    const open = (): Corpus => new Corpus(this.config.corpora[id] as CorpusConfig, this.directory);
    return once(this.#corpora, id, () => within(this.config.source, ["corpora", id], open));
  }

  validator(id: string): Promise<Validator> {
    return once(this.#validators, id, async () => {
      const pairs = this.config.gates.map((gate) => pairOf(this.config, gate));
      const used = new Set(pairs.filter(({ validator }) => validator === id).map(({ corpus }) => corpus));
      const corpora = await Promise.all([...used].sort(compareText).map((corpus) => this.corpus(corpus)));
      const settings = this.config.validators[id] as ValidatorConfig;
      const around = { directory: this.directory, corpora, presets: loadPresets };
      return within(this.config.source, ["validators", id], () => openValidator(id, settings, around));
    });
  }

  /** Runs a step that reads a gate's settings under `path`, and locates its faults there. */
  atGate<T>(gate: GateConfig, path: PropertyKey[], step: () => T | Promise<T>): Promise<T> {
    return within(this.config.source, ["gates", this.config.gates.indexOf(gate), ...path], step);
  }

  /** A gate's corruptor, at work on its file. */
  async spiker(gate: GateConfig): Promise<Spiker> {
    const { expect: _expect, ...settings } = gate.corruptor;
    return this.spikerFor(gate, ["corruptor"], gate.id, { ...settings, where: whereOf(gate) });
  }

  async spikerFor(gate: GateConfig, path: PropertyKey[], owner: string, settings: CorruptorConfig): Promise<Spiker> {
    const corpus = await this.corpus(pairOf(this.config, gate).corpus);
    return this.atGate(gate, path, () => Spiker.open(owner, settings, corpus, this.directory));
  }
}
