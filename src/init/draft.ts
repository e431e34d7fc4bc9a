import { basename, join, posix, resolve } from "node:path";
import { GatespikeError } from "../base/errors.js";
import { checkConfig } from "../config/load.js";
import type { Config, GateConfig } from "../config/schema.js";
import type { Corpus } from "../corpus/corpus.js";
import { Project } from "../plan/project.js";
import { type Check, type Claim, fieldsOf, type LeftOut } from "./claim.js";
import { stemOf } from "./folder.js";
import { Names } from "./names.js";
import { nearMissesOf, type Recipe, recipeFor } from "./recipes.js";

export interface DraftGate {
  id: string;
  claim: Claim;
  corruptor: Recipe["corruptor"];
  isNearMiss: boolean;
  /** Undefined for a corruptor that has one site by nature. */
  sites: number | undefined;
}

/** A check, with the gates that its claims came to. */
export interface Draft {
  check: Check;
  validator: string;
  corpus: string;
  gates: DraftGate[];
  leftOut: LeftOut[];
  /** In the files that its gates edit. */
  cells: number;
}

/** The planner's reason, without its place in a configuration that is not written yet. */
function reasonOf(error: unknown): string {
  if (!(error instanceof GatespikeError)) throw error;
  const reason = error.message.replace(/^the configuration: \S+: /, "");
  return reason.replace(/ (Choose another|Check the field|Use missing-value)[^.]*\.$/, "").replace(/\.$/, "");
}

/** Tries each claim's gate with the real planner. No validator is opened. */
class Drafter {
  readonly gates: DraftGate[] = [];
  readonly cells = new Map<string, number>();
  readonly #made = new Set<string>();

  constructor(
    private readonly check: Check,
    private readonly project: Project,
    private readonly corpus: Corpus,
    private readonly name: (...parts: string[]) => string,
  ) {}

  /** Gives the reason, if the claim has no gate. */
  async add(claim: Claim, withNearMisses: boolean): Promise<string | undefined> {
    const file = this.#fileOf(claim.file) ?? this.corpus.name;
    const table = await this.corpus.table(file, claim.records === undefined ? {} : { records: claim.records });
    this.cells.set(file, table.rows * table.fields().length);
    const recipe = recipeFor(claim, table, this.#fileOf);
    if (typeof recipe === "string") return recipe;
    if (!(await this.#try(claim, recipe, false))) return `${recipe.corruptor.use} has no site in ${claim.file}`;
    if (!withNearMisses) return undefined;
    const isOnField = (other: Claim) => other.file === claim.file && `${fieldsOf(other)}` === fieldsOf(claim).at(-1);
    const siblings = this.check.claims.found.filter(isOnField).map(({ kind }) => kind);
    for (const near of nearMissesOf(claim, table, siblings)) await this.#try(claim, near, true).catch(reasonOf);
    return undefined;
  }

  #fileOf = (file: string): string | undefined =>
    this.corpus.isFile ? undefined : posix.relative(this.check.corpus, file);

  async #try(claim: Claim, recipe: Recipe, isNearMiss: boolean): Promise<boolean> {
    const { use, ...options } = recipe.corruptor;
    const file = this.#fileOf(claim.file);
    const isOneOfMany = this.check.namesFiles && this.check.claims.found.some((other) => other.file !== claim.file);
    const { code, ...parts } = claim.expect;
    const expect = { code, file: isOneOfMany ? file : undefined, ...parts };
    const corruptor = { use, file, records: claim.records, ...options, where: claim.where, expect };
    const key = JSON.stringify(corruptor);
    // Both ends of a range have the same near miss.
    const identity = isNearMiss ? JSON.stringify({ ...corruptor, expect: undefined }) : key;
    if (this.#made.has(identity)) return true;
    const spiker = await this.project.spiker({ id: "trial", corruptor: JSON.parse(key) } as GateConfig);
    if (spiker.sites.length === 0) return false;
    for (const drawn of spiker.draw("trial", 1)) spiker.spike(drawn);
    this.#made.add(identity);
    const table = stemOf(claim.file) === "*" ? this.corpus.name : stemOf(claim.file);
    const id = this.name(claim.subject ?? [table, ...fieldsOf(claim)].join(" "), recipe.name);
    this.gates.push({ id, claim, corruptor, isNearMiss, sites: spiker.siteTable && spiker.sites.length });
    return true;
  }
}

function shareFile(one: Check, other: Check): boolean {
  const files = new Set(one.claims.found.map(({ file }) => file));
  return other.claims.found.some(({ file }) => files.has(file));
}

/** A project of these corpora and validators, as if its configuration lay in `root`. */
export function projectOf(root: string, settings: object): Project {
  return new Project(checkConfig({ version: 1, ...settings, source: join(root, "gatespike.draft") } as Config));
}

/** Turns each check's claims into gates that are known to have a site. */
export async function draftsOf(
  checks: Check[],
  root: string,
  nearMisses: boolean,
  signal: AbortSignal,
): Promise<Draft[]> {
  const [gateNames, validatorNames, corpusNames] = [new Names(), new Names(), new Names()];
  const corpora = new Map<string, string>();
  const drafts: Draft[] = [];
  for (const check of checks) {
    const { preset } = check.validator;
    const isOnly = checks.every((other) => other === check || other.validator.preset !== preset);
    const validator = validatorNames.take(preset, isOnly ? "" : check.name);
    const corpusId = corpora.get(check.corpus) ?? corpusNames.take(stemOf(basename(resolve(root, check.corpus))));
    corpora.set(check.corpus, corpusId);
    const gates = [{ id: "trial", corruptor: { use: "missing-file" } }];
    const project = projectOf(root, {
      corpora: { data: { path: check.corpus } },
      validators: { check: check.validator },
      gates,
    });
    const draft: Draft = {
      check,
      validator,
      corpus: corpusId,
      gates: [],
      leftOut: [...check.claims.leftOut],
      cells: 0,
    };
    drafts.push(draft);
    if (check.claims.found.length === 0) continue;
    const corpus = await project.corpus("data");
    const sharesData = checks.some((other) => other !== check && shareFile(other, check));
    const name = (...parts: string[]) => gateNames.take(sharesData ? validator : "", ...parts);
    const drafter = new Drafter(check, project, corpus, name);
    for (const claim of check.claims.found) {
      await new Promise(setImmediate);
      signal.throwIfAborted();
      const reason = await drafter.add(claim, nearMisses).catch(reasonOf);
      if (reason) draft.leftOut.push({ written: claim.written, reason });
    }
    draft.gates = drafter.gates;
    draft.cells = [...drafter.cells.values()].reduce((sum, cells) => sum + cells, 0);
  }
  return drafts;
}
