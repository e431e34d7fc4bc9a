// Makes the edit for each trial, and knows where in the ledger its answer goes.
import { GatespikeError } from "../base/errors.js";
import type { CorruptorConfig } from "../config/schema.js";
import type { Dataset } from "../data/dataset.js";
import { DefectMaker, type Drawn } from "../plan/defect-maker.js";
import { drawSites } from "../plan/draw.js";
import { harmlessMakers } from "../plan/harmless.js";
import type { Hash } from "../plan/seed.js";
import type { Cell, SurveyedTable } from "./cells.js";
import { openTable } from "./find-tables.js";
import { garbling, resizing } from "./garble.js";
import type { Ledger, Preflight, Said, Trial } from "./ledger.js";
import { disturbed } from "./next.js";
import { type Spot, spreadOf } from "./spread.js";
import { exchanging, freestFields, validValue } from "./valid-values.js";

/** A trial that is ready for its call. */
export interface Prepared {
  edit: unknown;
  record(said: Said): void;
  /** In the place of `record`, when the database refused the edit. */
  refuse?(reason: string): void;
}

export interface Setting {
  seed: string;
  hash: Hash;
  directory: string;
  datasets: ReadonlyMap<string, Dataset>;
}

interface Harmless {
  use?: string;
  edit: unknown;
}

/** Each maker holds a list of its sites, and often a set of its column's values. */
const mostSitesHeld = 4_000_000;

/** The defect of a cell at one site. `replay` makes it again from the same three things. */
export function defectAt(maker: DefectMaker, hash: Hash, seed: string, site: number): Drawn {
  return maker.at(site, drawSites(hash([seed, maker.owner, site]), Uint32Array.of(site), 1));
}

/** Gives why, where the data cannot take the edit. */
async function orMisfit<T>(make: () => Promise<T>): Promise<T | string> {
  try {
    return await make();
  } catch (error) {
    if (error instanceof GatespikeError && error.code !== "corpus-changed") return error.message;
    throw error;
  }
}

export class Workbench {
  readonly #makers = new Map<Cell, DefectMaker>();

  constructor(
    private readonly setting: Setting,
    private readonly ledger: Ledger,
  ) {}

  /** Undefined for a trial that cannot be made. The ledger then says so, and it is not asked for again. */
  async prepare(trial: Trial): Promise<Prepared | undefined> {
    const made = await orMisfit(() => this.#prepare(trial));
    if (typeof made !== "string") return made;
    if (trial.kind === "defect") this.ledger.cell(trial.cell).misfit = made;
    return undefined;
  }

  async maker(cell: Cell): Promise<DefectMaker> {
    const maker =
      this.#makers.get(cell) ?? (await this.#open(cell.id, cell.surveyed, cell.corruptor));
    this.#makers.set(cell, maker);
    let held = 0;
    for (const [other, { sites }] of [...this.#makers].reverse()) {
      held += sites.length;
      if (held > mostSitesHeld && other !== cell) this.#makers.delete(other);
    }
    return maker;
  }

  #prepare(trial: Trial): Promise<Prepared | undefined> {
    if (trial.kind === "preflight") return this.#preflight(trial.surveyed, trial.step);
    if (trial.kind === "defect") return this.#defect(trial.cell, trial.spot);
    if (trial.kind === "dose") return this.#dose(trial.cell, trial.count);
    if (trial.kind === "exchange") return this.#exchange(trial.cell, trial.site);
    return this.#twin(trial.cell, trial.site);
  }

  async #defect(cell: Cell, wanted: Spot | undefined): Promise<Prepared | undefined> {
    const { hash, seed } = this.setting;
    const entry = this.ledger.cell(cell);
    const maker = await this.maker(cell);
    if (maker.sites.length === 0) {
      entry.misfit = "No record can take this defect.";
      return undefined;
    }
    const { profile } = cell.surveyed;
    entry.spread ??= spreadOf(hash([seed, cell.id]), maker.sites, maker.siteTable, profile);
    const spot = wanted ?? (entry.spread.spots[0] as Spot);
    const drawn = defectAt(maker, hash, seed, maker.sites[spot.index] as number);
    const { edit, places } = maker.alone(drawn);
    const tried = { spot, defect: drawn.defect, places: [...places()] };
    return {
      edit,
      record: (said) => entry.tries.push({ ...tried, said }),
      refuse: (misfit) => Object.assign(entry, { misfit }),
    };
  }

