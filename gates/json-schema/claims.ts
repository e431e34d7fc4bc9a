// Reads a JSON Schema as claims on the data file that fits it. A blocker's code is its keyword.
import { posix } from "node:path";
import { type ClaimSet, type ClaimsContext, SettingError } from "../../src/plugin.js";
import {
  type Claims,
  type ProjectFolder,
  type Rules,
  reasons,
  type Shape,
  unusable,
} from "../preset_kit/claims.js";
import { isMapping, keywords, mapping, text, texts } from "../preset_kit/loose.js";
import { stemOf } from "../preset_kit/paths.js";
import { rowCount } from "../preset_kit/rules.js";
import { keyedParts, type Part, partsOf, propertiesOf, under } from "./parts.js";
import { type Ignored, ignoredUnder, type Usage, usageOf } from "./usage.js";
import { SchemaWalk, unmapped } from "./walk.js";

/** One way in which the schema may describe a file's records. */
interface Reading {
  record: Part;
  /** The schemas of the list or object that holds them. */
  around: Part[];
  records?: string | undefined;
  keyed?: boolean;
  ignored?: Ignored;
}

/** The records may be the values of the whole, or of one of its properties. */
function keyedReadings(top: Part, folder: ProjectFolder): Reading[] {
  const parts = partsOf(top, folder);
  const properties = propertiesOf(parts).filter(([name]) => name !== "$schema");
  const inner = properties.length <= 3 ? properties : [];
  const homes = [
    { around: parts, records: undefined },
    ...inner.map(([records, part]) => ({ around: partsOf(part, folder), records })),
  ];
  return homes.flatMap((home) =>
    home.around
      .flatMap(keyedParts)
      .filter(({ part }) => propertiesOf(partsOf(part, folder)).length > 0)
      .map(({ part }) => ({ ...home, record: part, keyed: true })),
  );
}

/** Lists the keywords that have no gate, of the schemas around the records. */
function skipUnmapped(claims: Claims, parts: readonly Part[], read: readonly string[] = []): void {
  const present = unmapped.filter((name) => parts.some(({ schema }) => name in schema));
  for (const name of present) if (!read.includes(name)) claims.skip(name, reasons.unknown);
}

/** Lists the properties that stand beside the records. */
function skipOthers(claims: Claims, parts: readonly Part[], records: string | undefined): void {
  const required = parts.flatMap(({ schema }) => texts(schema.required));
  for (const name of new Set([...propertiesOf(parts).map(([key]) => key), ...required])) {
    if (name !== records && name !== "$schema")
      claims.skip(`the schema of ${name}`, "it is not about every record");
  }
}

/** The claims on keyed records, and on what stands beside them. */
function keyedClaims(
  { around, records, ignored }: Reading,
  top: Part,
  shape: Shape,
  folder: ProjectFolder,
): Claims {
  const walk = new SchemaWalk(folder, shape, records, ignored);
  walk.readKeyed(around);
  const { claims } = walk;
  const { whole } = shape;
  for (const claim of claims.found) {
    // Without `records`, a gate that fits the file as one record is given that.
    const fitsWhole = !("field" in claim) || whole?.has(claim.field);
    if (whole && fitsWhole) claim.records ??= ".";
  }
  const beside = new SchemaWalk(folder, whole ?? shape, undefined, ignored);
  for (const { schema, file } of partsOf(top, folder)) {
    const properties = Object.entries(mapping(schema.properties)).filter(
      ([name]) => name !== records && name !== "$schema",
    );
    const required = texts(schema.required).filter((name) => name !== records);
    if (whole)
      beside.read({ schema: { properties: Object.fromEntries(properties), required }, file }, []);
    else skipOthers(claims, [{ schema, file }], records);
  }
  skipUnmapped(claims, [...around, ...partsOf(top, folder)], ["propertyNames"]);
  if (records !== undefined) skipOthers(claims, around, undefined);
  claims.found.push(...beside.claims.found);
  claims.leftOut.push(...beside.claims.leftOut);
  return claims;
}

