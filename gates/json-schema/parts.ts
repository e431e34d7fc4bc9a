// Follows a JSON Schema's references, and finds the schemas of a value's properties and items.
import type { ProjectFolder, Settings } from "../preset_kit/claims.js";
import { isMapping, list, mapping, text } from "../preset_kit/loose.js";
import { beside } from "../preset_kit/paths.js";

/** A schema, with the file that its references start from. */
export interface Part {
  schema: Settings;
  file: string;
}

const deepest = 8;

/** The keys along a JSON Pointer. */
export function stepsOf(pointer: string): string[] {
  const steps = pointer.split("/").slice(1);
  return steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
}

export function schemaAt(document: unknown, pointer: string): Settings {
  return stepsOf(pointer).reduce((schema, key) => mapping(schema[key]), mapping(document));
}

/** A schema and those that hold with it, by `$ref` and `allOf`. */
export function partsOf({ schema, file }: Part, folder: ProjectFolder, depth = 0): Part[] {
  if (depth > deepest) return [];
  const parts = list(schema.allOf).map((one) => ({ schema: mapping(one), file }));
  const [path, pointer = ""] = text(schema.$ref).split("#");
  const target = path ? beside(file, path) : file;
  if (typeof schema.$ref === "string" && folder.has(target) && /^(\/|$)/.test(pointer)) {
    parts.push({ schema: schemaAt(folder.document(target), pointer), file: target });
  } else if (schema.$ref) parts.push({ schema: { unresolved: schema.$ref }, file });
  return [{ schema, file }, ...parts.flatMap((part) => partsOf(part, folder, depth + 1))];
}

export const under = (parts: readonly Part[], key: string): Part[] =>
  parts.flatMap(({ schema, file }) =>
    isMapping(schema[key]) ? [{ schema: schema[key], file }] : [],
  );

export const propertiesOf = (parts: readonly Part[]): [string, Part][] =>
  under(parts, "properties").flatMap(({ schema, file }) =>
    Object.entries(schema).map(([name, one]): [string, Part] => [
      name,
      { schema: mapping(one), file },
    ]),
  );

/** The schema of the values under some of an object's keys. */
export interface KeyedPart {
  part: Part;
  governs(key: string): boolean;
}

function matches(pattern: string, key: string): boolean {
  try {
    return new RegExp(pattern, "u").test(key);
  } catch {
    // ajv refuses it too, and the control will say so.
    return false;
  }
}

/** What `patternProperties` and `additionalProperties` say, with the keys that each speaks of. */
export function keyedParts({ schema, file }: Part): KeyedPart[] {
  const patterns = Object.entries(mapping(schema.patternProperties));
  const keyed = patterns.map(([pattern, one]) => ({
    part: { schema: mapping(one), file },
    governs: (key: string) => matches(pattern, key),
  }));
  if (!isMapping(schema.additionalProperties)) return keyed;
  const isOther = (key: string): boolean =>
    !Object.hasOwn(mapping(schema.properties), key) && !keyed.some(({ governs }) => governs(key));
  return [...keyed, { part: { schema: schema.additionalProperties, file }, governs: isOther }];
}
