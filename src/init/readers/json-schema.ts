import { posix } from "node:path";
import { Claims, type Context, type Rules, reasons, type Settings } from "../claim.js";
import { beside, type Folder, stemOf, Unusable } from "../folder.js";
import { isMapping, keywords, list, mapping, text, texts } from "../loose.js";
import { limitKeywords, matching, oneOf, rowCount, typed } from "../rules.js";
import { corpusOf, type Shape } from "../tables.js";
import { hasKey, isDocumentFile, type Reader } from "./reader.js";

/** A schema, with the file that its references start from. */
interface Part {
  schema: Settings;
  file: string;
}

const deepest = 8;

const formatRules = (field: string, format: unknown): Rules => {
  if (/^(iso-)?date(-time)?$/.test(text(format))) return { kind: "date", field, spelled: true };
  return /^(email|ur[il]|uuid|hostname|ipv[46]|time|duration)$/.test(text(format))
    ? { kind: "format", field }
    : reasons.unknown;
};

function typeRules(field: string, value: unknown): Rules {
  const types = texts(value).filter((type) => type !== "null");
  if (types.some((type) => ["string", "object", "array"].includes(type))) return [];
  return typed(field, types.length > 1 ? "number" : types[0]);
}

const valueKeywords: Record<string, (field: string, value: unknown) => Rules> = {
  type: typeRules,
  enum: oneOf,
  const: (field, value) => oneOf(field, [value]),
  ...limitKeywords,
  pattern: matching,
  format: formatRules,
};
const unmapped = `multipleOf anyOf oneOf not if contains minItems maxItems uniqueItems prefixItems patternProperties
  propertyNames minProperties maxProperties dependencies dependentRequired dependentSchemas formatMinimum formatMaximum unique`.split(
  /\s+/,
);
const structural = ["properties", "required", "items", "additionalProperties", "unevaluatedProperties"];
const known = [...Object.keys(valueKeywords), ...unmapped, ...structural];

/** A schema and those that hold with it, by `$ref` and `allOf`. */
function partsOf({ schema, file }: Part, folder: Folder, depth = 0): Part[] {
  if (depth > deepest) return [];
  const parts = list(schema.allOf).map((one) => ({ schema: mapping(one), file }));
  const [path, pointer = ""] = text(schema.$ref).split("#");
  const target = path ? beside(file, path) : file;
  if (typeof schema.$ref === "string" && folder.has(target) && /^(\/|$)/.test(pointer)) {
    const steps = pointer.split("/").slice(1);
    const step = (value: unknown, key: string) => mapping(value)[key.replaceAll("~1", "/").replaceAll("~0", "~")];
    parts.push({ schema: mapping(steps.reduce(step, folder.document(target))), file: target });
  } else if (schema.$ref) parts.push({ schema: { unresolved: schema.$ref }, file });
  return [{ schema, file }, ...parts.flatMap((part) => partsOf(part, folder, depth + 1))];
}

const under = (parts: readonly Part[], key: string): Part[] =>
  parts.flatMap(({ schema, file }) => (isMapping(schema[key]) ? [{ schema: schema[key], file }] : []));

const propertiesOf = (parts: readonly Part[]): [string, Part][] =>
  under(parts, "properties").flatMap(({ schema, file }) =>
    Object.entries(schema).map(([name, one]): [string, Part] => [name, { schema: mapping(one), file }]),
  );

class Walk {
  readonly claims = new Claims();

  constructor(
    private readonly folder: Folder,
    private readonly shape: Shape,
    private readonly records: string | undefined,
  ) {}

  about(code: string, field: string, ignored?: string): Context {
    // Under `records`, ajv's path has the record's position in it.
    const expect = { code, ...(field && this.records === undefined && { field }) };
    return {
      file: this.shape.file,
      records: this.records,
      written: field ? `${code} on ${field}` : code,
      expect,
      ignored,
    };
  }

  /** The claims on the value at `path` of each record. */
  read(part: Part, path: readonly string[], above?: string): void {
    const field = path.join(".");
    const parts = partsOf(part, this.folder);
    for (const { schema, file } of parts) {
      if (schema.unresolved)
        this.claims.skip(`$ref on ${field || "a record"}`, `${text(schema.unresolved)} is not a local file`);
      for (const { name, value, ignored = above } of keywords(schema, known)) {
        const rules = valueKeywords[name];
        if (rules && field) this.claims.add(rules(field, value), this.about(name, field, ignored));
        else if (unmapped.includes(name)) this.#unmapped(name, value, path, file, ignored);
        else if (name === "required") this.#required(value, parts, path, ignored);
        else if (name === "items" && isMapping(value)) this.#descend({ schema: value, file }, [...path, "0"], ignored);
        else if (name === "properties") {
          for (const [key, one] of Object.entries(mapping(value))) {
            if (key === "required" && Array.isArray(one)) this.#required(one, parts, path, "it is inside `properties`");
            else this.#descend({ schema: mapping(one), file }, [...path, key], ignored);
          }
        } else if (name.endsWith("Properties") && value === false) {
          const context = { ...this.about(name, field, ignored), expect: { code: name } };
          this.claims.add(field ? reasons.unknown : { kind: "no-other-columns" }, context);
        }
      }
    }
  }

