import { posix } from "node:path";
import { Claims, type Rules, reasons, type Settings } from "../claim.js";
import { beside, type Folder, stemOf, Unusable } from "../folder.js";
import { isGiven, isOn, type Keyword, keywords, list, mapping, misplaced, text, texts } from "../loose.js";
import { limitKeywords, matching, oneOf, typed } from "../rules.js";
import { hasKey, isDocumentFile, type Reader } from "./reader.js";

interface Resource {
  name: string;
  file: string;
  settings: Settings;
  schema: Settings;
}

const constraints: Record<string, (field: string, value: unknown, empty: string | undefined) => Rules> = {
  required: (field, value, writtenAs) => (isOn(value) ? { kind: "required", field, writtenAs } : []),
  unique: (field, value) => (isOn(value) ? { kind: "unique", fields: [field] } : []),
  ...limitKeywords,
  // Frictionless matches the whole value.
  pattern: (field, value) => matching(field, /^(\^|$)/.test(text(value)) ? value : `^(?:${text(value)})$`),
  enum: oneOf,
};
const constraintNames = Object.keys(constraints);
const keyNames = ["primaryKey", "foreignKeys", "uniqueKeys"];
const totals = { rows: "row-count", bytes: "byte-count", hash: "hash-count" };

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

function readField(claims: Claims, { name: table, file, schema }: Resource, settings: Settings): void {
  const field = text(settings.name);
  const about = (word: string, code: string) => ({
    file,
    written: `${word} on ${table}.${field}`,
    expect: { code, field },
  });
  const type = text(settings.type);
  const rules = typed(field, type);
  const isDate = typeof rules === "object" && "kind" in rules && rules.kind === "date";
  claims.add(isDate ? { ...rules, spelled: settings.format !== "any" } : rules, about(`type ${type}`, "type-error"));
  if (["email", "uri", "uuid"].includes(text(settings.format))) {
    claims.add({ kind: "format", field }, about(`format ${settings.format}`, "type-error"));
  }
  const empties = list(settings.missingValues ?? schema.missingValues ?? "").map(text);
  for (const { name, value, ignored } of constraintsOf(settings)) {
    const read = Object.hasOwn(constraints, name) ? constraints[name] : undefined;
    const found = read?.(field, value, empties.includes("") ? undefined : empties[0]) ?? reasons.unknown;
    claims.add(found, { ...about(name, name === "unique" ? "unique-error" : name), ignored });
  }
}

function foreignKey(key: Settings, own: Resource, resources: readonly Resource[]): Rules {
  const reference = mapping(key.reference);
  const name = text(reference.resource);
  const other = resources.find((one) => one.name === name) ?? (["", "self"].includes(name) ? own : undefined);
  if (!other) return `the package has no local resource "${name}"`;
  return { kind: "reference", fields: texts(key.fields), to: { file: other.file, fields: texts(reference.fields) } };
}

function readKeys(claims: Claims, resource: Resource, resources: readonly Resource[]): void {
  const outside = misplaced(keywords(resource.settings, keyNames), "it is written outside `schema`");
  for (const { name, value, ignored } of [...keywords(resource.schema, keyNames), ...outside]) {
    for (const key of name === "primaryKey" ? [value] : list(value)) {
      const isForeign = name === "foreignKeys";
      const fields = texts(isForeign ? mapping(key).fields : key);
      if (fields.length === 0) continue;
      const code = isForeign ? "foreign-key" : name === "primaryKey" ? "primary-key" : "unique-error";
      claims.add(isForeign ? foreignKey(mapping(key), resource, resources) : { kind: "unique", fields }, {
        file: resource.file,
        written: `${name} on ${resource.name}.${fields.join(",")}`,
        expect: { code, field: fields.join(",") },
        ignored,
      });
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
  const expect = { code: "missing-label" };
  if (last)
    claims.add({ kind: "column", field: last }, { file, written: `the fields of ${name}`, subject: name, expect });
  for (const [key, code] of Object.entries(totals)) {
    if (!isGiven(settings[key] ?? mapping(settings.stats)[key])) continue;
    claims.add(
      { kind: "unchanged" },
      { file, written: `${key} of ${name}`, subject: `${name} ${key}`, expect: { code } },
    );
  }
}

function resourceOf(settings: Settings, descriptor: string, folder: Folder): Resource | string {
  const [path, ...parts] = texts(settings.path);
  if (path === undefined) return "its data is inside the descriptor";
  if (parts.length > 0) return "its data is in several parts";
  if (/^\w+:\/\//.test(path)) return "its data is not a local file";
  if (/^\/|(^|\/)\.\.\//.test(path)) return "Frictionless refuses a path that leaves the descriptor's folder";
  const { schema } = settings;
  if (/^\w+:\/\//.test(text(schema))) return "its schema is not a local file";
  const loaded = typeof schema === "string" ? folder.document(beside(descriptor, schema)) : schema;
  return {
    name: text(settings.name) || stemOf(path),
    file: beside(descriptor, path),
    settings,
    schema: mapping(loaded),
  };
}

const usualName = /(^|[/.])data(package|resource)\.\w+$|\.(package|resource)\.\w+$/i;

export const frictionless: Reader = {
  suspects: (file, source) =>
    isDocumentFile(file) &&
    (usualName.test(file) || ["resources", "path", "schema"].every((key) => hasKey(source, key))),
  async read(definition, { folder }) {
    const top = mapping(folder.document(definition));
    const listed = (top.resources ? list(top.resources) : top.path ? [top] : []).map(mapping);
    if (!listed.some(({ schema }) => schema)) {
      if (usualName.test(definition)) throw new Unusable("it has no resource with a `schema`");
      return [];
    }
    const claims = new Claims();
    const resources = listed.flatMap((settings) => {
      const resource = resourceOf(settings, definition, folder);
      if (typeof resource !== "string") return resource;
      claims.skip(`the resource ${text(settings.name)}`, resource);
      return [];
    });
    for (const resource of resources) readResource(claims, resource, resources);
    const trap = `Rename it to .yaml: \`frictionless validate\` calls a .yml descriptor valid without reading the data. The figures hold for your own runs only after that.`;
    return [
      {
        definition,
        name: text(top.name) || stemOf(definition),
        validator: { preset: "frictionless", descriptor: posix.basename(definition) },
        corpus: posix.dirname(definition),
        claims,
        cost: { start: 1000, call: 50, cells: 8 },
        namesFiles: true,
        notes: definition.endsWith(".yml") ? [trap] : [],
      },
    ];
  },
};