/** The schema of one record: the whole, its items, or the items of its one list. */
function recordOf(top: Part, folder: ProjectFolder): Reading[] {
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

/** The claims on a record, and on the list that holds the records. */
function listedClaims(
  { record, around, records, ignored: unread }: Reading,
  top: Part,
  shape: Shape,
  folder: ProjectFolder,
): Claims {
  const walk = new SchemaWalk(folder, shape, records, unread);
  walk.read(record, []);
  const own = around.flatMap((part) => keywords(part.schema, Object.keys(listKeywords)));
  for (const { name, value, ignored } of own)
    walk.claims.add(listKeywords[name]?.(value) ?? [], walk.about(name, "", ignored));
  const above = around.length > 0 && records !== undefined ? partsOf(top, folder) : [];
  skipUnmapped(walk.claims, [...around, ...above]);
  if (!around.some(({ schema }) => schema === top.schema)) skipOthers(walk.claims, above, records);
  return walk.claims;
}

export async function readClaims(
  definition: string,
  { folder, tables, configured }: ClaimsContext,
): Promise<ClaimSet[]> {
  const schema = mapping(folder.document(definition));
  const inner = [
    schema.properties,
    schema.items,
    schema.patternProperties,
    schema.additionalProperties,
  ];
  if (!schema.$ref && !schema.allOf && !inner.some(isMapping)) {
    const keyword = ["required", ...unmapped].find((name) => name in schema);
    if (schema.$schema && keyword) throw unusable(`it has \`${keyword}\`, but describes no field`);
    return [];
  }
  if (!schema.$schema && !["object", "array"].includes(text(schema.type))) return [];
  const name = stemOf(definition).replace(/[._-]schema$/, "");
  const usage: Usage = configured ? { options: {} } : usageOf(definition, schema.$schema, folder);
  const ignored = ignoredUnder(configured?.options ?? usage.options, schema.$schema);
  let misfit: unknown;
  const top = { schema, file: definition };
  const readings = recordOf(top, folder);
  // A file that is one list under one key is that list's records, not one record.
  if (readings.length === 2 && Object.keys(mapping(schema.properties)).length <= 3)
    readings.reverse();
  for (const found of [...keyedReadings(top, folder), ...readings]) {
    const reading = {
      ...found,
      ignored,
      records: found.records ?? (text(configured?.options.records) || undefined),
    };
    const { record, around, records, keyed } = reading;
    const parts = partsOf(record, folder);
    const required = parts.flatMap((part) =>
      Array.isArray(part.schema.required) ? texts(part.schema.required) : [],
    );
    const optional = propertiesOf(parts).map(([key]) => key);
    const wanted = {
      names: [name, text(schema.title)],
      definition,
      required,
      optional,
      records,
      documents: around.length === 0,
    };
    const shape = await tables.fitting(wanted).catch((error: unknown) => {
      if (!(error instanceof SettingError)) throw error;
      if (!keyed) misfit ??= error;
    });
    if (!shape || (records !== undefined && !shape.freeForm)) continue;
    if (keyed && !shape.keyed) continue;
    const { corpus } = shape;
    const isOld = /draft-03/.test(text(schema.$schema)) && usage.options.engine !== "python";
    const options = {
      schema: definition,
      ...usage.options,
      ...(corpus !== shape.file && { file: posix.basename(shape.file) }),
      ...(shape.isFolder && { file: "." }),
      ...(isOld && { draft: "draft-07" }),
    };
    const cost = { start: 300, call: 10, cells: 2, fresh: 450 };
    const notes = [
      shape.note,
      ...texts(usage.note),
      ...(isOld ? ["Its draft is older than any that ajv 8 has, so it is read as draft-07."] : []),
    ];
    const claims = keyed
      ? keyedClaims(reading, top, shape, folder)
      : listedClaims(reading, top, shape, folder);
    return [{ name, options, corpus, claims: claims.found, leftOut: claims.leftOut, cost, notes }];
  }
  throw misfit ?? unusable("no data file here has its columns");
}
