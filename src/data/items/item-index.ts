// Finds every match of a pattern in a table, and keeps eight bytes for each.
import { SettingError } from "../../base/errors.js";
import { tableWords, visible } from "../../base/text.js";
import type { Json } from "../change.js";
import type { Table } from "../table.js";
import { filled, type Match, matchesIn, type Step } from "./pattern.js";

export interface ItemIndex {
  /** Each item's record. */
  records: Uint32Array;
  /** Each item's place in `steps`. Most records repeat the same few paths. */
  paths: Uint32Array;
  steps: Step[][];
}

/** With keys "a" and "a.b" side by side, one dotted path can name two values, and a defect would land on the wrong one. */
function requireOwnPath(table: Table, row: number, record: Json, path: string, match: Match): void {
  const parts = path.split(".");
  // A key that is named `*` would be read here as every key.
  if (parts.includes("*")) return;
  if (Object.is(matchesIn(record, parts)[0]?.value, match.value)) return;
  throw new SettingError(
    ["field"],
    visible(
      `"${path}" names two values in record ${row} of ${tableWords(table.name)}, because a key holds a dot. Rename that key, or name a field without \`*\`.`,
    ),
  );
}

export function indexItems(table: Table, pattern: string): ItemIndex {
  const parts = pattern.split(".");
  const records: number[] = [];
  const paths: number[] = [];
  const steps: Step[][] = [];
  const known = new Map<string, number>();
  for (let row = 1; row <= table.rows; row++) {
    const record = table.record(row);
    for (const match of matchesIn(record, parts)) {
      if (match.steps.some((step) => typeof step === "string"))
        requireOwnPath(table, row, record, filled(pattern, match.steps), match);
      const name = JSON.stringify(match.steps);
      if (!known.has(name)) {
        known.set(name, steps.length);
        steps.push(match.steps);
      }
      records.push(row);
      paths.push(known.get(name) as number);
    }
  }
  return { records: Uint32Array.from(records), paths: Uint32Array.from(paths), steps };
}
