import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { visible } from "../base/text.js";
import { isMapping } from "./loose.js";

const width = 120;
const plain = /^(?!(true|false|null|yes|no|on|off|y|n)$)[A-Za-z_][\w./-]*( [\w./-]+)*$|^\.$/i;

const entriesOf = (value: object) => Object.entries(value).filter(([, part]) => part !== undefined);

/** A value on one line. Whatever a text holds, it is read back as that text. */
export function flow(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(flow).join(", ")}]`;
  if (isMapping(value))
    return `{ ${entriesOf(value)
      .map(([key, part]) => `${flow(key)}: ${flow(part)}`)
      .join(", ")} }`;
  if (typeof value === "string" && plain.test(value)) return value;
  return visible(JSON.stringify(value)).replaceAll("\ufeff", "\\ufeff");
}

/** A key and its mapping: on one line if that fits, else a line for each part. */
export function entry(indent: string, key: string, value: object): string[] {
  const line = `${indent}${flow(key)}: ${flow(value)}`;
  if (line.length <= width) return [line];
  return [
    `${indent}${flow(key)}:`,
    ...entriesOf(value).map(([name, part]) => `${indent}  ${flow(name)}: ${flow(part)}`),
  ];
}

/** Text as lines that start with `first`, and then with `rest`. */
export function wrapped(text: string, first: string, rest = first, columns = width): string[] {
  const lines: string[] = [];
  for (const word of visible(text).split(" ")) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < columns) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push((last === undefined ? first : rest) + word);
  }
  return lines;
}

export const comment = (text: string, indent = ""): string[] => wrapped(text, `${indent}# `);

/** The line that gives an editor the configuration's schema, where gatespike is installed in reach of this folder. */
export function schemaLine(root: string): string[] {
  for (let folder = root; ; folder = dirname(folder)) {
    const schema = join(folder, "node_modules/gatespike/schemas/gatespike.schema.json");
    if (existsSync(schema)) return [`# yaml-language-server: $schema=${relative(root, schema).replaceAll(sep, "/")}`];
    if (dirname(folder) === folder) return [];
  }
}
