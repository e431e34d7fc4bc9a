// Judges what was said: which complaints a defect is credited with, and what a cell comes to.

import { grouped } from "../base/grouped.js";
import { isSetAside } from "../validators/set-aside.js";
import type { Cell, SurveyedTable } from "./cells.js";
import type { Ledger, Said, TableEntry, Try } from "./ledger.js";
import type { CellResult, Complaint, Example, SurveyCell } from "./schema.js";

/** No cell is called `through` on fewer defects, where it has them. */
export const leastMisses = 3;

export type Verdict = Pick<Example, "outcome" | "reason" | "detail"> & { credited: Complaint[] };
export type JudgedTry = Try & Verdict;

export interface JudgedCell {
  result: CellResult;
  /** In the table's order. */
  tries: JudgedTry[];
  hits: JudgedTry[];
  misses: JudgedTry[];
  /** The first defect that drew a complaint of its own. */
  answered: JudgedTry | undefined;
  /** Whether that complaint is another rule's, as its twin shows. Undefined until that was asked. */
  incidental: boolean | undefined;
}

export function complaintsIn(said: Said = []): Complaint[] {
  return said.flatMap(({ validator, answer }) =>
    ("error" in answer ? [] : answer.blockers)
      .filter((blocker) => !isSetAside(blocker))
      .map((blocker) => ({ ...blocker, validator })),
  );
}

export const isAccepted = (said: Said): boolean =>
  said.every(({ answer }) => "rejected" in answer && !answer.rejected);

export const isSilent = (said: Said = []): boolean =>
  isAccepted(said) && complaintsIn(said).length === 0;

/** Which check spoke. */
export const checkOf = ({ validator, code, field }: Complaint): string =>
  JSON.stringify([validator, code, field]);

/** Which check spoke, and in what words, but for the values: one test may hold many assertions. */
function wordingOf(complaint: Complaint): string {
  const values = /"[^"]*"|'[^']*'|\[.*\]|\{.*\}|\S*\d\S*/g;
  return checkOf(complaint) + (complaint.message ?? "").replace(values, "#");
}

export function isUnread({ garbled, removed }: TableEntry): boolean {
  return removed?.said !== undefined && isSilent(garbled?.said) && isSilent(removed.said);
}

/**
 * The complaints that say only that the data changed. One harmless edit is seldom proof: a valid value may break a
 * rule of two fields, and a reader that knows no quotes takes a quoted number for a bad one.
 */
export function uncreditedIn(entry: TableEntry): Complaint[] {
  const edits = [entry["value-1"], entry["value-2"], entry["value-3"]].filter((edit) => edit?.said);
  const witnesses = edits.length > 1 ? edits : [...edits, entry.form].filter((edit) => edit?.said);
  const [first = [], ...others] = witnesses.map((edit) => complaintsIn(edit?.said));
  const isDrawnByAll = (one: Complaint): boolean =>
    others.every((drawn) => drawn.some((other) => wordingOf(other) === wordingOf(one)));
  const byOrder = entry.form?.use === "swapped-records" ? complaintsIn(entry.form.said) : [];
  const all = [...first.filter(isDrawnByAll), ...byOrder, ...complaintsIn(entry.resized?.said)];
  return grouped(all, wordingOf).flatMap((same) => same.slice(0, 1));
}

/** A validator that rejects with a complaint of the defect's own has caught it, whatever another one did. */
export function verdictOn(said: Said, uncredited: readonly Complaint[]): Verdict {
  const ignored = new Set(uncredited.map(wordingOf));
  const all = complaintsIn(said);
  const credited = all.filter((complaint) => !ignored.has(wordingOf(complaint)));
  const rejects = ({ validator, severity }: Complaint): boolean =>
    severity !== "warning" && !isAccepted(said.filter((one) => one.validator === validator));
  if (credited.some(rejects)) return { outcome: "hit", credited };
  for (const { answer } of said) {
    if ("error" in answer)
      return { outcome: "error", reason: answer.error, detail: answer.detail, credited };
  }
  if (credited.length > 0) return { outcome: "miss", reason: "unenforced", credited };
  const isOffTarget = all.length > 0 && !isAccepted(said);
  return { outcome: "miss", reason: isOffTarget ? "off-target" : "silent", credited };
}

