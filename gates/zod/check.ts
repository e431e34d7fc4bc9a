// Holds a record to the zod schema that the user's module exports.
import { basename } from "node:path";
import {
  type PresetHelpers,
  type RecordIssue,
  type RecordSchema,
  SettingError,
} from "../../src/plugin.js";

export interface Settings {
  path: string;
  name: string;
}

interface ZodIssue {
  code: string;
  message: string;
  path: PropertyKey[];
  keys?: string[];
  values?: unknown[];
  params?: { code?: unknown };
}

/** What versions 3 and 4 of zod have in common. */
interface Schema {
  safeParseAsync(value: unknown): Promise<{ error?: { issues: ZodIssue[] } }>;
}

const isSchema = (value: unknown): value is Schema =>
  typeof Object(value).safeParseAsync === "function";

function describesList(schema: unknown): boolean {
  const { _def, def = _def } = Object(schema);
  const inner = def?.innerType ?? def?.schema ?? def?.in;
  return inner ? describesList(inner) : def?.type === "array" || def?.typeName === "ZodArray";
}

function issuesOf({ code, message, path, keys, values = [], params }: ZodIssue): RecordIssue[] {
  const wrongKind =
    /^invalid_(type|union|literal)$/.test(code) ||
    values.some((value) => typeof value !== "string");
  // Every refinement is "custom", unless it names itself.
  const issue = {
    code: typeof params?.code === "string" ? params.code : code,
    message,
    path,
    wrongKind,
  };
  return keys?.map((key) => ({ ...issue, path: [...path, key] })) ?? [issue];
}

async function exportsOf(path: string, helpers: PresetHelpers): Promise<Record<string, unknown>> {
  try {
    return await helpers.importModule(path);
  } catch (error) {
    if (!/Cannot find (module|package) 'zod/.test(String(error))) throw error;
    throw new SettingError(
      ["schema"],
      `${basename(path)} cannot find zod. Install it with \`npm install zod\`.`,
      { cause: error },
    );
  }
}

export default async function load(
  { path, name }: Settings,
  helpers: PresetHelpers,
): Promise<RecordSchema> {
  const exports = await exportsOf(path, helpers);
  const schema = exports[name] ?? Object(exports.default)[name];
  if (!isSchema(schema)) {
    const names = Object.keys(exports).filter((key) => isSchema(exports[key]));
    throw new SettingError(
      ["schema"],
      `${basename(path)} exports no zod schema named "${name}". ${helpers.suggestion(name, names)}`,
    );
  }
  const issues = async (value: unknown): Promise<RecordIssue[]> =>
    (await schema.safeParseAsync(value)).error?.issues.flatMap(issuesOf) ?? [];
  return { isList: describesList(schema), issues };
}
