// Reads a pandera schema, saved or in Python, as claims on the data file that fits it.
import { type ClaimSet, type ClaimsContext, type LeftOut, SettingError } from "../../src/plugin.js";
import { Claims, reasons, type Settings, type Shape, unusable } from "../preset_kit/claims.js";
import { isGiven, isOff, isOn, keywords, list, mapping, text, texts } from "../preset_kit/loose.js";
import { stemOf } from "../preset_kit/paths.js";
import { localImports, parsePython } from "../preset_kit/python-source.js";
import { typed } from "../preset_kit/rules.js";
import { checksOf } from "./checks.js";
import { codes } from "./codes.js";
import { lazyCaller } from "./lazy.js";

type Columns = [string, Settings][];

/** What pandera can check without collecting a LazyFrame. */
const ofColumns = [codes.type, codes.coerceType, codes.missingColumn, codes.otherColumn];

function columnsOf({ columns }: Settings): Columns {
  if (Array.isArray(columns))
    return columns.map(mapping).map((column) => [text(column.name), column]);
  return Object.entries(mapping(columns)).map(([name, column]) => [name, mapping(column)]);
}

function readColumn(
  claims: Claims,
  file: string,
  field: string,
  column: Settings,
  schema: Settings,
): void {
  const dropsRows = isOn(column.drop_invalid_rows) || isOn(schema.drop_invalid_rows);
  const about = (code: string, word = code) => ({
    file,
    written: `${word} on ${field}`,
    expect: { code, field },
    warns: dropsRows,
  });
  const isCoerced = isOn(column.coerce) || isOn(schema.coerce);
  claims.add(
    typed(field, column.dtype),
    about(isCoerced ? codes.coerceType : codes.type, `type ${text(column.dtype)}`),
  );
  // A default fills an empty cell, so there it is no defect.
  if (isOff(column.nullable ?? false) && !isGiven(column.default)) {
    claims.add({ kind: "required", field }, about(codes.notNullable));
  }
  for (const { value, ignored } of keywords(column, ["unique"])) {
    if (isOn(value))
      claims.add(
        { kind: "unique", fields: [field] },
        { ...about(codes.unique, "unique"), ignored },
      );
  }
  for (const { code, rules, warns, detail } of checksOf(field, column))
    claims.add(rules, { ...about(code), warns: warns || dropsRows, detail });
}

/** `unique` is one key, or a list of keys. */
function uniqueKeysOf(schema: Settings): string[][] {
  const written = list(schema.unique);
  if (written.some(Array.isArray)) return written.map(texts);
  return written.length > 0 ? [texts(written)] : [];
}

function claimsOf(schema: Settings, { file, fields }: Shape, required: readonly string[]): Claims {
  const claims = new Claims();
  for (const [name, column] of columnsOf(schema)) {
    if (column.unknown)
      claims.skip(
        `the column ${name}`,
        "it is an index, or is built by code that init does not run",
      );
    else if (!isOn(column.regex)) readColumn(claims, file, name, column, schema);
    else if (!fields.some(matcherOf(name)))
      claims.skip(`the column ${name}`, "no column matches it");
    else
      for (const field of fields.filter(matcherOf(name)))
        readColumn(claims, file, field, column, schema);
  }
  for (const key of uniqueKeysOf(schema)) {
    const expect = { code: codes.uniqueTogether, field: key.join(",") };
    const rules = key.length > 0 ? { kind: "unique" as const, fields: key } : reasons.notLiteral;
    claims.add(rules, { file, written: `unique on ${expect.field}`, expect });
  }
  const field = required.at(-1);
  if (field !== undefined && !isOn(schema.add_missing_columns)) {
    const expect = { code: codes.missingColumn, field };
    claims.add(
      { kind: "column", field },
      { file, written: "the required columns", idPrefix: stemOf(file), expect },
    );
  }
  const strict = { file, written: "strict", expect: { code: codes.otherColumn } };
  if (isOn(schema.strict)) claims.add({ kind: "no-other-columns" }, strict);
  if (isGiven(schema.dtype)) claims.skip("dtype", reasons.unknown);
  if (isOn(schema.unique_column_names)) claims.skip("unique_column_names", reasons.unknown);
  if (isOn(schema.ordered)) claims.skip("ordered", reasons.unknown);
  if (isGiven(schema.index)) claims.skip("the index", "a file has no index");
  for (const { code, detail } of checksOf("", schema))
    claims.add(reasons.custom, { file, written: code, detail, expect: { code } });
  return claims;
}

