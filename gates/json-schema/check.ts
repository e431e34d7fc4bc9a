import { createRequire } from "node:module";
import { join } from "node:path";
import { checkRecords, type Issue, type RecordCheck, type RecordOptions, readDocument } from "../../src/plugin.js";
import type { SchemaFile } from "./references.js";

export interface Settings extends RecordOptions {
  /** The first is the one to hold records to. */
  schemas: SchemaFile[];
  draft: keyof typeof builds;
  ajv: { path: string; options: object };
  formats: { path: string; mode: string } | undefined;
}

interface AjvError {
  keyword: string;
  instancePath: string;
  message?: string;
  params: Record<string, unknown>;
}

type Schema = Record<string, unknown>;

const builds = { "draft-07": "ajv", "2019-09": "2019", "2020-12": "2020" };
const require = createRequire(import.meta.url);

function issueOf({ keyword, instancePath, message = "", params }: AjvError, isList: boolean): Issue {
  const steps = instancePath
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  const property =
    params.missingProperty ?? params.additionalProperty ?? params.unevaluatedProperty ?? params.propertyName;
  const path: (string | number)[] = typeof property === "string" ? [...steps, property] : steps;
  if (isList && /^\d+$/.test(steps[0] ?? "")) path[0] = Number(steps[0]);
  else if (isList && keyword === "uniqueItems" && steps.length === 0)
    path.push(Math.max(Number(params.i), Number(params.j)));
  const allowed = [params.allowedValues ?? params.allowedValue ?? []].flat();
  const wrongKind = keyword === "type" || keyword === "required" || allowed.some((value) => typeof value !== "string");
  return { code: keyword.replace("false schema", "false-schema"), message, path, wrongKind };
}

function describesList(schema: Schema): boolean {
  const { $ref, type } = schema;
  if (typeof $ref !== "string" || !$ref.startsWith("#/")) return type === "array";
  return (
    $ref
      .split("/")
      .slice(1)
      .reduce((part, key) => Object(part[key]), schema).type === "array"
  );
}

export function load(settings: Settings): RecordCheck {
  const { default: Ajv } = require(join(settings.ajv.path, "dist", builds[settings.draft]));
  // Without strict mode ajv passes over what it does not know, as the standard says, and the measurement shows that.
  const ajv = new Ajv({ strict: false, ...settings.ajv.options, allErrors: true });
  if (settings.formats) require(settings.formats.path)(ajv, { mode: settings.formats.mode, keywords: true });
  const schemas = settings.schemas.map(({ path, uri }) => {
    const { $schema: _draft, ...schema } = readDocument(path) as Schema;
    // An asynchronous schema answers with a promise, which would pass for "valid".
    delete schema.$async;
    ajv.addSchema({ ...schema, $id: new URL(String(schema.$id ?? uri), uri).href }, uri);
    return schema;
  });
  const validate = ajv.getSchema(settings.schemas[0]?.uri);
  const isList = describesList(schemas[0] ?? {});
  const issues = (value: unknown): Issue[] =>
    validate(value) ? [] : validate.errors.map((error: AjvError) => issueOf(error, isList));
  return { ...settings, isList, issues };
}

export default checkRecords;
