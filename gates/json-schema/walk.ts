// Walks down the JSON Schema of a record, and collects its claims. A blocker's code is its keyword.
import {
  type ClaimDetails,
  Claims,
  type ProjectFolder,
  type Rules,
  reasons,
  type Settings,
  type Shape,
  type Where,
} from "../preset_kit/claims.js";
import { isMapping, keywords, list, mapping, text, texts } from "../preset_kit/loose.js";
import { bound, itemCount, limitKeywords, matching, oneOf, typed } from "../preset_kit/rules.js";
import { keyedParts, type Part, partsOf, propertiesOf } from "./parts.js";
import type { Ignored } from "./usage.js";

const deepest = 8;

const formatRules = (field: string, format: unknown): Rules => {
  if (/^(iso-)?date(-time)?$/.test(text(format))) return { kind: "date", field, spelled: true };
  return /^(email|ur[il]|uuid|hostname|ipv[46]|time|duration)$/.test(text(format))
    ? { kind: "format", field }
    : reasons.unknown;
};

function typeRules(field: string, value: unknown, shape: Pick<Shape, "capabilities">): Rules {
  const types = texts(value).filter((type) => type !== "null");
  if (types.some((type) => ["string", "object", "array"].includes(type))) {
    // Any CSV cell is text, so there it says nothing.
    if (shape.capabilities.types === "none") return [];
    const takesNumber = types.includes("number") || types.includes("integer");
    return takesNumber || shape.capabilities.types !== "cell"
      ? reasons.unknown
      : { kind: "no-number", field };
  }
  return typed(field, types.length > 1 ? "number" : types[0]);
}

const valueKeywords: Record<
  string,
  (field: string, value: unknown, shape: Omit<Shape, "note">) => Rules
> = {
  type: typeRules,
  enum: oneOf,
  const: (field, value) => oneOf(field, [value]),
  ...limitKeywords,
  pattern: matching,
  format: formatRules,
  minItems: (field, value) => itemCount("min-items", field, value),
  maxItems: (field, value) => itemCount("max-items", field, value),
  uniqueItems: (field, value) => (value === true ? { kind: "unique-items", field } : []),
};

/** In draft-04 an exclusive bound is `minimum` or `maximum`, with a flag beside it. */
function flaggedBound(name: string, field: string, schema: Settings): Rules | undefined {
  if (name.startsWith("exclusiveM") && typeof schema[name] === "boolean") return [];
  if (name === "minimum" && schema.exclusiveMinimum === true)
    return bound("min", field, schema.minimum, true);
  if (name === "maximum" && schema.exclusiveMaximum === true)
    return bound("max", field, schema.maximum, true);
  return undefined;
}

export const unmapped =
  `multipleOf anyOf oneOf not if contains propertyNames minProperties maxProperties dependencies dependentRequired dependentSchemas formatMinimum formatMaximum formatExclusiveMinimum formatExclusiveMaximum additionalItems unevaluatedItems $dynamicRef $recursiveRef unique`.split(
    /\s+/,
  );
const structural = [
  "properties",
  "required",
  "items",
  "prefixItems",
  "patternProperties",
  "additionalProperties",
  "unevaluatedProperties",
];
const known = [...Object.keys(valueKeywords), ...unmapped, ...structural];

export class SchemaWalk {
  readonly claims = new Claims();
  /** The keys that the schema being read is held to, where it is not all of them. */
  #where: Where = {};
  /** What ajv's path has before a field: the record's key, in a file of keyed records. */
  #lead = "";

  constructor(
    private readonly folder: ProjectFolder,
    private readonly shape: Omit<Shape, "note">,
    private readonly records: string | undefined,
    private readonly ignored: Ignored = {},
  ) {}

