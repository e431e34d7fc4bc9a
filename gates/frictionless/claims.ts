// Reads a Frictionless descriptor's types, constraints and keys as claims.
import { posix } from "node:path";
import type { ClaimSet, ClaimsContext } from "../../src/plugin.js";
import {
  Claims,
  detailOf,
  type ProjectFolder,
  type Rules,
  reasons,
  type Settings,
  unusable,
} from "../preset_kit/claims.js";
import {
  isGiven,
  isOn,
  type Keyword,
  keywords,
  list,
  mapping,
  misplaced,
  text,
  texts,
} from "../preset_kit/loose.js";
import { beside, stemOf } from "../preset_kit/paths.js";
import { itemCount, limitKeywords, matching, oneOf, typed } from "../preset_kit/rules.js";
import { codes } from "./codes.js";
import { usualName } from "./names.js";

interface Resource {
  name: string;
  file: string;
  settings: Settings;
  schema: Settings;
  isInParts: boolean;
  /** Why its checks can have no gate. */
  obstacle: string | undefined;
}

const constraints: Record<
  string,
  (field: string, value: unknown, empty: string | undefined) => Rules
> = {
  required: (field, value, writtenAs) =>
    isOn(value) ? { kind: "required", field, writtenAs } : [],
  unique: (field, value) => (isOn(value) ? { kind: "unique", fields: [field] } : []),
  ...limitKeywords,
  // Frictionless matches the whole value.
  pattern: (field, value) =>
    matching(field, /^(\^|$)/.test(text(value)) ? value : `^(?:${text(value)})$`),
  enum: oneOf,
};
/** The length of a list is its number of items. */
const listConstraints: typeof constraints = {
  ...constraints,
  minLength: (field, value) => itemCount("min-items", field, value),
  maxLength: (field, value) => itemCount("max-items", field, value),
};
const constraintNames = Object.keys(constraints);
const keyCodes: Record<string, string> = {
  primaryKey: codes.primaryKey,
  foreignKeys: codes.foreignKey,
  uniqueKeys: codes.unique,
};
const keyNames = Object.keys(keyCodes);
const totals = { rows: codes.rowCount, bytes: codes.byteCount, hash: codes.hashCount };

function constraintsOf(field: Settings): Keyword[] {
  const inside = keywords(field, ["constraints"]).flatMap(({ value, ignored }) => {
    const known = keywords(value, constraintNames);
    const isKnown = (key: string): boolean => keywords({ [key]: 0 }, constraintNames).length > 0;
    const others = Object.keys(mapping(value)).filter((key) => !isKnown(key));
    return misplaced([...known, ...others.map((name) => ({ name, value: undefined }))], ignored);
  });
  // Frictionless does read `required` on the field itself.
  const outside = keywords(field, constraintNames).flatMap((one) =>
    one.name === "required" ? one : misplaced([one], "it is written outside `constraints`"),
  );
  return [...inside, ...outside];
}

function readField(
  claims: Claims,
  { name: table, file, schema }: Resource,
  settings: Settings,
): void {
  const field = text(settings.name);
  const about = (word: string, code: string) => ({
    file,
    written: `${word} on ${table}.${field}`,
    expect: { code, field },
  });
  const type = text(settings.type);
  // To pandas, an object is text. To Frictionless it is JSON.
  const rules = type === "object" ? reasons.unknown : typed(field, type);
  const isDate = typeof rules === "object" && "kind" in rules && rules.kind === "date";
  claims.add(
    isDate ? { ...rules, spelled: settings.format !== "any" } : rules,
    about(`type ${type}`, codes.type),
  );
  if (["email", "uri", "uuid"].includes(text(settings.format))) {
    claims.add({ kind: "format", field }, about(`format ${settings.format}`, codes.type));
  }
  if (settings.format === "binary") claims.add(reasons.unknown, about("format binary", codes.type));
  if (isGiven(settings.arrayItem)) claims.add(reasons.unknown, about("arrayItem", codes.type));
  if (isGiven(settings.categories)) {
    const values = list(settings.categories).map((one) => mapping(one).value ?? one);
    const ignored = "Frictionless 5 does not read `categories`, only `constraints.enum`";
    claims.add(oneOf(field, values), { ...about("categories", "enum"), ignored });
  }
  const empties = list(settings.missingValues ?? schema.missingValues ?? "").map(text);
  for (const { name, value, ignored } of constraintsOf(settings)) {
    const readers = ["array", "list"].includes(type) ? listConstraints : constraints;
    const read = Object.hasOwn(readers, name) ? readers[name] : undefined;
    const found =
      read?.(field, value, empties.includes("") ? undefined : empties[0]) ?? reasons.unknown;
    claims.add(found, { ...about(name, name === "unique" ? codes.unique : name), ignored });
  }
}

function foreignKey(key: Settings, own: Resource, resources: readonly Resource[]): Rules {
  const reference = mapping(key.reference);
  const name = text(reference.resource);
  const other =
    resources.find((one) => one.name === name) ?? (["", "self"].includes(name) ? own : undefined);
  if (!other || other.obstacle) return `the package has no local resource "${name}"`;
  return {
    kind: "reference",
    fields: texts(key.fields),
    to: { file: other.file, fields: texts(reference.fields) },
  };
}

