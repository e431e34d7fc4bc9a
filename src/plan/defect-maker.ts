// Turns seeds into defects, and defects into edits.
import { GatespikeError, messageOf, SettingError } from "../base/errors.js";
import { parseSettings } from "../config/parse.js";
import type { CorruptorConfig } from "../config/schema.js";
import { type Change, ConflictingChanges } from "../data/change.js";
import type { Corruptor, Draw, Injection, Injector } from "../data/corruptor.js";
import type { Dataset, OpenTarget } from "../data/dataset.js";
import { ItemTable } from "../data/items/table.js";
import type { Place, Table } from "../data/table.js";
import { aimed } from "./aim.js";
import { defectId, shownEdit, touchedRows } from "./defect.js";
import { drawSites, type SiteDraw } from "./draw.js";
import { findCorruptor } from "./find-corruptor.js";
import { inFittingReading } from "./fitting-reading.js";
import { notingReads } from "./noted-reads.js";
import { landings, namesOf } from "./places.js";
import { recordNames } from "./record-name.js";
import type { Defect } from "./schema.js";
import { type Hash, loadHash } from "./seed.js";
import { typesSet } from "./shown-types.js";
import { withTableAsFile } from "./table-name.js";
import { narrowing, withWhere } from "./where.js";

/** A defect, with what it takes to make it. */
export interface Drawn {
  defect: Defect;
  injection: Injection;
}

/** What to do to a copy, and the records that a blocker may name under `sameRow`. */
export interface PlacedEdit {
  /** In the terms of the back end, which alone looks inside. */
  edit: unknown;
  places(): Iterable<Place>;
}

/** Why the defects of a dose cannot stand together. */
export interface Unrealisable {
  unrealisable: string;
}

class DonorDrawn extends Error {}

function* changesOf(injections: Iterable<Injection>): Generator<Change> {
  for (const { changes } of injections) yield* changes;
}

/** One corruptor, pointed at one file: it knows the sites, and makes the defects of any seed. */
export class DefectMaker {
  /** The rows that are sites, in order. */
  readonly sites: Uint32Array;
  /** The table that those rows are of. Absent for a corruptor with one site by nature. */
  readonly siteTable: Table | undefined;
  #nameOf: ((row: number) => string | undefined) | undefined;

  private constructor(
    /** Goes into every defect's id. */
    readonly owner: string,
    readonly corruptor: Corruptor,
    readonly opened: OpenTarget,
    readonly injector: Injector,
    /** The parts of the corpus that the corruptor asked for, such as a table that it refers to. */
    readonly othersRead: ReadonlySet<string>,
    private readonly dataset: Dataset,
    private readonly hash: Hash,
    where: CorruptorConfig["where"],
    private readonly records: string | undefined,
  ) {
    this.siteTable = corruptor.scope === "file" ? undefined : (injector.sitesFrom ?? opened.table);
    if (where && !this.siteTable) {
      throw new SettingError(
        ["where"],
        `${corruptor.name} changes the whole file, so it has no records to narrow.`,
      );
    }
    const isWanted = where && this.siteTable ? narrowing(this.siteTable, where) : () => true;
    const sites = new Uint32Array(this.siteTable?.rows ?? 1);
    let found = 0;
    for (let row = 1; row <= sites.length; row++) {
      if (isWanted(row) && injector.isSite(row)) sites[found++] = row;
    }
    this.sites = sites.subarray(0, found);
  }

  static async open(
    owner: string,
    settings: CorruptorConfig,
    dataset: Dataset,
    directory: string,
  ): Promise<DefectMaker> {
    const corruptor = await findCorruptor(settings.use, directory);
    const placed = withTableAsFile(settings, corruptor, dataset);
    const { use: _use, file, records, sheet, where, ...others } = placed;
    const written = sheet !== undefined && hasOwnSheet(corruptor) ? { ...others, sheet } : others;
    const options = corruptor.options ? parseSettings(corruptor.options, written) : written;
    const hash = await loadHash();
    const make = async (choose?: (table: Table) => Table): Promise<DefectMaker> => {
      const opened = await dataset.open({
        name: file,
        defaultName: corruptor.file,
        reading: {
          ...(records !== undefined && { records }),
          ...(sheet !== undefined && { sheet }),
        },
        needsRecords: corruptor.scope !== "file",
        unpacks: corruptor.scope !== "file" || corruptor.unpacks?.(options) === true,
        choose,
      });
      const read = new Set<string>();
      try {
        const injector = await aimed(notingReads(opened.target, read), (target) =>
          corruptor.prepare(withWhere(target, where), options),
        );
        return new DefectMaker(
          owner,
          corruptor,
          opened,
          injector,
          read,
          dataset,
          hash,
          where,
          records,
        );
      } catch (error) {
        throw blamed(corruptor, error);
      }
    };
    return inFittingReading(make);
  }

  /** The first `limit` of the `count` defects that this seed draws. */
  draw(seed: string, count: number, limit = count): Drawn[] {
    const draw = drawSites(seed, this.sites, count);
    const drawn: Drawn[] = [];
    for (const site of draw.rows.subarray(0, limit)) drawn.push(this.at(site, draw));
    return drawn;
  }

