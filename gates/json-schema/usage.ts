// Finds how a project's own code holds data to a schema: with which engine, which draft, and whether to its formats.
import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import type { ProjectFolder, Settings } from "../preset_kit/claims.js";
import { type Draft, draftNamed, drafts } from "./drafts.js";

/** The preset's options that follow from the project's code, with a sentence that says from which. */
export interface Usage {
  options: { engine?: "python"; formats?: "full" | "none"; draft?: Draft };
  note?: string;
}

interface Source {
  file: string;
  code: string;
}

const isPython = ({ file }: Source): boolean => file.endsWith(".py");
const isScript = ({ file }: Source): boolean => /\.[cm]?[jt]s$/.test(file);

function usesJsonschema(source: Source): boolean {
  if (isPython(source))
    return /^\s*(from jsonschema\b|import (.*[ ,])?jsonschema\b)/m.test(source.code);
  return !isScript(source) && /check-jsonschema|\bjsonschema +(-i|--instance)\b/.test(source.code);
}

function usesAjv(source: Source): boolean {
  if (isScript(source))
    return /(from|require\(|import\()\s*["']ajv(-draft-04|\/[^"']*)?["']/.test(source.code);
  return !isPython(source) && /\bajv(-cli)?(@\S+)? +(validate|test|-s)\b/.test(source.code);
}

function commandFiles(folder: ProjectFolder): string[] {
  const workflows = join(folder.root, ".github/workflows");
  const names = existsSync(workflows) ? readdirSync(workflows).sort() : [];
  return [
    ".pre-commit-config.yaml",
    ".gitlab-ci.yml",
    ...names.map((name) => `.github/workflows/${name}`),
  ];
}

const known = new WeakMap<ProjectFolder, Source[]>();

/** The files that call either engine, without their comment lines. A project may have many schemas. */
function callersIn(folder: ProjectFolder): Source[] {
  const mayCall = /\.(py|[cm]?[jt]s|sh)$|(^|\/)(package\.json|Makefile|justfile|tox\.ini)$/;
  const callers =
    known.get(folder) ??
    [...folder.files.filter((file) => mayCall.test(file)), ...commandFiles(folder)].flatMap(
      (file) => {
        const source = { file, code: folder.text(file).replace(/^[ \t]*(#|\/\/).*$/gm, "") };
        return usesJsonschema(source) || usesAjv(source) ? [source] : [];
      },
    );
  known.set(folder, callers);
  return callers;
}

function checksFormats(source: Source): boolean {
  if (isPython(source)) return /format_checker\s*=\s*(?!\s|None)/.test(source.code);
  // That command checks them unless it is told not to.
  return /check-jsonschema/.test(source.code) && !/--disable-formats[ =]["']?\*/.test(source.code);
}

/** The draft of the class that the code names, as in Draft7Validator(schema). It overrules `$schema`. */
function draftIn(sources: readonly Source[]): Draft | undefined {
  const calls = sources.flatMap(({ code }) => [...code.matchAll(/\bDraft(\d+)Validator\s*[(,)]/g)]);
  const named = new Set(calls.map(([, number]) => Number(number)));
  return named.size === 1
    ? drafts.find((draft) => named.has(Number(draft.replace(/\D/g, ""))))
    : undefined;
}

function pythonUsage(sources: readonly Source[], declared: unknown): Usage {
  const draft = draftIn(sources);
  const formats = sources.some(checksFormats);
  return {
    options: {
      engine: "python",
      ...(formats && { formats: "full" }),
      ...(draft && draft !== draftNamed(declared) && { draft }),
    },
    note: `${sources[0]?.file} uses Python's jsonschema, ${formats ? "with" : "without"} a format checker.`,
  };
}

/** Code that names the schema's file decides. Where none does, all of the project's code does. */
export function usageOf(definition: string, declared: unknown, folder: ProjectFolder): Usage {
  const callers = callersIn(folder);
  const naming = callers.filter(({ code }) => code.includes(posix.basename(definition)));
  const deciding = naming.length > 0 ? naming : callers;
  const python = deciding.filter(usesJsonschema);
  const ajv = deciding.filter(usesAjv);
  if (python.length > 0 && ajv.length === 0) return pythonUsage(python, declared);
  if (python.length > 0) {
    const note = `${ajv[0]?.file} uses ajv, and ${python[0]?.file} Python's jsonschema. To measure the second, set \`engine: python\`.`;
    return { options: {}, note };
  }
  if (ajv.length === 0 || callers.some(({ code }) => /ajv-formats|addFormat\b/.test(code)))
    return { options: {} };
  return { options: { formats: "none" }, note: `${ajv[0]?.file} uses ajv without ajv-formats.` };
}

/** Why the engine passes over `format`, and over the keywords beside a `$ref`, if it does. */
export interface Ignored {
  format?: string | undefined;
  besideRef?: string | undefined;
}

export function ignoredUnder(options: Settings, declared: unknown): Ignored {
  if (options.engine !== "python")
    return {
      format: options.formats === "none" ? "ajv checks no format without ajv-formats" : undefined,
    };
  const draft = options.draft ?? draftNamed(declared);
  return {
    format:
      options.formats === "full"
        ? undefined
        : "Python's jsonschema checks no format without a format_checker",
    besideRef: String(draft).startsWith("draft-")
      ? `in ${draft}, Python's jsonschema ignores what stands beside a $ref`
      : undefined,
  };
}
