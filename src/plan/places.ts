// Where the records of a defect lie, as a validator would name them.
import type { Change } from "../data/change.js";
import type { Place, Table } from "../data/table.js";

export type Append = Extract<Change, { kind: "append-record" }>;

/** Gives each added record its place, in the order that they are added. */
export function landings(table: Table): (change: Append) => Place {
  const counts = new Map<string, number>();
  return (change) => {
    const first = table.landing?.(change);
    const file = first?.file ?? table.name;
    const earlier = counts.get(file) ?? 0;
    counts.set(file, earlier + 1);
    return first ? { file, row: first.row + earlier } : table.place(table.rows + 1 + earlier);
  };
}

/** A validator that reads all the parts as one table counts its rows through them, so a record has two names. */
export function namesOf({ name, parts }: Table, place: Place): Place[] {
  if (!parts) return [place];
  let { row } = place;
  for (const { table } of parts) {
    if (table.name === place.file) break;
    row += table.rows;
  }
  return [place, { file: name, row }];
}
