// Turns the claims of one validator into gates, and notes on each check why a claim has none.
import { posix } from "node:path";
import { GatespikeError, SettingError } from "../base/errors.js";
import type { CorruptorConfig } from "../config/schema.js";
import type { Dataset } from "../data/dataset.js";
import { itemsOf } from "../data/items/table.js";
import type { Table } from "../data/table.js";
import { DefectMaker } from "../plan/defect-maker.js";
import { narrowing } from "../plan/where.js";
import type { Claim, LeftOut } from "../validators/presets/claims.js";
import { type Check, checksOf } from "./checks.js";
import { type FoundValidator, fieldsOf, type Settings } from "./claim.js";
import type { DraftGate } from "./draft.js";
import { isUnder, stemOf } from "./folder.js";
import { byPlainness, makeDistinct } from "./gate-ids.js";
import { idOf } from "./names.js";
import { nearMissesOf, type Recipe, recipeFor } from "./recipes.js";
import { hasField } from "./shape.js";
import { forValueless } from "./valueless.js";

/** The planner's reason, without its advice on a gate that nobody wrote. */
function reasonOf(error: unknown): string {
  if (!(error instanceof GatespikeError)) throw error;
  return error.message
    .replace(/ (Choose another|Check the field|Use missing-value)[^.]*\.$/, "")
    .replace(/\.$/, "");
}

function leaveOut(check: Check, claim: Claim, reason: string): void {
  const { written, file, records, where, expect } = claim;
  check.leftOut.push({ written, file, records, where, expect, reason });
}

/** In a built database, what a claim calls a file is a table. */
function onTables({ use, file, references, ...options }: Settings): Settings {
  const { file: table, field } = Object(references);
  return { use, table: file, ...options, references: references && { table, field } };
}

/** No validator is opened. */
export class Drafter {
  readonly checks: Check[];
  /** Of each file that a claim is on. */
  readonly cells = new Map<string, number>();

  constructor(
    private readonly found: FoundValidator,
    private readonly dataset: Dataset,
    private readonly directory: string,
    private readonly signal: AbortSignal,
  ) {
    this.checks = checksOf(found.claims, found.leftOut);
  }

  /** A gate for each claim that has a recipe, with its id. It may still lack a site. */
  async propose(withNearMisses: boolean): Promise<DraftGate[]> {
    const gates: DraftGate[] = [];
    for (const check of this.checks) {
      for (const claim of check.claims) {
        await this.#pause();
        const made = await this.#gatesFor(check, claim, withNearMisses).catch(reasonOf);
        if (typeof made === "string") leaveOut(check, claim, made);
        else gates.push(...made);
      }
    }
    const distinct = withoutRepeats(gates);
    makeDistinct(distinct);
    return distinct;
  }

  /** Those of these gates in which the real planner can make a defect. */
  async withSites(gates: readonly DraftGate[]): Promise<DraftGate[]> {
    const kept: DraftGate[] = [];
    for (const gate of gates) {
      await this.#pause();
      const reason = await this.#try(gate).catch(reasonOf);
      if (reason === undefined) kept.push(gate);
      else if (!gate.isNearMiss)
        for (const check of gate.measures) leaveOut(check, gate.claim, reason);
    }
    return kept.filter(
      (gate) => !gate.isNearMiss || kept.some((own) => !own.isNearMiss && own.claim === gate.claim),
    );
  }

  /** Marks each check whose filter lets no record through. */
  async findEmptyFilters(): Promise<void> {
    for (const check of this.checks) {
      // A filter with `or` gives a part for each alternative.
      const parts = [...check.claims, ...check.leftOut];
      const empty = await Promise.all(
        parts.map((one) => this.#matchesNothing(one).catch(reasonOf)),
      );
      const [part] = parts;
      if (part && empty.every((isEmpty) => isEmpty === true))
        check.leftOut.push({ written: part.written, reason: "", checksNothing: true });
    }
  }

  /** A file's name from the corpus's root. Undefined when the corpus is that file. */
  fileOf = (file: string): string | undefined => {
    const { corpus, isBuilt } = this.found;
    if (isBuilt) return file;
    if (!isUnder(file, corpus)) throw new SettingError([], `${file} is not in the corpus`);
    return this.dataset.onDisk.isFile ? undefined : posix.relative(corpus, file) || ".";
  };

  /** Drafting is all computation, and Ctrl-C needs a turn of the event loop to be seen. */
  async #pause(): Promise<void> {
    await new Promise(setImmediate);
    this.signal.throwIfAborted();
  }

