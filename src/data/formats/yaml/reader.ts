// Opens a YAML file: a list or mapping of records, a stream of documents, or one record.
import { asText, type Reader } from "../reader.js";
import { treeTable } from "../tree/open.js";
import type { TreeFormat } from "../tree/table.js";
import { yamlDocument, yamlRecords } from "./records.js";

const format: TreeFormat = { name: "yaml", lines: true, brackets: false };

export default {
  open(file, neighbours) {
    const text = asText(file);
    return treeTable(text, format, yamlRecords(text), yamlDocument, neighbours);
  },
  documents: { format, read: yamlDocument },
} satisfies Reader;