function readKeys(claims: Claims, resource: Resource, resources: readonly Resource[]): void {
  const outside = misplaced(
    keywords(resource.settings, keyNames),
    "it is written outside `schema`",
  );
  for (const { name, value, ignored } of [...keywords(resource.schema, keyNames), ...outside]) {
    for (const key of name === "primaryKey" ? [value] : list(value)) {
      const isForeign = name === "foreignKeys";
      const fields = texts(isForeign ? mapping(key).fields : key);
      if (fields.length === 0) continue;
      const code = keyCodes[name] ?? name;
      claims.add(
        isForeign ? foreignKey(mapping(key), resource, resources) : { kind: "unique", fields },
        {
          file: resource.file,
          written: `${name} on ${resource.name}.${fields.join(",")}`,
          expect: { code, field: fields.join(",") },
          ignored,
        },
      );
    }
  }
}

function readResource(claims: Claims, resource: Resource, resources: readonly Resource[]): void {
  const { name, file, schema, settings } = resource;
  const fields = list(schema.fields).map(mapping);
  for (const field of fields) readField(claims, resource, field);
  readKeys(claims, resource, resources);
  // The list of fields is one claim. Dropping the last moves no other.
  const last = text(fields.at(-1)?.name);
  const expect = { code: codes.missingLabel };
  if (last)
    claims.add(
      { kind: "column", field: last },
      { file, written: `the fields of ${name}`, idPrefix: name, expect },
    );
  for (const [key, code] of Object.entries(totals)) {
    if (!isGiven(settings[key] ?? mapping(settings.stats)[key])) continue;
    claims.add(
      { kind: "unchanged" },
      { file, written: `${key} of ${name}`, idPrefix: `${name} ${key}`, expect: { code } },
    );
  }
}

/** Each check of a resource. One that cannot be edited still has its checks named. */
function addResource(claims: Claims, resource: Resource, resources: readonly Resource[]): void {
  const { name, obstacle, isInParts } = resource;
  const own = new Claims();
  readResource(own, resource, resources);
  claims.leftOut.push(...own.leftOut);
  if (obstacle && own.found.length === 0) claims.skip(`the resource ${name}`, obstacle);
  for (const claim of own.found) {
    if (obstacle) claims.skip(claim.written, obstacle);
    else if (!isInParts) claims.found.push(claim);
    else {
      const idPrefix = claim.idPrefix ?? `${name} ${claim.expect.field ?? ""}`;
      // Frictionless reads the parts as one stream, so its blockers name no file.
      claims.found.push({ ...claim, idPrefix, expect: { ...claim.expect, file: undefined } });
    }
  }
}

const isRemote = (path: string): boolean => /^\w+:\/\//.test(path);

function obstacleIn(paths: readonly string[]): string | undefined {
  if (paths.length === 0) return "its data is inside the descriptor";
  if (paths.some(isRemote)) return "its data is not a local file";
  if (paths.some((path) => /^\/|(^|\/)\.\.\//.test(path)))
    return "Frictionless refuses a path that leaves the descriptor's folder";
  return undefined;
}

function resourceOf(
  settings: Settings,
  descriptor: string,
  folder: ProjectFolder,
): Resource | string {
  const { schema } = settings;
  if (isRemote(text(schema))) return "its schema is not a local file";
  const loaded = typeof schema === "string" ? folder.document(beside(descriptor, schema)) : schema;
  const paths = texts(settings.path).concat(texts(settings.extrapaths));
  const [first = ""] = paths;
  const isInParts = paths.length > 1;
  return {
    name: text(settings.name) || stemOf(first),
    file: beside(descriptor, isInParts ? `{${paths.map(posix.normalize).join()}}` : first),
    settings,
    schema: mapping(loaded),
    isInParts,
    obstacle: obstacleIn(paths),
  };
}

export async function readClaims(
  definition: string,
  { folder, configured }: ClaimsContext,
): Promise<ClaimSet[]> {
  const top = mapping(folder.document(definition));
  const listed = (top.resources ? list(top.resources) : top.path ? [top] : []).map(mapping);
  if (!listed.some(({ schema }) => schema)) {
    if (usualName.test(definition)) throw unusable("it has no resource with a `schema`");
    return [];
  }
  const claims = new Claims();
  const resources = listed.flatMap((settings) => {
    const resource = resourceOf(settings, definition, folder);
    if (typeof resource !== "string") return resource;
    claims.skip(`the resource ${text(settings.name)}`, resource);
    return [];
  });
  for (const resource of resources) addResource(claims, resource, resources);
  const checklist = text(configured?.options.checklist);
  const checks = checklist ? mapping(folder.document(checklist)).checks : [];
  for (const check of list(checks).map(mapping)) {
    const code = text(check.type);
    const about = { written: `${code} in the checklist`, detail: detailOf(check, ["type"]) };
    claims.leftOut.push({ ...about, expect: { code }, reason: reasons.unknown });
  }
  const trap = `Rename it to .yaml: \`frictionless validate\` calls a .yml descriptor valid without reading the data. The figures hold for your own runs only after that.`;
  return [
    {
      name: text(top.name) || stemOf(definition),
      options: { descriptor: posix.basename(definition) },
      corpus: posix.dirname(definition),
      claims: claims.found,
      leftOut: claims.leftOut,
      cost: { start: 1000, call: 50, cells: 8 },
      namesFiles: true,
      notes: definition.endsWith(".yml") ? [trap] : [],
    },
  ];
}
