import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { messageOf } from "../../../base/errors.js";
import { shipped } from "../../../base/package.js";
import { findInterpreter } from "../../../validators/python/interpreter.js";
import { type Check, Claims, type LeftOut, reasons, type Settings } from "../../claim.js";
import { stemOf, Unusable } from "../../folder.js";
import { isGiven, isOff, isOn, keywords, list, mapping, text, texts } from "../../loose.js";
import { typed } from "../../rules.js";
import type { Shape } from "../../tables.js";
import { hasKey, isDocumentFile, type Reader, type Surroundings } from "../reader.js";
import { checksOf } from "./checks.js";
import { localImports } from "./imports.js";

type Columns = [string, Settings][];

function columnsOf({ columns }: Settings): Columns {
  if (Array.isArray(columns)) return columns.map(mapping).map((column) => [text(column.name), column]);
  return Object.entries(mapping(columns)).map(([name, column]) => [name, mapping(column)]);
}

function readColumn(claims: Claims, file: string, field: string, column: Settings, schema: Settings): void {
  const about = (code: string, word = code) => ({ file, written: `${word} on ${field}`, expect: { code, field } });
  const isCoerced = isOn(column.coerce) || isOn(schema.coerce);
  claims.add(typed(field, column.dtype), about(isCoerced ? "coerce_dtype" : "dtype", `type ${text(column.dtype)}`));
  // A default fills an empty cell, so there it is no defect.
  if (isOff(column.nullable ?? false) && !isGiven(column.default)) {
    claims.add({ kind: "required", field }, about("not_nullable"));
  }
  for (const { value, ignored } of keywords(column, ["unique"])) {
    if (isOn(value))
      claims.add({ kind: "unique", fields: [field] }, { ...about("field_uniqueness", "unique"), ignored });
  }
  for (const { code, rules, warns } of checksOf(field, column)) claims.add(rules, { ...about(code), warns });
}

function claimsOf(schema: Settings, { file, fields }: Shape, required: readonly string[]): Claims {
  const claims = new Claims();
  for (const [name, column] of columnsOf(schema)) {
    if (column.unknown) claims.skip(`the column ${name}`, "it is an index, or is built by code that init does not run");
    else if (!isOn(column.regex)) readColumn(claims, file, name, column, schema);
    else for (const field of fields.filter(matcherOf(name))) readColumn(claims, file, field, column, schema);
  }
  const keys = list(schema.unique);
  for (const key of keys.some(Array.isArray) ? keys.map(texts) : keys.length > 0 ? [texts(keys)] : []) {
    const expect = { code: "multiple_fields_uniqueness", field: key.join(",") };
    const rules = key.length > 0 ? { kind: "unique" as const, fields: key } : reasons.notLiteral;
    claims.add(rules, { file, written: `unique on ${expect.field}`, expect });
  }
  const field = required.at(-1);
  if (field !== undefined && !isOn(schema.add_missing_columns)) {
    const expect = { code: "column_in_dataframe", field };
    claims.add({ kind: "column", field }, { file, written: "the required columns", subject: stemOf(file), expect });
  }
  const strict = { file, written: "strict", expect: { code: "column_in_schema" } };
  if (isOn(schema.strict)) claims.add({ kind: "no-other-columns" }, strict);
  if (isOn(schema.ordered)) claims.skip("ordered", reasons.unknown);
  if (isGiven(schema.index)) claims.skip("the index", "a file has no index");
  for (const { code } of checksOf("", schema)) claims.skip(code, reasons.custom);
  return claims;
}

function matcherOf(pattern: string): (field: string) => boolean {
  try {
    const expression = new RegExp(`^(?:${pattern})`);
    return (field) => expression.test(field);
  } catch {
    throw new Unusable(`the column pattern ${pattern} cannot be read`);
  }
}

/** The check that a schema in the shape of pandera's YAML makes. `name` is its name in a Python file. */
async function checkOf(definition: string, name: string, schema: Settings, around: Surroundings): Promise<Check> {
  const plain = columnsOf(schema).filter(([, column]) => !column.unknown && !isOn(column.regex));
  const required = plain.filter(([, column]) => !isOff(column.required)).map(([field]) => field);
  const names = [name.replace(/(?<=[a-z])(?=[A-Z])/g, " "), text(schema.name), stemOf(definition)];
  const shape = await around.tables.fitting({ names, required, optional: plain.map(([field]) => field) });
  const inputs = name ? localImports(around.folder, definition) : [];
  return {
    definition,
    name: name || stemOf(definition),
    validator: {
      preset: "pandera",
      schema: name ? `${definition}:${name}` : definition,
      ...(inputs.length > 0 && { inputs }),
    },
    corpus: shape.file,
    claims: claimsOf(schema, shape, required),
    cost: { start: 1000, call: 50 + 4 * plain.length, cells: 0.5 },
    notes: [shape.note],
  };
}

async function schemasIn(file: string, { folder, signal }: Surroundings): Promise<Settings> {
  const script = shipped("src/init/readers/pandera/pandera_source.py");
  const parse = async () => {
    // Isolated, so that no file of the user's can stand in for a module that the script imports.
    const args = ["-I", "-B", script, join(folder.root, file)];
    const options = { signal, timeout: 60_000, maxBuffer: 1 << 26 };
    const { stdout } = await promisify(execFile)(findInterpreter(undefined, folder.root), args, options);
    return mapping(JSON.parse(stdout));
  };
  const { fault, schemas } = await parse().catch((error: unknown): Settings => {
    signal.throwIfAborted();
    return { fault: messageOf(error).trim().split("\n").at(-1) };
  });
  if (fault) throw new Unusable(`Python could not read it: ${text(fault)}`);
  return mapping(schemas);
}

export const pandera: Reader = {
  suspects(file, source) {
    if (file.endsWith(".py"))
      return /pandera/.test(source) && /DataFrameSchema\(|(DataFrame|Schema)Model\b/.test(source);
    return (
      isDocumentFile(file) && hasKey(source, "columns") && (hasKey(source, "schema_type") || hasKey(source, "dtype"))
    );
  },
  async read(definition, around) {
    if (!definition.endsWith(".py")) {
      const schema = mapping(around.folder.document(definition));
      return columnsOf(schema).length > 0 ? [await checkOf(definition, "", schema, around)] : [];
    }
    const schemas = Object.entries(await schemasIn(definition, around));
    if (schemas.length === 0)
      throw new Unusable("it has no schema at its top level, where the preset could import one");
    const found: (Check | LeftOut)[] = [];
    for (const [name, schema] of schemas) {
      const check = await checkOf(definition, name, mapping(schema), around).catch((error: unknown) => {
        if (error instanceof Unusable) return { written: `${definition}:${name}`, reason: error.message };
        throw error;
      });
      found.push(check);
    }
    return found;
  },
};
