// Follows a JSON Schema's references to the files beside it.
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { PresetContext } from "../../src/plugin.js";
import { isFile } from "./paths.js";

export interface SchemaFile {
  path: string;
  /** The address that other schemas know it by. */
  uri: string;
}

/** Every text under this key, at any depth. */
export function textsUnder(key: string, value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([name, part]) =>
    name === key && typeof part === "string" ? [part] : textsUnder(key, part),
  );
}

/** The address that a schema's references start from. Draft-04 spells it `id`. */
export function baseOf(schema: Record<string, unknown>, uri: string): string {
  const id = schema.$id ?? (String(schema.$schema).includes("draft-04") ? schema.id : undefined);
  return typeof id === "string" && URL.canParse(id, uri) ? new URL(id, uri).href : uri;
}

/** These schemas, and the files beside them that they refer to. */
export function schemaFiles(paths: readonly string[], context: PresetContext): SchemaFile[] {
  const files = new Map(paths.map((path) => [path, pathToFileURL(path).href]));
  for (const [path, uri] of files) {
    const schema = Object(context.readDocument(path));
    const base = baseOf(schema, uri);
    for (const reference of textsUnder("$ref", schema)) {
      const [name = ""] = reference.split("#");
      const target = resolve(dirname(path), name.replaceAll("%20", " "));
      // Any other name is a schema's $id, which the tool resolves or complains of.
      if (files.has(target) || !URL.canParse(name, base) || !isFile(target)) continue;
      files.set(context.file("schema", target), new URL(name, base).href);
    }
  }
  return [...files].map(([path, uri]) => ({ path, uri }));
}
