// Makes the table of one file of nested text.
import type { TextFile } from "../text-file.js";
import type { Neighbours } from "../values.js";
import { soleDocument } from "./documents.js";
import { isFoundBesideScalars } from "./find-records.js";
import { readingsOf } from "./keyed.js";
import type { Held, Records } from "./syntax.js";
import { type TreeFormat, TreeTable } from "./table.js";

/** `found` is undefined where the file is itself one record, which `document` gives. */
export function treeTable(
  text: TextFile,
  format: TreeFormat,
  found: Records | undefined,
  document: (text: TextFile) => Held,
  neighbours: Neighbours,
): TreeTable {
  const tableOf = (records: Records): TreeTable =>
    new TreeTable(text.name, format, [text], records, neighbours);
  const whole = (): Records => soleDocument(document(text));
  const readings = found && readingsOf(found);
  if (!readings) return tableOf(found ?? whole());
  const table = tableOf(readings.withoutScalars);
  let other: TreeTable | undefined;
  table.withScalars = () => {
    other ??= tableOf(isFoundBesideScalars(text) ? whole() : readings.withScalars);
    return other;
  };
  return table;
}
