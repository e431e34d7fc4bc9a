// What a survey tries next. It depends on the cells and the answers so far, and on nothing else: not on the
// budget, the clock or the number of jobs. So any survey is the start of the one that has no budget.

import { grouped } from "../base/grouped.js";
import { marksOnlyOf, stopAlike, turnOf } from "./boundary.js";
import type { Cell, SurveyedTable } from "./cells.js";
import { isSilent, isUnread, Judge, leastMisses, uncreditedIn } from "./judge.js";
import type { Ledger, Preflight, TableEntry, Trial } from "./ledger.js";
import type { CellResult } from "./schema.js";
import { mayBeShifted } from "./shifted.js";

/** Cells are settled so many at a time, so that a short budget still ends with results. The waves double. */
const firstWave = 8;
const largestWave = 64;
const mostDepth = 12;
/** The further defects that a table's caught cells share. */
const depthPerField = 10;
const leastDepthInAll = 60;
/** How many of a table's cells are searched for where their check stops, and with how many defects. */
const searchedCells = 3;
const searchAtRandom = 14;
const searchInAll = 28;
const enoughOfAMark = 6;
/** An exit code is one byte, so a check that exits with its count of errors accepts this many. */
export const wrappingDose = 256;
const wrappingCells = 2;
const largestDose = 50_000;

/** The first of these steps that has anything to try. */
function firstStep(...steps: (() => Trial[])[]): Trial[] {
  for (const step of steps) {
    const trials = step();
    if (trials.length > 0) return trials;
  }
  return [];
}

function preflightSteps(entry: TableEntry): Preflight[] {
  const lacking = (...steps: Preflight[]): Preflight[] => steps.filter((step) => !entry[step]);
  if (!entry.garbled) return ["garbled"];
  if (isSilent(entry.garbled.said) && !entry.removed) return ["removed"];
  if (isUnread(entry)) return [];
  if (!entry["value-1"]) return lacking("form", "value-1");
  if (!isSilent(entry["value-1"].said) && !entry["value-3"]) return lacking("value-2", "value-3");
  // A manifest that holds a file's checksum often holds its size too, which only some edits change.
  return uncreditedIn(entry).length > 0 ? lacking("resized") : [];
}

/** The harmless edit that drew a complaint. It is asked again alone, since calls may disturb each other. */
export function disturbed(entry: TableEntry): Preflight | undefined {
  return (["form", "value-1"] as const).find((step) => !isSilent(entry[step]?.said));
}

/** Many dangling references share one new value, which in a unique field breaks a second rule. */
function wouldRepeatKey({ defect, field, surveyed }: Cell): boolean {
  const isUnique = surveyed.profile.fields.some((one) => one.field === field && one.unique);
  return defect === "dangling-reference" && isUnique;
}

class Strategy {
  readonly #judge: Judge;
  readonly #cells: Cell[];

  constructor(
    cells: readonly Cell[],
    private readonly ledger: Ledger,
  ) {
    this.#judge = new Judge(ledger);
    this.#cells = cells.filter(({ surveyed }) => !isUnread(ledger.table(surveyed)));
  }

  next(): Trial[] {
    const rules = this.#cells.filter(({ strength }) => strength !== undefined);
    const nearMisses = (): Cell[] => this.#cells.filter((cell) => this.#judge.caughtBeside(cell));
    return firstStep(
      () => this.#breadth(rules),
      () => [...this.#twins(), ...this.#depth(rules)],
      () => this.#search(),
      () => this.#settle(nearMisses()),
      () => this.#doses(rules),
    );
  }

  #breadth(rules: readonly Cell[]): Trial[] {
    for (let start = 0; start < rules.length; ) {
      const wave = Math.min(largestWave, Math.max(firstWave, start));
      const cells = rules.slice(start, start + wave);
      start += wave;
      const trials = firstStep(
        () => this.#preflight([...new Set(cells.map(({ surveyed }) => surveyed))]),
        () => this.#settle(cells),
        () => cells.flatMap((cell) => this.#exchange(cell)),
        () => this.#explain(cells),
      );
      if (trials.length > 0) return trials;
    }
    return [];
  }

  #preflight(surveyedTables: readonly SurveyedTable[]): Trial[] {
    const trial = (surveyed: SurveyedTable, step: Preflight): Trial => ({
      kind: "preflight",
      surveyed,
      step,
    });
    const trials = surveyedTables.flatMap((surveyed) =>
      preflightSteps(this.ledger.table(surveyed)).map((step) => trial(surveyed, step)),
    );
    const doubted = surveyedTables.find((surveyed) => {
      const entry = this.ledger.table(surveyed);
      return disturbed(entry) && !entry.again;
    });
    return trials.length === 0 && doubted ? [trial(doubted, "again")] : trials;
  }

