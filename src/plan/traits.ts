import { posix } from "node:path";
import * as z from "zod";
import { thousands } from "../base/text.js";
import type { Table } from "../corpus/table.js";
import { categories, scale, type Trait, traitSchema } from "./trait.js";
import { alphabetOf, valueTraits } from "./value-traits.js";

export const traitsSchema = z.array(traitSchema);

/** What might set a gate's missed defects apart. It is stored, so blind regions can be derived without the corpus. */
export type Traits = z.infer<typeof traitsSchema>;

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

function placeTraits(table: Table | undefined, defects: readonly Defect[]): Trait[] {
  const files = defects.map(({ file }) => file);
  const folders = files.map((file) => `in ${posix.dirname(file)}/`);
  const rows = defects.map(({ site, row }) => (table ? site : row));
  return [
    { kind: "file", subject: "the file", ...categories(files) },
    { kind: "file", subject: "the file", ...categories(folders) },
    { kind: "position", subject: table?.documents ? "document" : "record", ...scale(rows, thousands) },
  ];
}

function editTraits(defects: readonly Defect[], field: string | undefined, recordOf?: RecordName): Trait[] {
  const of = field === undefined ? "" : ` of ${field}`;
  const named = field === undefined ? {} : { field };
  return [
    ...valueTraits({
      subject: `the old value${of}`,
      ...named,
      texts: defects.map(({ before }) => before),
      standIn: recordOf && ((defect) => `the value that ${recordOf(defect)} has`),
    }),
    ...valueTraits({
      subject: `the new value${of}`,
      ...named,
      texts: defects.map(({ after }) => after),
      standIn: recordOf && ((defect) => `the value put in ${recordOf(defect)}`),
    }),
    { kind: "value", subject: "the edited field", ...categories(defects.map((defect) => defect.field)) },
  ];
}

function recordTraits(table: Table, defects: readonly Defect[], edited?: string, recordOf?: RecordName): Trait[] {
  const rows = defects.map(({ site }) => site);
  if (rows.some((row) => row < 1 || row > table.rows)) return [];
  const alphabets = rows.map(() => alphabetOf(""));
  const traits = table.fields().flatMap((field) => {
    const column = table.column(field);
    const texts = rows.map((row) => column.text(row));
    texts.forEach((text, defect) => {
      if (alphabetOf(text) !== alphabetOf("")) alphabets[defect] = alphabetOf(text);
    });
    if (field === edited) return [];
    return valueTraits({
      subject: field,
      field,
      indirect: true,
      texts,
      decimal: (defect) => column.number(rows[defect] ?? 0),
      standIn: recordOf && ((defect) => `the value that ${recordOf(defect)} has`),
    }).filter(separates);
  });
  return [...traits, { kind: "script", subject: "the record", indirect: true, ...categories(alphabets) }];
}

const separates = ({ codes }: Trait): boolean => codes.some((code) => code !== codes[0]);

/** The traits of a gate's distinct defects. With `redact`, they hold no cell's value. */
export function traitsOf(table: Table | undefined, defects: readonly Defect[], redact: boolean): Traits {
  const field = defects.every((defect) => defect.field === defects[0]?.field) ? defects[0]?.field : undefined;
  const recordName: RecordName = (index) => {
    const { file = "", row } = defects[index] ?? {};
    return row === undefined || table?.documents ? file : `record ${thousands(row)}`;
  };
  const recordOf = redact ? recordName : undefined;
  return [
    ...placeTraits(table, defects),
    ...editTraits(defects, field, recordOf),
    ...(table && defects.length > 1 ? recordTraits(table, defects, field, recordOf) : []),
  ].filter(separates);
}