  about(code: string, field: string, ignored?: string): ClaimDetails {
    // Under `records`, ajv's path has the record's position in it.
    const expect = {
      code,
      ...(field && this.records === undefined && { field: this.#lead + field }),
    };
    return {
      file: this.shape.file,
      records: this.records,
      written: field ? `${code} on ${field}` : code,
      expect,
      ignored,
      ...(Object.keys(this.#where).length > 0 && { where: this.#where }),
    };
  }

  /** The claims on each value of the object whose values are the records, and on its keys. */
  readKeyed(around: readonly Part[]): void {
    this.#lead = "*.";
    for (const part of around) {
      this.#keyed(part, []);
      const { patternProperties, additionalProperties, propertyNames } = part.schema;
      const patterns = Object.keys(mapping(patternProperties));
      const onKeys = (code: string, rules: Rules): void =>
        this.claims.add(rules, { ...this.about(code, "$key"), expect: { code } });
      if (additionalProperties === false && patterns.length > 0)
        onKeys("additionalProperties", matching("$key", patterns.join("|")));
      const { pattern } = mapping(propertyNames);
      if (propertyNames !== undefined)
        onKeys(
          "propertyNames",
          pattern === undefined ? reasons.unknown : matching("$key", pattern),
        );
    }
  }

  /** The claims on the value at `path` of each record. */
  read(part: Part, path: readonly string[], above?: string): void {
    const field = path.join(".");
    const parts = partsOf(part, this.folder);
    for (const { schema, file } of parts) {
      if (schema.unresolved)
        this.claims.skip(
          `$ref on ${field || "a record"}`,
          `${text(schema.unresolved)} is not a local file`,
        );
      const unread = above ?? (schema.$ref ? this.ignored.besideRef : undefined);
      for (const { name, value, ignored: misspelt } of keywords(schema, known)) {
        const ignored = misspelt ?? unread ?? (name === "format" ? this.ignored.format : undefined);
        const rules = valueKeywords[name];
        const about = { ...this.about(name, field, ignored), detail: JSON.stringify(value) };
        if (rules && field)
          this.claims.add(
            flaggedBound(name, field, schema) ?? rules(field, value, this.shape),
            about,
          );
        // That a record is an object is how the file is read.
        else if (rules && name !== "type") this.claims.add(reasons.unknown, about);
        else if (name === "unevaluatedProperties" && isMapping(value))
          this.claims.add(reasons.unknown, about);
        else if (unmapped.includes(name)) this.#unmapped(name, value, path, file, ignored);
        else if (name === "required") this.#required(value, parts, path, ignored);
        else if (name === "items" || name === "prefixItems")
          this.#items({ schema, file }, name, value, path, ignored);
        else if (name === "properties") {
          for (const [key, one] of Object.entries(mapping(value))) {
            if (key === "required" && Array.isArray(one))
              this.#required(one, parts, path, "it is inside `properties`");
            else if (one === false)
              this.claims.skip(`the schema of ${[...path, key].join(".")}`, reasons.unknown);
            else this.#descend({ schema: mapping(one), file }, [...path, key], ignored);
          }
        } else if (name.endsWith("Properties") && value === false) {
          const context = { ...this.about(name, field, ignored), expect: { code: name } };
          this.claims.add(field ? reasons.unknown : { kind: "no-other-columns" }, context);
        }
      }
      this.#keyed({ schema, file }, [...path, "*"], above);
    }
  }

  #items(
    { schema, file }: Part,
    keyword: string,
    value: unknown,
    path: readonly string[],
    ignored?: string,
  ): void {
    const at = (step: string, item: unknown, reason = ignored): void =>
      this.#descend({ schema: mapping(item), file }, [...path, step], reason);
    const isOpen = schema.additionalItems === undefined && schema.maxItems !== 1;
    if (value === false) this.claims.add(reasons.unknown, this.about(keyword, path.join(".")));
    else if (isMapping(value)) {
      // It is held only to the items after those that `prefixItems` describes.
      const first = list(schema.prefixItems).length;
      at(first === 0 ? "*" : String(first), value);
    } else if (keyword === "items" && list(value).length === 1 && isOpen) {
      at("*", list(value)[0], "`items` is a list, so it is held to the first item alone");
    } else {
      for (const [place, item] of list(value).entries()) at(String(place), item);
    }
  }

  /** `path` leads to each value of the object that `around` describes. */
  #keyed(around: Part, path: string[], ignored?: string): void {
    const field = path.join(".");
    const outer = this.#where;
    for (const { part, governs } of keyedParts(around)) {
      if (Object.keys(part.schema).length === 0) continue;
      const keys = this.shape.keysOf(field);
      const own = keys.filter(governs);
      if (own.length < keys.length) this.#where = { ...outer, [[...path, "$key"].join(".")]: own };
      if (own.length === 0)
        this.claims.skip(`the schema of ${field || "a record"}`, "no key here is held to it");
      else if (field === "") this.read(part, path, ignored);
      else this.#descend(part, path, ignored);
      this.#where = outer;
    }
  }

  /** It goes no deeper than the data does, so a schema that holds itself ends. */
  #descend(part: Part, path: string[], ignored?: string): void {
    const field = path.join(".");
    const isOnTheWay = (own: string) => `${own}.`.startsWith(`${field}.`);
    if (path.length <= deepest && (this.shape.fields.some(isOnTheWay) || this.shape.has(field)))
      this.read(part, path, ignored);
    else
      this.claims.skip(
        `the schema of ${field}`,
        path.length > deepest ? "it lies too deep" : "no record has that field",
      );
  }

  #unmapped(
    name: string,
    value: unknown,
    path: readonly string[],
    file: string,
    ignored?: string,
  ): void {
    const field = path.join(".");
    const allowsAll = name === "unique" ? value === false : value === true && name !== "not";
    if (allowsAll) return;
    if (name === "unique" && field) {
      this.claims.add(
        { kind: "unique", fields: [field] },
        this.about(name, field, "JSON Schema has no keyword `unique`"),
      );
      return;
    }
    // This is how an optional value is often written.
    const branches = list(value).filter((branch) => mapping(branch).type !== "null");
    if (name === "anyOf" && branches.length === 1)
      this.read({ schema: mapping(branches[0]), file }, path, ignored);
    else this.claims.add(reasons.unknown, this.about(name, field));
  }

  #required(
    value: unknown,
    parts: readonly Part[],
    path: readonly string[],
    ignored?: string,
  ): void {
    const isAllText = this.shape.capabilities.types === "none";
    const listed = Array.isArray(value) ? texts(value) : [];
    const fields = value === true ? [path] : listed.map((name) => [...path, name]);
    const reason = value === true ? "`required` belongs in a list beside `properties`" : ignored;
    for (const steps of fields) {
      const own = propertiesOf(parts).filter(([name]) => name === steps.at(-1));
      // An empty cell is null where the schema takes null, and then only the column is required.
      const takesNull = own.some(([, { schema }]) =>
        JSON.stringify([schema.type, schema.anyOf]).includes('"null"'),
      );
      const kind = !isAllText ? "key-present" : takesNull ? "column" : "required";
      this.claims.add(
        { kind, field: steps.join(".") },
        this.about("required", steps.join("."), reason),
      );
    }
  }
}
