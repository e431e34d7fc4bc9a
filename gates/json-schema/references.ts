import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type PresetContext, readDocument } from "../../src/plugin.js";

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

/** These schemas, and the files beside them that they refer to. */
export function schemaFiles(paths: readonly string[], context: PresetContext): SchemaFile[] {
  const files = new Map(paths.map((path) => [path, pathToFileURL(path).href]));
  for (const [path, uri] of files) {
    const schema = Object(readDocument(path));
    const base = URL.canParse(schema.$id, uri) && typeof schema.$id === "string" ? new URL(schema.$id, uri).href : uri;
    for (const reference of textsUnder("$ref", schema)) {
      const [name = ""] = reference.split("#");
      const target = resolve(dirname(path), name.replaceAll("%20", " "));
      // Any other name is a schema's $id, which the tool resolves or complains of.
      if (
        !name ||
        files.has(target) ||
        !URL.canParse(name, base) ||
        !statSync(target, { throwIfNoEntry: false })?.isFile()
      )
        continue;
      files.set(context.file("schema", target), new URL(name, base).href);
    }
  }
  return [...files].map(([path, uri]) => ({ path, uri }));
}