function matcherOf(pattern: string): (field: string) => boolean {
  try {
    const expression = new RegExp(`^(?:${pattern})`);
    return (field) => expression.test(field);
  } catch (error) {
    throw unusable(`the column pattern ${pattern} cannot be read`, error);
  }
}

/** The claims of a schema in the shape of pandera's YAML. `name` is its name in a Python file. */
async function claimSetOf(
  definition: string,
  name: string,
  schema: Settings,
  context: ClaimsContext,
): Promise<ClaimSet> {
  const plain = columnsOf(schema).filter(([, column]) => !column.unknown && !isOn(column.regex));
  const required = plain.filter(([, column]) => !isOff(column.required)).map(([field]) => field);
  const names = [name.replace(/(?<=[a-z])(?=[A-Z])/g, " "), text(schema.name), stemOf(definition)];
  const shape = await context.tables.fitting({
    names,
    definition,
    // A configured reader may make columns that the file lacks.
    required: context.configured ? [] : required,
    optional: plain.map(([field]) => field),
  });
  const inputs = name ? await localImports(definition, context) : [];
  const claims = claimsOf(schema, shape, required);
  const { configured } = context;
  const lazyIn = name && !configured ? await lazyCaller(definition, name, context) : undefined;
  if (lazyIn || configured?.options.lazyFrame) {
    for (const claim of claims.found)
      if (!ofColumns.includes(claim.expect.code ?? ""))
        claim.ignored ??= "pandera checks no value of a LazyFrame";
  }
  return {
    name: name || stemOf(definition),
    options: {
      schema: name ? `${definition}:${name}` : definition,
      ...(lazyIn && { lazyFrame: true }),
      ...(inputs.length > 0 && { inputs }),
    },
    corpus: shape.file,
    claims: claims.found,
    leftOut: claims.leftOut,
    cost: { start: 1000, call: 50 + 4 * plain.length, cells: 0.5 },
    notes: [shape.note, ...(lazyIn ? [`${lazyIn} gives it a LazyFrame.`] : [])],
  };
}

export async function readClaims(
  definition: string,
  context: ClaimsContext,
): Promise<(ClaimSet | LeftOut)[]> {
  if (!definition.endsWith(".py")) {
    const schema = mapping(context.folder.document(definition));
    return columnsOf(schema).length > 0 ? [await claimSetOf(definition, "", schema, context)] : [];
  }
  const parsed = await parsePython("gates/pandera/pandera_source.py", definition, context);
  const wanted = /\.py:(.+)$/.exec(text(context.configured?.options.schema))?.[1];
  const schemas = Object.entries(mapping(parsed.schemas)).filter(([name, schema]) =>
    wanted ? name === wanted : !mapping(schema)._extended,
  );
  if (schemas.length === 0)
    throw unusable(
      `it has no schema${wanted ? ` ${wanted}` : ""} at its top level, where the preset could import one`,
    );
  const found: (ClaimSet | LeftOut)[] = [];
  for (const [name, schema] of schemas) {
    const read = await claimSetOf(definition, name, mapping(schema), context).catch(
      (error: unknown) => {
        if (error instanceof SettingError)
          return { written: `${definition}:${name}`, reason: error.message };
        throw error;
      },
    );
    found.push(read);
  }
  return found;
}
