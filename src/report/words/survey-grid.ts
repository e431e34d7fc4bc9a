// Lays a survey's cells out as grids of fields by defects, and names their results.
import { tableWords } from "../../base/text.js";
import type { CellResult, Survey, SurveyCell, SurveyTable } from "../../survey/schema.js";
import type { Tone } from "./gates.js";

interface ResultWords {
  /** So that no result is told by colour alone. */
  mark: string;
  tone: Tone;
  label: string;
}

const resultWords: Record<CellResult | "incidental", ResultWords> = {
  caught: { mark: "✓", tone: "good", label: "caught" },
  incidental: { mark: "~", tone: "warn", label: "stopped by another rule's check" },
  partly: { mark: "◐", tone: "warn", label: "partly caught" },
  unenforced: { mark: "!", tone: "warn", label: "complained of, but accepted" },
  through: { mark: "✗", tone: "bad", label: "got through" },
  masked: { mark: "?", tone: "refused", label: "rejected only as harmless edits are" },
  crashed: { mark: "⊘", tone: "refused", label: "crashed the check" },
  "not-tried": { mark: "·", tone: "plain", label: "not tried" },
};

export function cellWords({ result, incidental }: SurveyCell): ResultWords {
  return resultWords[incidental && result === "caught" ? "incidental" : result];
}

/** The results that some cell has, each with its count. */
export function legendOf({ cells }: Survey): (ResultWords & { count: number })[] {
  return Object.values(resultWords)
    .map((words) => ({ ...words, count: cells.filter((cell) => cellWords(cell) === words).length }))
    .filter(({ count }) => count > 0);
}

export const wholeTable = "(whole table)";

export interface GridRow {
  /** Absent for the rules of the whole table. */
  field?: string;
  /** For each defect, its cells: a range has two ends. */
  places: SurveyCell[][];
}

export interface Grid {
  table: SurveyTable;
  rows: GridRow[];
}

function gridOf(table: SurveyTable, cells: readonly SurveyCell[]): Grid {
  const fields = [...table.fields, undefined];
  const places = new Map(fields.map((field) => [field, table.defects.map((): SurveyCell[] => [])]));
  for (const cell of cells) {
    if (cell.corpus === table.corpus && cell.file === table.file)
      places.get(cell.field)?.[table.defects.indexOf(cell.defect)]?.push(cell);
  }
  const rows = [...places].map(([field, row]) => ({ field, places: row }));
  return { table, rows: rows.filter((row) => row.places.some((place) => place.length > 0)) };
}

/** A grid for each table that the check reads, and that has a rule. */
export function gridsOf({ tables, cells }: Survey): Grid[] {
  return tables
    .filter(({ unread }) => !unread)
    .map((table) => gridOf(table, cells))
    .filter(({ rows }) => rows.length > 0);
}

/** A table's file, with its corpus where there are several. */
export function tableName(
  survey: Survey,
  { corpus, file }: Pick<SurveyTable, "corpus" | "file">,
): string {
  return survey.corpora.length > 1 ? `${corpus}: ${tableWords(file)}` : tableWords(file);
}