  /** Where so many cannot stand together, as when each needs a donor, half as many are tried. */
  async #dose(cell: Cell, wanted: number): Promise<Prepared | undefined> {
    const { hash, seed } = this.setting;
    const entry = this.ledger.cell(cell);
    entry.dose = { count: wanted };
    const maker = await this.maker(cell);
    for (const count of [wanted, wanted >> 1].filter((one) => one > 1)) {
      const dose = maker.dose(hash([seed, cell.id, "dose"]), count);
      if ("unrealisable" in dose) continue;
      return { edit: dose.edit, record: (said) => Object.assign(entry, { dose: { count, said } }) };
    }
    return undefined;
  }

  async #twin(cell: Cell, site: number): Promise<Prepared | undefined> {
    const entry = this.ledger.cell(cell);
    entry.twin = {};
    const made = await this.#twinEdit(cell, site);
    return made && { ...made, record: (said) => Object.assign(entry, { twin: { said } }) };
  }

  async #twinEdit(cell: Cell, site: number): Promise<Harmless | undefined> {
    const { surveyed, corruptor, defect } = cell;
    if (defect === "dropped-column")
      return this.#editAt(surveyed, { ...corruptor, use: "renamed-column" }, site);
    const { siteTable } = await this.maker(cell);
    const field = surveyed.profile.fields.find((one) => one.field === cell.field);
    if (!field || field.table !== siteTable) return undefined;
    return this.#editAt(surveyed, validValue(surveyed, field, site), site);
  }

  async #exchange(cell: Cell, site: number): Promise<Prepared | undefined> {
    const entry = this.ledger.table(cell.surveyed);
    const exchanges = entry.exchanges ?? new Map();
    entry.exchanges = exchanges.set(cell.field, undefined);
    const maker = await this.maker(cell);
    const { changes } = defectAt(maker, this.setting.hash, this.setting.seed, site).injection;
    const both = exchanging(changes);
    return (
      both && {
        edit: maker.opened.compile(both),
        record: (said) => exchanges.set(cell.field, said),
      }
    );
  }

  async #preflight(surveyed: SurveyedTable, step: Preflight): Promise<Prepared | undefined> {
    const entry = this.ledger.table(surveyed);
    entry[step] = {};
    const made = await this.#tableEdit(surveyed, step === "again" ? disturbed(entry) : step);
    if (!made) return undefined;
    const { use, edit } = made;
    return { edit, record: (said) => Object.assign(entry, { [step]: { use, said } }) };
  }

  async #tableEdit(
    surveyed: SurveyedTable,
    step: Preflight | undefined,
  ): Promise<Harmless | undefined> {
    const { hash, seed, directory } = this.setting;
    const dataset = this.#dataset(surveyed);
    if (step === "form") {
      const [maker] = await harmlessMakers("survey", surveyed.name, dataset, directory);
      const [drawn] = maker?.draw(hash([seed, step]), 1) ?? [];
      return maker && drawn && { use: maker.corruptor.name, edit: maker.alone(drawn).edit };
    }
    if (step === "garbled" || step === "removed" || step === "resized") {
      const opened = await openTable(dataset, surveyed.name);
      if (step === "removed") return { edit: opened.removal() };
      if (step === "garbled") return { edit: opened.compile(garbling(opened.target)) };
      const change = resizing(opened.target);
      return change && { edit: opened.compile([change]) };
    }
    const field = freestFields(surveyed)[Number(step?.at(-1)) - 1];
    if (!field) return undefined;
    let site = 1 + (field.table.rows >> 1);
    while (!field.column.hasValue(site)) site = (site % field.table.rows) + 1;
    return this.#editAt(surveyed, validValue(surveyed, field, site), site);
  }

  async #editAt(
    surveyed: SurveyedTable,
    settings: CorruptorConfig | undefined,
    site: number,
  ): Promise<Harmless | undefined> {
    const maker = settings && (await this.#open("survey", surveyed, settings));
    if (!maker?.sites.includes(site)) return undefined;
    return { edit: maker.alone(defectAt(maker, this.setting.hash, this.setting.seed, site)).edit };
  }

  #open(owner: string, surveyed: SurveyedTable, settings: CorruptorConfig): Promise<DefectMaker> {
    return DefectMaker.open(owner, settings, this.#dataset(surveyed), this.setting.directory);
  }

  #dataset({ corpus }: SurveyedTable): Dataset {
    return this.setting.datasets.get(corpus) as Dataset;
  }
}
