import { basename } from "node:path";
import {
  checkRecords,
  type Issue,
  importUserModule,
  type RecordCheck,
  type RecordOptions,
  SettingError,
  suggestion,
} from "../../src/plugin.js";

export interface Settings extends RecordOptions {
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

const isSchema = (value: unknown): value is Schema => typeof Object(value).safeParseAsync === "function";

function describesList(schema: unknown): boolean {
  const { _def, def = _def } = Object(schema);
  const inner = def?.innerType ?? def?.schema ?? def?.in;
  return inner ? describesList(inner) : def?.type === "array" || def?.typeName === "ZodArray";
}

function issuesOf({ code, message, path, keys, values = [], params }: ZodIssue): Issue[] {
  const wrongKind = /^invalid_(type|union|literal)$/.test(code) || values.some((value) => typeof value !== "string");
  // Every refinement is "custom", unless it names itself.
  const issue = { code: typeof params?.code === "string" ? params.code : code, message, path, wrongKind };
  return keys?.map((key) => ({ ...issue, path: [...path, key] })) ?? [issue];
}

async function exportsOf(path: string): Promise<Record<string, unknown>> {
  try {
    return await importUserModule(path);
  } catch (error) {
    if (!/Cannot find (module|package) 'zod/.test(String(error))) throw error;
    throw new SettingError(["schema"], `${basename(path)} cannot find zod. Install it with \`npm install zod\`.`);
  }
}

export async function load(settings: Settings): Promise<RecordCheck> {
  const { path, name } = settings;
  const exports = await exportsOf(path);
  const schema = exports[name] ?? Object(exports.default)[name];
  if (!isSchema(schema)) {
    const names = Object.keys(exports).filter((key) => isSchema(exports[key]));
    throw new SettingError(
      ["schema"],
      `${basename(path)} exports no zod schema named "${name}". ${suggestion(name, names)}`,
    );
  }
  const issues = async (value: unknown): Promise<Issue[]> =>
    (await schema.safeParseAsync(value)).error?.issues.flatMap(issuesOf) ?? [];
  return { ...settings, isList: describesList(schema), issues };
}

export default checkRecords;