  /** It goes no deeper than the data does, so a schema that holds itself ends. */
  #descend(part: Part, path: string[], ignored?: string): void {
    const field = path.join(".");
    const isOnTheWay = (own: string) => `${own}.`.startsWith(`${field}.`) || field.startsWith(`${own}.0`);
    if (path.length <= deepest / 2 && this.shape.fields.some(isOnTheWay)) this.read(part, path, ignored);
    else
      this.claims.skip(
        `the schema of ${field}`,
        path.length > deepest / 2 ? "it lies too deep" : "no record has that field",
      );
  }

  #unmapped(name: string, value: unknown, path: readonly string[], file: string, ignored?: string): void {
    const field = path.join(".");
    if (value === false) return;
    if (name === "unique" && field) {
      this.claims.add(
        { kind: "unique", fields: [field] },
        this.about(name, field, "JSON Schema has no keyword `unique`"),
      );
      return;
    }
    // This is how an optional value is often written.
    const branches = list(value).filter((branch) => mapping(branch).type !== "null");
    if (name === "anyOf" && branches.length === 1) this.read({ schema: mapping(branches[0]), file }, path, ignored);
    else this.claims.add(reasons.unknown, this.about(name, field));
  }

  #required(value: unknown, parts: readonly Part[], path: readonly string[], ignored?: string): void {
    const isCsv = this.shape.format === "csv";
    const fields = Array.isArray(value) ? texts(value).map((name) => [...path, name]) : value === true ? [path] : [];
    const reason = value === true ? "`required` belongs in a list beside `properties`" : ignored;
    for (const steps of fields) {
      const own = propertiesOf(parts).filter(([name]) => name === steps.at(-1));
      // An empty cell is null where the schema takes null, and then only the column is required.
      const takesNull = own.some(([, { schema }]) => JSON.stringify([schema.type, schema.anyOf]).includes('"null"'));
      const kind = !isCsv ? "key-present" : takesNull ? "column" : "required";
      this.claims.add({ kind, field: steps.join(".") }, this.about("required", steps.join("."), reason));
    }
  }
}

/** The schema of one record: the whole, its items, or the items of its one list. */
function recordOf(top: Part, folder: Folder): { record: Part; around: Part[]; records?: string }[] {
  const parts = partsOf(top, folder);
  const [item] = under(parts, "items");
  if (item) return [{ record: item, around: parts }];
  const lists = propertiesOf(parts).flatMap(([records, part]) => {
    const around = partsOf(part, folder);
    return under(around, "items").map((record) => ({ record, around, records }));
  });
  return [
    { record: top, around: [] },
    ...lists.filter(({ record }) => propertiesOf(partsOf(record, folder)).length > 0),
  ];
}

const listKeywords: Record<string, (value: unknown) => Rules> = {
  uniqueItems: (value) => (value === true ? { kind: "unique-records" } : []),
  minItems: (value) => rowCount(value, undefined),
  maxItems: (value) => rowCount(undefined, value),
};

export const jsonSchema: Reader = {
  suspects: (file, source) =>
    isDocumentFile(file) &&
    (/json-schema\.org\/(draft|schema)/.test(source) ||
      (hasKey(source, "properties") && /["' ](object|array)\b/.test(source))),
  async read(definition, { folder, tables }) {
    const schema = mapping(folder.document(definition));
    if (!schema.$ref && !schema.allOf && !isMapping(schema.properties) && !isMapping(schema.items)) return [];
    if (!schema.$schema && !["object", "array"].includes(text(schema.type))) return [];
    const name = stemOf(definition).replace(/[._-]schema$/, "");
    let misfit: unknown;
    const readings = recordOf({ schema, file: definition }, folder);
    // A file that is one list under one key is that list's records, not one record.
    if (readings.length === 2 && Object.keys(mapping(schema.properties)).length <= 3) readings.reverse();
    for (const { record, around, records } of readings) {
      const parts = partsOf(record, folder);
      const required = parts.flatMap((part) =>
        Array.isArray(part.schema.required) ? texts(part.schema.required) : [],
      );
      const optional = propertiesOf(parts).map(([key]) => key);
      const wanted = { names: [name, text(schema.title)], required, optional, records, documents: around.length === 0 };
      const shape = await tables.fitting(wanted).catch((error: unknown) => {
        if (!(error instanceof Unusable)) throw error;
        misfit ??= error;
      });
      if (!shape || (records !== undefined && !["json", "yaml"].includes(shape.format))) continue;
      const walk = new Walk(folder, shape, records);
      walk.read(record, []);
      for (const { name: key, value, ignored } of around.flatMap((part) =>
        keywords(part.schema, Object.keys(listKeywords)),
      )) {
        walk.claims.add(listKeywords[key]?.(value) ?? [], walk.about(key, "", ignored));
      }
      const corpus = corpusOf(shape.file);
      const isOld = /draft-0[34]/.test(text(schema.$schema));
      const validator = {
        preset: "json-schema",
        schema: definition,
        ...(corpus !== shape.file && { file: posix.basename(shape.file) }),
        ...(isOld && { draft: "draft-07" }),
      };
      const cost = { start: 300, call: 10, cells: 2, fresh: 450 };
      const notes = [
        shape.note,
        ...(isOld ? ["Its draft is older than any that ajv 8 has, so it is read as draft-07."] : []),
      ];
      return [{ definition, name, validator, corpus, claims: walk.claims, cost, notes }];
    }
    throw misfit ?? new Unusable("no data file here has its columns");
  },
};
