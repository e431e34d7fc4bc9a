// The trials of a survey, and all that was said of them so far. Nothing here is judged.
import type { Place } from "../data/table.js";
import type { Defect } from "../plan/schema.js";
import type { Answer } from "../validators/validator.js";
import type { Cell, SurveyedTable } from "./cells.js";
import type { Spot, Spread } from "./spread.js";

/** Each validator's answer to one copy. */
export type Said = readonly { validator: string; answer: Answer }[];

/** The trials that show whether a table is read, and what any change to it draws. */
export type Preflight =
  "garbled" | "removed" | "form" | "value-1" | "value-2" | "value-3" | "resized" | "again";

export type Trial =
  | { kind: "preflight"; surveyed: SurveyedTable; step: Preflight }
  /** Without a spot, at the first of the cell's spread. */
  | { kind: "defect"; cell: Cell; spot?: Spot }
  | { kind: "dose"; cell: Cell; count: number }
  /** A valid value where a defect drew a complaint. For a dropped column, that column under another name. */
  | { kind: "twin"; cell: Cell; site: number }
  /** Where one record got another's key, that one gets the first one's too, so that none is repeated. */
  | { kind: "exchange"; cell: Cell; site: number };

export interface Try {
  spot: Spot;
  defect: Defect;
  places: Place[];
  said: Said;
}

export interface CellEntry {
  spread?: Spread;
  /** Why no defect, or no further one, can be made. */
  misfit?: string;
  tries: Try[];
  /** Present once it was asked for. It has no answer if the defects cannot stand together. */
  dose?: { count: number; said?: Said };
  twin?: { said?: Said };
}

/** A step that is present without an answer could not be made on this table. */
export type TableEntry = Partial<Record<Preflight, { use?: string; said?: Said }>> & {
  /** By field. */
  exchanges?: Map<string | undefined, Said | undefined>;
};

export class Ledger {
  readonly #cells = new Map<Cell, CellEntry>();
  readonly #surveyedTables = new Map<SurveyedTable, TableEntry>();

  cell(cell: Cell): CellEntry {
    const entry = this.#cells.get(cell) ?? { tries: [] };
    this.#cells.set(cell, entry);
    return entry;
  }

  table(surveyed: SurveyedTable): TableEntry {
    const entry = this.#surveyedTables.get(surveyed) ?? {};
    this.#surveyedTables.set(surveyed, entry);
    return entry;
  }
}
