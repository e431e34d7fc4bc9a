// Reads a tool's own YAML file, for the little that a preset needs of it.
import { readFileSync } from "node:fs";
import { parseDocument } from "yaml";

/** The top of a tool's YAML file, as far as it can be read. What is wrong with it is for the tool to say. */
export function topOf(path: string): Record<string, unknown> {
  try {
    const text = readFileSync(path, "utf8").replace(/\r\n?/g, "\n");
    const top: unknown = parseDocument(text, { logLevel: "silent" }).toJS();
    return typeof top === "object" && top !== null ? { ...top } : {};
  } catch {
    return {};
  }
}
