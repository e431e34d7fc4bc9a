// Holds a record to a JSON Schema, through ajv.
import { createRequire } from "node:module";
import type { PresetHelpers, RecordIssue, RecordSchema } from "../../src/plugin.js";
import type { SchemaFile } from "../preset_kit/schema-references.js";
import { describesList } from "./list.js";
import { stepsOf } from "./parts.js";

export interface Settings {
  /** The first is the one to hold records to. */
  schemas: SchemaFile[];
  /** `path` is the module of the build for the schema's draft. */
  ajv: { path: string; options: object };
  idKey: "id" | "$id";
  formats: { path: string; mode: string } | undefined;
}

interface AjvError {
  keyword: string;
  instancePath: string;
  message?: string;
  params: Record<string, unknown>;
}

type Schema = Record<string, unknown>;

const require = createRequire(import.meta.url);

function issueOf(
  { keyword, instancePath, message = "", params }: AjvError,
  isList: boolean,
): RecordIssue {
  const steps = stepsOf(instancePath);
  const property =
    params.missingProperty ??
    params.additionalProperty ??
    params.unevaluatedProperty ??
    params.propertyName;
  const path: (string | number)[] = typeof property === "string" ? [...steps, property] : steps;
  if (isList && /^\d+$/.test(steps[0] ?? "")) path[0] = Number(steps[0]);
  else if (isList && keyword === "uniqueItems" && steps.length === 0)
    path.push(Math.max(Number(params.i), Number(params.j)));
  const allowed = [params.allowedValues ?? params.allowedValue ?? []].flat();
  const wrongKind =
    keyword === "type" ||
    keyword === "required" ||
    allowed.some((value) => typeof value !== "string");
  return { code: keyword.replace("false schema", "false-schema"), message, path, wrongKind };
}

export default function load(settings: Settings, { readDocument }: PresetHelpers): RecordSchema {
  const { default: Ajv } = require(settings.ajv.path);
  // Without strict mode ajv passes over what it does not know, as the standard says, and the measurement shows that.
  const ajv = new Ajv({ strict: false, ...settings.ajv.options, allErrors: true });
  if (settings.formats)
    require(settings.formats.path)(ajv, { mode: settings.formats.mode, keywords: true });
  const schemas = settings.schemas.map(({ path, uri }) => {
    const { $schema: _draft, ...schema } = readDocument(path) as Schema;
    // An asynchronous schema answers with a promise, which would pass for "valid".
    delete schema.$async;
    const id = new URL(String(schema[settings.idKey] ?? uri), uri).href;
    ajv.addSchema({ ...schema, [settings.idKey]: id }, uri);
    return schema;
  });
  const validate = ajv.getSchema(settings.schemas[0]?.uri);
  const isList = describesList(schemas[0] ?? {});
  const issues = (value: unknown): RecordIssue[] =>
    validate(value) ? [] : validate.errors.map((error: AjvError) => issueOf(error, isList));
  return { isList, issues };
}