  /** One defect for each cell, and then enough more for each one that got through. */
  #settle(cells: readonly Cell[]): Trial[] {
    const untried = cells.filter((cell) => {
      const { tries, misfit } = this.ledger.cell(cell);
      return tries.length === 0 && misfit === undefined;
    });
    if (untried.length > 0) return untried.map((cell) => ({ kind: "defect", cell }));
    return cells
      .filter((cell) => this.#judge.cell(cell).misses.length > 0)
      .flatMap((cell) => this.#upTo(cell, leastMisses));
  }

  /** Another record's key may be rejected for not fitting this record. If so, one that fits may get through. */
  #exchange(cell: Cell): Trial[] {
    const { answered, misses } = this.#judge.cell(cell);
    if (cell.defect !== "duplicate-key" || !answered) return [];
    if (!this.ledger.table(cell.surveyed).exchanges?.has(cell.field))
      return [{ kind: "exchange", cell, site: answered.defect.site }];
    const isInDoubt = misses.length === 0 && this.#judge.isTied(cell, answered);
    return isInDoubt ? this.#upTo(cell, searchAtRandom) : [];
  }

  /** A cell that was caught only in part says nothing until its twin has shown whose complaint that was. */
  #explain(cells: readonly Cell[]): Trial[] {
    const doubted = [...this.#having(cells, "partly"), ...this.#having(cells, "unenforced")];
    return doubted.flatMap((cell) =>
      this.#judge.cell(cell).incidental ? this.#upTo(cell, leastMisses + 1) : this.#twin(cell),
    );
  }

  #depth(rules: readonly Cell[]): Trial[] {
    const answered = rules.filter((cell) => this.#judge.cell(cell).hits.length > 0);
    const shares = new Map<Cell, number>();
    for (const cells of this.#byTable(answered.filter((cell) => this.#sites(cell) > 1))) {
      const fields = cells[0]?.surveyed.profile.fields.length ?? 0;
      const share = Math.max(leastDepthInAll, depthPerField * fields) / cells.length;
      for (const cell of cells) shares.set(cell, Math.min(mostDepth, 1 + Math.floor(share)));
    }
    return answered.flatMap((cell) => {
      const cover = this.ledger.cell(cell).spread?.cover ?? 0;
      return this.#upTo(cell, Math.max(leastMisses, Math.min(cover, shares.get(cell) ?? 0)));
    });
  }

  /** Before a check is accused, a valid value shows whether its complaint was about this rule at all. */
  #twins(): Trial[] {
    const accused = this.#cells.flatMap((cell) => {
      const { result } = this.#judge.cell(cell);
      if (result === "partly" || result === "unenforced") return cell;
      if (mayBeShifted(cell, this.#cells, this.#judge)) return cell;
      return result === "through" ? (this.#judge.caughtBeside(cell) ?? []) : [];
    });
    return [...new Set(accused)].flatMap((cell) => this.#twin(cell));
  }

  #twin(cell: Cell): Trial[] {
    const { answered } = this.#judge.cell(cell);
    if (!answered || this.ledger.cell(cell).twin) return [];
    return [{ kind: "twin", cell, site: answered.defect.site }];
  }

