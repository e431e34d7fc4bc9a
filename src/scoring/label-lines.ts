// Writes and reads a fixture with one label on each line.
import { readFileSync } from "node:fs";
import { parseDocument, stringify } from "yaml";
import type { Fixture } from "./schema.js";

const opening = "\nlabels:\n";
const item = "  - ";

/** A fixture that ends in its labels, each a line of JSON. That is YAML too, and far quicker to write and read. */
export function labelLines(
  { version, id, hash, corpus, match, labels }: Fixture,
  comment: string,
): string {
  const head = stringify({ version, id, hash, corpus, match }, { lineWidth: 0 }).trimEnd();
  const lines = labels.map((label) => `${item}${JSON.stringify(label)}\n`);
  return `# ${comment}\n${head}${opening}${lines.join("")}`;
}

/** Reads a file in just that layout. For any other, or any fault, it gives nothing, and the YAML reader takes over. */
export function readLabelLines(file: string): unknown {
  try {
    const text = readFileSync(file, "utf8");
    const at = text.indexOf(`${opening}${item}{"`);
    if (at < 0) return undefined;
    const lines = text
      .slice(at + opening.length)
      .trimEnd()
      .split("\n");
    const head = parseDocument(`${text.slice(0, at)}\nlabels: []`, { merge: true });
    if (head.errors.length > 0 || typeof head.get("id") !== "string") return undefined;
    if (!lines.every((line) => line.startsWith(item))) return undefined;
    return {
      ...head.toJS(),
      labels: lines.map((line): unknown => JSON.parse(line.slice(item.length))),
    };
  } catch {
    return undefined;
  }
}
