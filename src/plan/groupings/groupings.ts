// All the groupings of a gate's defects. plan.json stores them as `traits`.
import { posix } from "node:path";
import * as z from "zod";
import { thousands } from "../../base/text.js";
import { ItemTable } from "../../data/items/table.js";
import type { Table } from "../../data/table.js";
import { type Cell, cellOf, cellsIn, isReadThrough } from "./cells.js";
import { categories, type Grouping, groupingSchema, scale } from "./grouping.js";
import { itemGroupings } from "./item-groupings.js";
import { alphabetOf, valueGroupings } from "./value-groupings.js";

export const groupingsSchema = z.array(groupingSchema);

/** What might set a gate's missed defects apart. It is stored, so blind regions can be derived without the corpus. */
export type Groupings = z.infer<typeof groupingsSchema>;

interface Defect {
  /** The row in the table. */
  site: number;
  file: string;
  row?: number;
  field?: string;
  before?: string;
  after?: string;
}

/** Names a defect's record, for words that must not hold its values. */
type RecordName = (defect: number) => string;

function placeGroupings(table: Table | undefined, defects: readonly Defect[]): Grouping[] {
  const files = defects.map(({ file }) => file);
  const folders = files.map((file) => `in ${posix.dirname(file)}/`);
  const rows = defects.map(({ site, row }) => (table ? (table.recordOf?.(site) ?? site) : row));
  const byFile: Grouping[] = [
    { kind: "file", subject: "the file", ...categories(files) },
    { kind: "file", subject: "the file", ...categories(folders) },
  ];
  if (table?.parts) {
    const inPart = defects.map(({ row }) => row);
    return [
      ...byFile,
      { kind: "position", subject: "each part's record", ...scale(inPart, thousands) },
      { kind: "position", subject: "the table's record", ...scale(rows, thousands) },
    ];
  }
  return [
    ...byFile,
    {
      kind: "position",
      subject: table?.documents ? "document" : "record",
      ...scale(rows, thousands),
    },
  ];
}

function editGroupings(
  defects: readonly Defect[],
  field: string | undefined,
  recordOf?: RecordName,
): Grouping[] {
  const of = field === undefined ? "" : ` of ${field}`;
  const named = field === undefined ? {} : { field };
  return [
    ...valueGroupings({
      subject: `the old value${of}`,
      ...named,
      cells: defects.map(({ before }) => cellOf(before)),
      standIn: recordOf && ((defect) => `the value that ${recordOf(defect)} has`),
    }),
    ...valueGroupings({
      subject: `the new value${of}`,
      ...named,
      cells: defects.map(({ after }) => cellOf(after)),
      standIn: recordOf && ((defect) => `the value put in ${recordOf(defect)}`),
    }),
    {
      kind: "value",
      subject: "the edited field",
      ...categories(defects.map((defect) => defect.field)),
    },
  ];
}

/** The cells of the defects' records, field by field. None, unless there are records to tell apart. */
function* neighboursOf(
  table: Table | undefined,
  defects: readonly Defect[],
): Generator<[field: string, cells: Cell[]]> {
  const rows = defects.map(({ site }) => site);
  if (!table || rows.length < 2 || rows.some((row) => row < 1 || row > table.rows)) return;
  const edited = editedField(defects);
  for (const field of table.fields()) {
    // The edited field is grouped by its texts, so the file's way with numbers is not asked for.
    const read =
      field === edited
        ? (row: number) => cellOf(table.column(field).text(row))
        : cellsIn(table, field);
    yield [field, rows.map((row) => read(row))];
  }
}

/** Throws where `groupingsOf` would, at a cell that cannot be read. */
export function checkNeighbours(table: Table | undefined, defects: () => readonly Defect[]): void {
  if (table && !isReadThrough(table)) Array.from(neighboursOf(table, defects()));
}

function recordGroupings(
  table: Table | undefined,
  defects: readonly Defect[],
  edited?: string,
  recordOf?: RecordName,
): Grouping[] {
  const isAscii = defects.map(() => true);
  const standIn = recordOf && ((defect: number) => `the value that ${recordOf(defect)} has`);
  const groupings: Grouping[] = [];
  for (const [field, cells] of neighboursOf(table, defects)) {
    cells.forEach((cell, defect) => {
      if (cell.isAscii === false) isAscii[defect] = false;
    });
    if (field !== edited)
      groupings.push(
        ...valueGroupings({ subject: field, field, indirect: true, cells, standIn }).filter(
          separates,
        ),
      );
  }
  return [
    ...groupings,
    {
      kind: "script",
      subject: "the record",
      indirect: true,
      ...categories(isAscii.map(alphabetOf)),
    },
  ];
}

function editedField(defects: readonly Defect[]): string | undefined {
  const field = defects[0]?.field;
  return defects.every((defect) => defect.field === field) ? field : undefined;
}

const separates = ({ codes }: Grouping): boolean => codes.some((code) => code !== codes[0]);

/** The groupings of a gate's distinct defects. With `redact`, they hold no cell's value. */
export function groupingsOf(
  table: Table | undefined,
  defects: readonly Defect[],
  redact: boolean,
): Groupings {
  const field = editedField(defects);
  const recordName: RecordName = (index) => {
    const { file = "", row } = defects[index] ?? {};
    if (table?.parts && row !== undefined) return `record ${thousands(row)} of ${file}`;
    return row === undefined || table?.documents ? file : `record ${thousands(row)}`;
  };
  const recordOf = redact ? recordName : undefined;
  const sites = defects.map(({ site }) => site);
  return [
    ...(table instanceof ItemTable ? itemGroupings(table, sites, recordOf) : []),
    ...placeGroupings(table, defects),
    ...editGroupings(defects, field, recordOf),
    ...recordGroupings(table, defects, field, recordOf),
  ].filter(separates);
}