  #search(): Trial[] {
    const partly = this.#having(this.#cells, "partly").filter(
      (cell) => this.#judge.cell(cell).incidental === false,
    );
    return this.#byTable(partly).flatMap((cells) => this.#searchAmong(cells));
  }

  /** One cell at a time: where the next one stops at the same record, that is said already. */
  #searchAmong(cells: readonly Cell[]): Trial[] {
    const placesOf = (cell: Cell) =>
      this.#judge.cell(cell).tries.map(({ defect, outcome }) => ({ ...defect, outcome }));
    const searched: Cell[] = [];
    for (const cell of cells) {
      if (searched.some((lead) => stopAlike([...placesOf(lead), ...placesOf(cell)]))) continue;
      const trials = firstStep(
        () => this.#upTo(cell, searchAtRandom),
        () => this.#halve(cell),
        () => this.#followMark(cell),
        () => (turnOf(this.#judge.cell(cell)) ? [] : this.#upTo(cell, searchInAll)),
      );
      if (trials.length > 0) return trials;
      if (searched.push(cell) === searchedCells) break;
    }
    return [];
  }

  /** Where the outcome turns just once, the site halfway between the two sides. */
  #halve(cell: Cell): Trial[] {
    const [before, after] = turnOf(this.#judge.cell(cell)) ?? [];
    if (!before || !after || this.ledger.cell(cell).misfit) return [];
    const index = (before.spot.index + after.spot.index) >> 1;
    if (index === before.spot.index) return [];
    const known = this.ledger.cell(cell).spread?.spots.find((spot) => spot.index === index);
    return [{ kind: "defect", cell, spot: known ?? { index, marks: [] } }];
  }

  /** More defects like the few that were missed, or like the few that were caught. */
  #followMark(cell: Cell): Trial[] {
    const { hits, misses } = this.#judge.cell(cell);
    const few = misses.length <= hits.length ? misses : hits;
    const [mark] = marksOnlyOf(few, few === misses ? hits : misses);
    if (mark === undefined) return [];
    return this.#upTo(cell, Infinity)
      .filter((trial) => trial.spot?.marks.includes(mark))
      .slice(0, Math.max(0, enoughOfAMark - few.length));
  }

  #doses(rules: readonly Cell[]): Trial[] {
    const large = this.#having(rules, "caught").filter((cell) => this.#sites(cell) >= wrappingDose);
    const wrapping = this.#byTable(large).flatMap((cells) => cells.slice(0, wrappingCells));
    const through = this.#having(rules, "through").filter(
      (cell) => this.#sites(cell) > 1 && !wouldRepeatKey(cell),
    );
    const dose = (cell: Cell, count: number): Trial[] =>
      this.ledger.cell(cell).dose ? [] : [{ kind: "dose", cell, count }];
    return [
      ...wrapping.flatMap((cell) => dose(cell, wrappingDose)),
      ...through.flatMap((cell) => dose(cell, Math.min(this.#sites(cell), largestDose))),
    ];
  }

  /** The defects that bring a cell's tries to this many. */
  #upTo(cell: Cell, count: number): Extract<Trial, { kind: "defect" }>[] {
    const { spread, tries, misfit } = this.ledger.cell(cell);
    if (!spread || misfit !== undefined) return [];
    const tried = new Set(tries.map(({ spot }) => spot.index));
    return spread.spots
      .filter(({ index }) => !tried.has(index))
      .slice(0, Math.max(0, count - tries.length))
      .map((spot) => ({ kind: "defect", cell, spot }));
  }

  #having(cells: readonly Cell[], result: CellResult): Cell[] {
    return cells.filter((cell) => this.#judge.cell(cell).result === result);
  }

  #sites(cell: Cell): number {
    return this.ledger.cell(cell).spread?.sites ?? 0;
  }

  #byTable(cells: readonly Cell[]): Cell[][] {
    return grouped(cells, ({ surveyed }) => JSON.stringify([surveyed.corpus, surveyed.name]));
  }
}

/** The next trials, the most telling first. None depends on another's answer. With none, the survey is complete. */
export function nextTrials(cells: readonly Cell[], ledger: Ledger): Trial[] {
  return new Strategy(cells, ledger).next();
}

/** A guess from the cells alone: a rule takes about four trials, whether it is caught or gets through. */
export function likelyTrials(cells: readonly Cell[]): number {
  const rules = cells.filter(({ strength }) => strength !== undefined);
  const ofRecords = rules.filter(
    ({ field, defect }) => field !== undefined && defect !== "dropped-column",
  );
  return (
    3 * new Set(cells.map(({ surveyed }) => surveyed)).size + rules.length + 3 * ofRecords.length
  );
}
