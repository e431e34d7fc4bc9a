// The defects that might fire a check whose meaning is not known, guessed from the columns and values in its text.
import type { CorruptorConfig } from "../../config/schema.js";
import type { Column, Table } from "../../data/table.js";

const mostLiterals = 6;
const rowsLookedAt = 1000;

type Defect = Pick<CorruptorConfig, "use"> & Record<string, unknown>;

const distinct = <T>(items: readonly T[]): T[] => [...new Set(items)];

interface Words {
  names: Set<string>;
  texts: string[];
  numbers: number[];
  /** Each `column = 'value'`, with the column in lower case. */
  equalities: [string, string][];
}

function wordsOf(text: string): Words {
  const code = text.replace(/--.*|\{#.*?#\}|\{\{\s*(ref|source|config)\(.*?\}\}/g, " ");
  const bare = code.replace(/'[^']*'/g, " ");
  const texts = [...code.matchAll(/'([^']*)'/g)].map(([, inside = ""]) => inside);
  const numbers = (bare.match(/(?<![\w.])-?\d+(\.\d+)?/g) ?? []).map(Number);
  const equalities = [...code.matchAll(/(\w+)"?\s*=\s*'([^']*)'/g)];
  return {
    names: new Set(bare.toLowerCase().match(/[\p{L}_][\p{L}\p{N}_]*/gu)),
    texts: distinct(texts).slice(0, mostLiterals),
    numbers: distinct(numbers).slice(0, mostLiterals),
    equalities: equalities.map(([, name = "", value = ""]) => [name.toLowerCase(), value]),
  };
}

function rowsWithValue(table: Table, column: Column): number[] {
  const rows = Array.from({ length: Math.min(table.rows, rowsLookedAt) }, (_, at) => at + 1);
  return rows.filter((row) => column.hasValue(row));
}

/** Those nearest to the check's own values come first, since the narrowest defect makes the best gate. */
function valuesFor(table: Table, column: Column, { numbers, texts }: Words): unknown[] {
  const rows = rowsWithValue(table, column);
  const [first] = rows;
  if (first === undefined) return [];
  if (column.type(first) === "boolean") return [true, false];
  if (column.type(first) === "number") {
    const most = Math.max(1, ...rows.map((row) => Math.abs(Number(column.number(row)))));
    const near = numbers.flatMap((number) => [number, number - 1, number + 1]);
    return distinct([...near, 0, -1, ...[2, 10, 1000].map((times) => Math.ceil(most) * times)]);
  }
  const time = /^\d{4}-\d\d-\d\d(.*)/.exec(column.text(first))?.[1];
  if (time !== undefined) return [`1900-01-01${time}`, `2999-01-01${time}`];
  return distinct([...texts.map((text) => text.replaceAll("%", "")), ""]);
}

function ofColumn(table: Table, field: string, words: Words): Defect[] {
  const column = table.column(field);
  const isText = rowsWithValue(table, column).some((row) => column.type(row) === "text");
  const uses = isText ? ["unknown-category", "changed-case", "padded-value"] : [];
  return [
    ...valuesFor(table, column, words).map((value) => ({ use: "set-value", field, value })),
    ...["missing-value", "duplicate-key", ...uses].map((use) => ({ use, field })),
  ];
}

/** In the order in which to try them. A check that is about some records gets each defect there too. */
export function leadsIn(table: Table, text: string): Defect[] {
  const words = wordsOf(text);
  const fields = table.fields().filter((field) => words.names.has(field.toLowerCase()));
  const defects: Defect[] = [
    ...fields.flatMap((start) =>
      fields.filter((end) => end !== start).map((end) => ({ use: "broken-order", start, end })),
    ),
    ...fields.flatMap((field) => ofColumn(table, field, words)),
    ...(fields.length > 1 ? [{ use: "duplicate-key", field: fields }] : []),
    { use: "duplicate-record" },
    { use: "dropped-record" },
  ];
  const filters = words.equalities.flatMap(([name, value]) =>
    fields.filter((field) => field.toLowerCase() === name).map((field) => ({ [field]: value })),
  );
  return defects.flatMap((defect) => [
    defect,
    ...filters
      .filter((where) => !(`${defect.field}` in where))
      .map((where) => ({ ...defect, where })),
  ]);
}