function resultOf(tries: readonly JudgedTry[], sites: number): CellResult {
  const misses = tries.filter(({ outcome }) => outcome === "miss");
  if (tries.length === 0) return "not-tried";
  if (tries.every(({ outcome }) => outcome === "hit")) return "caught";
  if (misses.length === 0) return "crashed";
  const isMasked = misses.every(({ reason }) => reason === "off-target");
  if (isMasked && !tries.some(({ outcome }) => outcome === "hit")) return "masked";
  if (misses.length < tries.length) return "partly";
  if (misses.some(({ reason }) => reason === "unenforced")) return "unenforced";
  return misses.length >= Math.min(leastMisses, sites) ? "through" : "not-tried";
}

/** The ledger as it stands, judged. Make a new one when it has grown. */
export class Judge {
  readonly #cells = new Map<Cell, JudgedCell>();
  readonly #uncredited = new Map<SurveyedTable, Complaint[]>();

  constructor(readonly ledger: Ledger) {}

  verdict(surveyed: SurveyedTable, said: Said): Verdict {
    return verdictOn(said, this.#uncreditedOf(surveyed));
  }

  #uncreditedOf(surveyed: SurveyedTable): Complaint[] {
    const found = this.#uncredited.get(surveyed) ?? uncreditedIn(this.ledger.table(surveyed));
    this.#uncredited.set(surveyed, found);
    return found;
  }

  cell(cell: Cell): JudgedCell {
    const judged = this.#cells.get(cell) ?? this.#judge(cell);
    this.#cells.set(cell, judged);
    return judged;
  }

  /** Many defects at once may break a second rule, as when all get one new key. That shows nothing of this one. */
  doses(cell: Cell, cells: readonly Cell[]): SurveyCell["doses"] {
    const { dose } = this.ledger.cell(cell);
    if (!dose?.said) return [];
    const drawnBy = (one: Cell): Complaint[] =>
      this.cell(one).tries.flatMap(({ credited }) => credited);
    const own = new Set(drawnBy(cell).map(wordingOf));
    // A defect of the whole file, such as a lost column, trips a check with a tolerance too.
    const isOfRecords = (one: Cell): boolean => (this.ledger.cell(one).spread?.sites ?? 0) > 1;
    const ofOtherRules = cells
      .filter((one) => one.surveyed === cell.surveyed && isOfRecords(one))
      .flatMap(drawnBy)
      .filter((complaint) => !own.has(wordingOf(complaint)));
    const uncredited = this.#uncreditedOf(cell.surveyed);
    const { outcome, reason } = verdictOn(dose.said, [...uncredited, ...ofOtherRules]);
    if (outcome === "error" || reason === "off-target") return [];
    return [{ count: dose.count, caught: outcome === "hit" }];
  }

  /** Whether two records that exchange this field draw the same complaints: a check ties it to something else. */
  isTied({ surveyed, field }: Cell, answered: JudgedTry): boolean {
    const exchange = this.ledger.table(surveyed).exchanges?.get(field);
    const byExchange = new Set(complaintsIn(exchange).map(wordingOf));
    return answered.credited.every((one) => byExchange.has(wordingOf(one)));
  }

  /** The caught cell that this one is a near miss of. */
  caughtBeside(cell: Cell): Cell | undefined {
    return cell.beside.find((other) => this.cell(other).result === "caught");
  }

  #judge(cell: Cell): JudgedCell {
    const entry = this.ledger.cell(cell);
    const asAsked = entry.tries.map((one) => ({
      ...one,
      ...this.verdict(cell.surveyed, one.said),
    }));
    const tries = asAsked.toSorted((a, b) => a.spot.index - b.spot.index);
    const answered =
      asAsked.find(({ outcome }) => outcome === "hit") ??
      asAsked.find(({ reason }) => reason === "unenforced");
    const hits = tries.filter(({ outcome }) => outcome === "hit");
    return {
      result: resultOf(tries, entry.spread?.sites ?? 0),
      tries,
      hits,
      misses: tries.filter(({ outcome }) => outcome === "miss"),
      answered,
      incidental:
        answered && this.#isIncidental(cell, answered, hits.length === 1 && tries.length > 1),
    };
  }

  #isIncidental(cell: Cell, answered: JudgedTry, isOnlyHit: boolean): boolean | undefined {
    if (this.isTied(cell, answered)) return true;
    const { twin } = this.ledger.cell(cell);
    if (!twin?.said) return twin && false;
    // This twin only loses the column's name, which a check of the columns would not accept.
    if (cell.defect === "dropped-column") return isSilent(twin.said);
    // A test of one record's own value rejects any other, and quotes each in other words.
    if (isOnlyHit && this.verdict(cell.surveyed, twin.said).outcome === "hit") return true;
    const byTwin = new Set(complaintsIn(twin.said).map(checkOf));
    return answered.credited.every((one) => byTwin.has(checkOf(one)));
  }
}
