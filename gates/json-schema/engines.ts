// Finds the engine that holds records to a schema: ajv, or Python's jsonschema.
import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { type PresetContext, SettingError } from "../../src/plugin.js";
import { findPackage } from "../preset_kit/node-package.js";
import { packageFile } from "../preset_kit/paths.js";
import type { SchemaFile } from "../preset_kit/schema-references.js";
import type { Settings as AjvSettings } from "./check.js";
import { type Draft, draftNamed, drafts, namesNoDraft } from "./drafts.js";
import type { Settings as PythonSettings } from "./python.js";

export const ajvInstall = "npm install --save-dev ajv ajv-formats";

/** The preset's options, with its files found. */
interface Chosen {
  schemas: SchemaFile[];
  /** The schema's `$schema`. */
  declared: unknown;
  draft?: Draft | undefined;
  formats?: "full" | "fast" | "none" | undefined;
  ajv?: object | undefined;
  interpreter?: string | undefined;
}

function ajvDraft({ draft, declared }: Chosen): Draft {
  const found = draft ?? (namesNoDraft(declared) ? "draft-07" : draftNamed(declared));
  if (found) return found;
  throw new SettingError(
    ["schema"],
    `its $schema is "${declared}". Use one of ${drafts.join(", ")}, or set \`draft\`.`,
  );
}

export function ajvEngine(chosen: Chosen, context: PresetContext) {
  const { schemas, formats = "full" } = chosen;
  if (chosen.interpreter !== undefined)
    throw new SettingError(
      ["interpreter"],
      "ajv needs no Python. Set `engine: python`, or remove this.",
    );
  const folders = [context.directory, ...schemas.slice(0, 1).map(({ path }) => dirname(path))];
  const need = (name: string, major: number, install = ajvInstall) => {
    const found = findPackage(name, major, folders);
    if (found) return found;
    throw new SettingError(
      ["preset"],
      `${name} ${major} or later is not installed. Install it with \`${install}\`.`,
    );
  };
  const draft = ajvDraft(chosen);
  const tool = need("ajv", 8);
  const plugin = formats === "none" ? undefined : need("ajv-formats", 2);
  if (plugin && Number.parseInt(plugin.version, 10) < 2) {
    const fault = `it needs ajv-formats 2.0 or later, and found ${plugin.version}. Upgrade it.`;
    throw new SettingError(["preset"], fault);
  }
  const old =
    draft === "draft-04" ? need("ajv-draft-04", 1, `${ajvInstall} ajv-draft-04`) : undefined;
  const build = { "2019-09": "2019", "2020-12": "2020" }[draft as string] ?? "ajv";
  const options: AjvSettings = {
    schemas,
    ajv: { path: old?.path ?? `${tool.path}/dist/${build}`, options: chosen.ajv ?? {} },
    idKey: old ? "id" : "$id",
    formats: plugin && { path: plugin.path, mode: formats },
  };
  return {
    recordSchema: packageFile("dist/gates/json-schema/check.js"),
    options,
    version: `${tool.version} ${plugin?.version ?? ""}${old ? ` ${old.version}` : ""}`,
    oldest: { ajv: "8.0" },
    measuredWith: {
      tool: "ajv",
      version: tool.version,
      options: { draft, formats, ajv: chosen.ajv },
    },
  };
}

/** The version of jsonschema, and then the formats that it can check, which depend on what else is installed. */
async function pythonVersion(python: string, script: string): Promise<string> {
  try {
    const asked = promisify(execFile)(python, ["-B", script, "--version"], { timeout: 120_000 });
    return (await asked).stdout.trim();
  } catch (error) {
    throw new SettingError(
      ["engine"],
      `${python} cannot import jsonschema. Install it with \`pip install jsonschema\`, or name another Python with \`interpreter\`.`,
      { cause: error },
    );
  }
}

export async function pythonEngine(chosen: Chosen, context: PresetContext) {
  const { schemas, draft, formats = "none" } = chosen;
  if (chosen.ajv)
    throw new SettingError(
      ["ajv"],
      "Python's jsonschema takes none of ajv's options. Remove this.",
    );
  if (formats === "fast") {
    const remedy = "Set `full` if your code passes a format_checker, and else `none`.";
    throw new SettingError(["formats"], `only ajv has a fast mode. ${remedy}`);
  }
  const python = context.findPython(chosen.interpreter);
  const script = packageFile("gates/json-schema/gatespike_jsonschema.py");
  const options: PythonSettings = { python, script, schemas, draft, formats: formats === "full" };
  const [version = "", checkable] = (await pythonVersion(python, script)).split(/\s+/);
  return {
    recordSchema: packageFile("dist/gates/json-schema/python.js"),
    options,
    version: options.formats ? `${version} ${checkable}` : version,
    oldest: { jsonschema: "4.18" },
    measuredWith: {
      tool: "Python's jsonschema",
      version,
      options: {
        draft:
          draft ??
          draftNamed(chosen.declared) ??
          (namesNoDraft(chosen.declared) ? "2020-12" : undefined),
        formats: options.formats ? checkable?.split(",") : "none",
      },
    },
  };
}
