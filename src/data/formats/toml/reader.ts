// Opens a TOML file: a list or table of records, or one record.
import { asText, type Reader } from "../reader.js";
import type { TextFile } from "../text-file.js";
import { findRecords } from "../tree/find-records.js";
import { treeTable } from "../tree/open.js";
import type { Held } from "../tree/syntax.js";
import type { TreeFormat } from "../tree/table.js";
import { TomlRecords } from "./records.js";
import { TomlSyntax } from "./syntax.js";

const format: TreeFormat = { name: "toml", lines: false, brackets: false, lacksNull: true };

function tomlDocument(file: TextFile): Held {
  const syntax = new TomlSyntax(file);
  return { syntax, node: syntax.root };
}

export default {
  open(file, neighbours) {
    const text = asText(file);
    const syntax = new TomlSyntax(text);
    const container = findRecords(syntax, syntax.root);
    const records = container && new TomlRecords(syntax, container);
    const lines = records?.lastSection !== undefined;
    const document = (): Held => ({ syntax, node: syntax.root });
    return treeTable(text, { ...format, lines }, records, document, neighbours);
  },
  documents: { format, read: tomlDocument },
} satisfies Reader;