  /** The defects at these places in a seed's draw, which are in ascending order. */
  pick(seed: string, count: number, positions: readonly number[]): Drawn[] {
    if (positions.length === 0) return [];
    const draw = drawSites(seed, this.sites, count);
    const wanted = new Set(positions);
    const picked: Drawn[] = [];
    for (const [position, site] of draw.rows.entries()) {
      if (picked.length === wanted.size) break;
      // The others are made too, since each takes its turn at the random numbers.
      if (wanted.has(position)) picked.push(this.at(site, draw));
      else this.#inject(site, draw);
    }
    return picked;
  }

  /** Each defect of a dose, with the records that a blocker about it may name. */
  *members(
    seed: string,
    count: number,
  ): Generator<{ site: number; position: number; places: Place[] }> {
    const draw = drawSites(seed, this.sites, count);
    const landing = this.opened.table && landings(this.opened.table);
    for (const [position, site] of draw.rows.entries()) {
      const places = [...this.#places([site], [this.#inject(site, draw)], landing)];
      yield { site, position, places };
    }
  }

  /** The same for the same edit, whichever gate makes it. */
  editKey({ defect, injection }: Drawn): string {
    const { table, target } = this.opened;
    const { file, row, field, before, after } = defect;
    // Two gates may read one file as different tables.
    const reading = [this.records, table?.reading?.sheet, table?.rows];
    const types = typesSet(table, injection.changes);
    const seen = this.hash([reading, file, row, field, before, after, types]);
    return seen + defectId(this.hash, "", target.file, table, injection);
  }

  /** The defect at one site. */
  at(site: number, draw: Draw): Drawn {
    const injection = this.#inject(site, draw);
    return { injection, defect: this.#describe(site, injection) };
  }

  /** One defect alone. */
  alone({ defect, injection }: Drawn): PlacedEdit {
    const edit = this.opened.compile(injection.changes);
    if (this.dataset.changesData(edit)) {
      return { edit, places: () => this.#places([defect.site], [injection]) };
    }
    const remedy = "An edit that changes nothing is no defect: its `isSite` must say no there.";
    throw new SettingError(
      ["use"],
      `${this.corruptor.name} changed nothing at record ${defect.site}. ${remedy}`,
    );
  }

  /** Makes a defect that the format cannot hold an error now, before any validator runs. */
  tryEdits(drawn: ReadonlyMap<string, Drawn>): void {
    for (const one of drawn.values()) {
      this.alone(one);
      // A costly edit is too slow to make twice for each defect.
      if (this.opened.table?.capabilities.costlyEdits) return;
    }
  }

  /** All the defects that this seed draws, together, or why they cannot stand together. */
  dose(seed: string, count: number): PlacedEdit | Unrealisable {
    const draw = drawSites(seed, this.sites, count);
    const unrealisable =
      count > 1 ? this.injector.cannotCoexist?.(Array.from(draw.rows)) : undefined;
    if (unrealisable) return { unrealisable };
    // A quarter of a million injections are too many to keep, so they are made again if their places are needed.
    const places = () =>
      this.#places(draw.rows, this.#injectAll(drawSites(seed, this.sites, count)));
    try {
      return { edit: this.opened.compile(changesOf(this.#injectAll(draw))), places };
    } catch (error) {
      if (error instanceof DonorDrawn)
        return { unrealisable: "one of them needs a record that another one changes" };
      if (error instanceof ConflictingChanges)
        return { unrealisable: "two of them change the same place" };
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
      if (injection.donors?.some((row) => row !== site && draw.isDrawn(row)))
        throw new DonorDrawn();
      yield injection;
    }
  }

  #describe(site: number, injection: Injection): Defect {
    const { table, target } = this.opened;
    const id = defectId(this.hash, this.owner, target.file, table, injection);
    const place = table && this.siteTable ? this.#recordAt(table, site) : { file: target.file };
    // Spreading the parts takes several times as long.
    return Object.assign({ id, site }, place, shownEdit(table, injection));
  }

  #recordAt(table: Table, site: number): Pick<Defect, "file" | "row" | "record"> {
    const { siteTable } = this;
    // A record that comes from another table is named by where it lands.
    const own = siteTable === table ? site : table.rows + 1;
    const row = siteTable instanceof ItemTable ? siteTable.recordOf(site) : own;
    this.#nameOf ??= recordNames(table);
    const record = this.#nameOf(row);
    const place = table.place(row);
    // An id that only repeats the number says nothing more.
    return record === undefined || record === String(place.row) ? place : { ...place, record };
  }

  *#places(
    sites: Iterable<number>,
    injections: Iterable<Injection>,
    landed?: ReturnType<typeof landings>,
  ): Generator<Place> {
    const { table } = this.opened;
    const { siteTable } = this;
    if (!table) return;
    const { own, added, related } = touchedRows(injections);
    const landing = landed ?? landings(table);
    for (const change of added) yield* namesOf(table, landing(change));
    for (const row of own) yield* namesOf(table, table.place(row));
    if (!siteTable) return;
    for (const row of sites) yield* namesOf(siteTable, siteTable.place(row));
    for (const row of related) yield* namesOf(siteTable, siteTable.place(row));
  }
}

/** A user's corruptor may have an option named `sheet`, and is then given it too. */
function hasOwnSheet({ options }: Corruptor): boolean {
  return !options || "sheet" in Object(Object(options).shape);
}

function blamed(corruptor: Corruptor, error: unknown): unknown {
  if (error instanceof GatespikeError) return error;
  return new SettingError(
    ["use"],
    `the corruptor ${corruptor.name} threw: ${messageOf(error)}. Mend its module.`,
    { cause: error },
  );
}