  async #records(file: string, records: string | undefined): Promise<Table> {
    if (this.found.isBuilt) {
      const request = { name: file, defaultName: undefined, reading: {}, needsRecords: true };
      return (await this.dataset.open(request)).table as Table;
    }
    const corpus = this.dataset.onDisk;
    return corpus.table(this.fileOf(file) ?? corpus.name, records === undefined ? {} : { records });
  }

  async #matchesNothing({ file, records, where }: Claim | LeftOut): Promise<boolean> {
    if (!where || file === undefined) return false;
    const table = await this.#records(file, records);
    const isWanted = narrowing(table, where);
    for (let row = 1; row <= table.rows; row++) if (isWanted(row)) return false;
    return true;
  }

  async #gatesFor(
    check: Check,
    claim: Claim,
    withNearMisses: boolean,
  ): Promise<DraftGate[] | string> {
    const records = await this.#records(claim.file, claim.records);
    this.cells.set(claim.file, records.rows * records.fields().length);
    const fields = fieldsOf(claim);
    const isOfWhole = records.withScalars && !fields.every((field) => hasField(records, field));
    const table = itemsOf((isOfWhole && records.withScalars?.()) || records, ...fields);
    const recipe = recipeFor(claim, table, this.fileOf);
    if (typeof recipe === "string") return recipe;
    const instead = await forValueless(claim, table, (name) => this.#records(name, undefined));
    const corruptor = instead ?? recipe.corruptor;
    const gate = this.#gate(check, claim, { ...recipe, corruptor }, false);
    if (!withNearMisses) return [gate];
    const isOnField = (other: Claim) =>
      other.file === claim.file && `${fieldsOf(other)}` === fields.at(-1);
    const siblings = this.found.claims.filter(isOnField).map(({ kind }) => kind);
    const near = nearMissesOf(claim, table, siblings);
    return [gate, ...near.map((one) => this.#gate(check, claim, one, true))];
  }

  #gate(check: Check, claim: Claim, recipe: Recipe, isNearMiss: boolean): DraftGate {
    const { use, ...options } = recipe.corruptor;
    const file = this.fileOf(claim.file);
    const { code, ...parts } = claim.expect;
    const named = this.found.namesFiles && file !== "." ? file : undefined;
    const expect = recipe.expect ?? { code, file: named, ...parts };
    const corruptor = { use, file, records: claim.records, ...options, where: claim.where, expect };
    const table = stemOf(claim.file) === "*" ? this.dataset.onDisk.name : stemOf(claim.file);
    return {
      id: idOf(claim.idPrefix ?? [table, ...fieldsOf(claim)].join(" "), recipe.name),
      claim,
      check,
      measures: [check],
      corruptor: JSON.parse(JSON.stringify(this.found.isBuilt ? onTables(corruptor) : corruptor)),
      isNearMiss,
      sites: undefined,
    };
  }

  /** Counts a gate's sites, or gives the reason why it has none. */
  async #try(gate: DraftGate): Promise<string | undefined> {
    const { expect: _expect, ...settings } = gate.corruptor;
    const maker = await DefectMaker.open(
      "trial",
      settings as CorruptorConfig,
      this.dataset,
      this.directory,
    );
    if (maker.sites.length === 0) return `${settings.use} has no site in ${gate.claim.file}`;
    for (const drawn of maker.draw("trial", 1)) maker.alone(drawn);
    gate.sites = maker.siteTable && maker.sites.length;
    return undefined;
  }
}

/** Two checks that say the same share a gate, and both ends of a range have the same near miss. */
function withoutRepeats(gates: readonly DraftGate[]): DraftGate[] {
  const first = new Map<string, DraftGate>();
  for (const gate of gates.toSorted(byPlainness)) {
    const { corruptor, isNearMiss } = gate;
    const key = JSON.stringify(isNearMiss ? { ...corruptor, expect: undefined } : corruptor);
    const same = first.get(key);
    if (same) same.measures.push(gate.check);
    else first.set(key, gate);
  }
  const kept = new Set(first.values());
  return gates.filter((gate) => kept.has(gate));
}
