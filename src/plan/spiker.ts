import { GatespikeError, messageOf, SettingError } from "../base/errors.js";
import { parseSettings } from "../config/parse.js";
import type { CorruptorConfig } from "../config/schema.js";
import { type Change, ConflictingChanges, type FileEdit } from "../corpus/change.js";
import type { Corpus } from "../corpus/corpus.js";
import type { Corruptor, Draw, Injection, Injector } from "../corpus/corruptor.js";
import type { Place, Table } from "../corpus/table.js";
import { defectId, shownEdit, touchedRows } from "./defect.js";
import { drawSites, type SiteDraw } from "./draw.js";
import { findCorruptor } from "./find-corruptor.js";
import type { Defect } from "./schema.js";
import { type Hash, loadHash } from "./seed.js";
import { type OpenTarget, openTarget } from "./target.js";
import { narrowing } from "./where.js";

/** A defect, with what it takes to make it. */
export interface Drawn {
  defect: Defect;
  injection: Injection;
}

/** What to do to a copy, and the records that a blocker may name under `sameRow`. */
export interface Spike {
  edits: FileEdit[];
  places(): Iterable<Place>;
}

class DonorDrawn extends Error {}

function* changesOf(injections: Iterable<Injection>): Generator<Change> {
  for (const { changes } of injections) yield* changes;
}

/** One corruptor, pointed at one file: it knows the sites, and makes the defects of any seed. */
export class Spiker {
  /** The rows that are sites, in order. */
  readonly sites: Uint32Array;
  /** The table that those rows are of. Absent for a corruptor with one site by nature. */
  readonly siteTable: Table | undefined;

  private constructor(
    /** Goes into every defect's id. */
    readonly owner: string,
    readonly corruptor: Corruptor,
    readonly opened: OpenTarget,
    readonly injector: Injector,
    private readonly corpus: Corpus,
    private readonly hash: Hash,
    where: CorruptorConfig["where"],
  ) {
    this.siteTable = corruptor.scope === "file" ? undefined : (injector.sitesFrom ?? opened.table);
    if (where && !this.siteTable) {
      throw new SettingError(["where"], `${corruptor.name} changes the whole file, so it has no records to narrow.`);
    }
    const isWanted = where && this.siteTable ? narrowing(this.siteTable, where) : () => true;
    const sites = new Uint32Array(this.siteTable?.rows ?? 1);
    let found = 0;
    for (let row = 1; row <= sites.length; row++) if (isWanted(row) && injector.isSite(row)) sites[found++] = row;
    this.sites = sites.subarray(0, found);
  }

  static async open(owner: string, settings: CorruptorConfig, corpus: Corpus, directory: string): Promise<Spiker> {
    const { use, file: _file, records: _records, where, ...written } = settings;
    const corruptor = await findCorruptor(use, directory);
    const options = corruptor.options ? parseSettings(corruptor.options, written) : written;
    const opened = await openTarget(corpus, settings, corruptor);
    const hash = await loadHash();
    try {
      const injector = await corruptor.prepare(opened.target, options);
      return new Spiker(owner, corruptor, opened, injector, corpus, hash, where);
    } catch (error) {
      throw blamed(corruptor, error);
    }
  }

  /** The first `limit` of the `count` defects that this seed draws. */
  draw(seed: string, count: number, limit = count): Drawn[] {
    const draw = drawSites(seed, this.sites, count);
    return Array.from(draw.rows.subarray(0, limit), (site) => {
      const injection = this.#inject(site, draw);
      return { injection, defect: this.#describe(site, injection) };
    });
  }

  /** One defect alone. */
  spike({ defect, injection }: Drawn): Spike {
    const edits = this.opened.edits(injection.changes);
    if (edits.some((edit) => this.#changesBytes(edit)))
      return { edits, places: () => this.#places([defect.site], [injection]) };
    const remedy = "An edit that changes nothing is no defect: its `isSite` must say no there.";
    throw new SettingError(["use"], `${this.corruptor.name} changed nothing at record ${defect.site}. ${remedy}`);
  }

  /** Makes a defect that the format cannot hold an error now, before any validator runs. */
  tryEdits(drawn: ReadonlyMap<string, Drawn>): void {
    for (const one of drawn.values()) {
      this.spike(one);
      // An edit to Parquet rewrites a column chunk, which is too slow to do twice for each defect.
      if (this.opened.table?.format === "parquet") return;
    }
  }

  /** All the defects that this seed draws, together, or why they cannot stand together. */
  dose(seed: string, count: number): Spike | { unrealisable: string } {
    const draw = drawSites(seed, this.sites, count);
    const unrealisable = count > 1 ? this.injector.cannotCoexist?.(Array.from(draw.rows)) : undefined;
    if (unrealisable) return { unrealisable };
    // A quarter of a million injections are too many to keep, so they are made again if their places are needed.
    const places = () => this.#places(draw.rows, this.#injectAll(drawSites(seed, this.sites, count)));
    try {
      return { edits: this.opened.edits(changesOf(this.#injectAll(draw))), places };
    } catch (error) {
      if (error instanceof DonorDrawn) return { unrealisable: "one of them needs a record that another one changes" };
      if (error instanceof ConflictingChanges) return { unrealisable: "two of them change the same place" };
      throw error;
    }
  }

  #inject(site: number, draw: Draw): Injection {
    try {
      return this.injector.inject(site, draw);
    } catch (error) {
      throw blamed(this.corruptor, error);
    }
  }

  *#injectAll(draw: SiteDraw): Generator<Injection> {
    for (const site of draw.rows) {
      const injection = this.#inject(site, draw);
      if (injection.donors?.some((row) => row !== site && draw.isDrawn(row))) throw new DonorDrawn();
      yield injection;
    }
  }

  #describe(site: number, injection: Injection): Defect {
    const { table, target } = this.opened;
    const id = defectId(this.hash, this.owner, target.file, table, injection);
    // A record that comes from another table is named by where it lands.
    const row = table && this.siteTable !== table ? table.rows + 1 : site;
    const place = table && this.siteTable ? table.place(row) : { file: target.file };
    return { id, site, ...place, ...shownEdit(table, injection) };
  }

  *#places(sites: Iterable<number>, injections: Iterable<Injection>): Generator<Place> {
    const [{ table }, { siteTable }] = [this.opened, this];
    if (!table) return;
    const { own, related } = touchedRows(table, injections);
    for (const row of own) yield table.place(row);
    if (siteTable) for (const rows of [sites, related]) for (const row of rows) yield siteTable.place(row);
  }

  #changesBytes(edit: FileEdit): boolean {
    if ("deleted" in edit || !this.corpus.listing.files.has(edit.file)) return true;
    const original = this.corpus.bytes(edit.file);
    return edit.splices.some(({ start, end, bytes }) => !original.subarray(start, end).equals(bytes));
  }
}

function blamed(corruptor: Corruptor, error: unknown): unknown {
  if (error instanceof GatespikeError) return error;
  return new SettingError(["use"], `the corruptor ${corruptor.name} threw: ${messageOf(error)}. Mend its module.`);
}
