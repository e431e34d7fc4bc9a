// Opens JSON Lines: one record a line.
import type { Table } from "../../table.js";
import { JsonLines } from "../json/records.js";
import { JsonSyntax } from "../json/syntax.js";
import { asText, type Reader } from "../reader.js";
import type { TextFile } from "../text-file.js";
import { type TreeFormat, TreeTable } from "../tree/table.js";
import type { Neighbours } from "../values.js";

const format: TreeFormat = { name: "jsonl", lines: true, brackets: true, remembersCells: true };

export function jsonLinesTable(text: TextFile, neighbours: Neighbours): Table {
  return new TreeTable(text.name, format, [text], new JsonLines(new JsonSyntax(text)), neighbours);
}

export default {
  open: (file, neighbours) => jsonLinesTable(asText(file), neighbours),
} satisfies Reader;
