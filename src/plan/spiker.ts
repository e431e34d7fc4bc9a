import { GatespikeError, messageOf, SettingError } from "../base/errors.js";
import { parseSettings } from "../config/parse.js";
import type { CorruptorConfig } from "../config/schema.js";
import { ConflictingChanges, type FileEdit } from "../corpus/change.js";
import type { Corpus } from "../corpus/corpus.js";
import type { Corruptor, Injection, Injector } from "../corpus/corruptor.js";
import type { Place, Table } from "../corpus/table.js";
import { defectId, shownEdit, touchedRows } from "./defect.js";
import { drawSites } from "./draw.js";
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
  places(): Place[];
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
    const { rows, injections } = this.#inject(seed, count, limit);
    return injections.map((injection, index) => ({ injection, defect: this.#describe(rows[index] ?? 0, injection) }));
  }

  /** One defect alone. */
  spike({ defect, injection }: Drawn): Spike {
    const edits = this.opened.edits(injection.changes);
    if (edits.some((edit) => this.#changesBytes(edit))) return this.#spikeOf(edits, [defect.site], [injection]);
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
    const { rows, injections, isDrawn } = this.#inject(seed, count, count);
    if (injections.some(({ donors }, at) => donors?.some((row) => row !== rows[at] && isDrawn(row)))) {
      return { unrealisable: "one of them needs a record that another one changes" };
    }
    const unrealisable = count > 1 ? this.injector.cannotCoexist?.(Array.from(rows)) : undefined;
    if (unrealisable) return { unrealisable };
    try {
      return this.#spikeOf(this.opened.edits(injections.flatMap(({ changes }) => changes)), rows, injections);
    } catch (error) {
      if (error instanceof ConflictingChanges) return { unrealisable: "two of them change the same place" };
      throw error;
    }
  }

  #inject(seed: string, count: number, limit: number) {
    const draw = drawSites(seed, this.sites, count);
    const rows = draw.rows.subarray(0, limit);
    try {
      return { rows, isDrawn: draw.isDrawn, injections: Array.from(rows, (row) => this.injector.inject(row, draw)) };
    } catch (error) {
      throw blamed(this.corruptor, error);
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

  #spikeOf(edits: FileEdit[], sites: Iterable<number>, injections: readonly Injection[]): Spike {
    const [{ table }, { siteTable }] = [this.opened, this];
    const places = (): Place[] => {
      if (!table) return [];
      const { own, related } = touchedRows(table, injections);
      const atSites = siteTable ? [...sites, ...related].map((row) => siteTable.place(row)) : [];
      return own.map((row) => table.place(row)).concat(atSites);
    };
    return { edits, places };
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
