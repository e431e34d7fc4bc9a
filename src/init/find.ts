// Finds the definitions in a folder, and has each tool's preset read their claims.
import { posix } from "node:path";
import { SettingError } from "../base/errors.js";
import type {
  ClaimSet,
  ClaimsContext,
  ClaimsReader,
  LeftOut,
} from "../validators/presets/claims.js";
import { findInterpreter } from "../validators/python/interpreter.js";
import type { FoundValidator } from "./claim.js";
import { type Folder, isUnder } from "./folder.js";
import { corpusOf, mayBeData, Tables, withFolders } from "./tables.js";

/** A preset that reads claims. */
export interface Tool {
  name: string;
  /** Its name in a sentence. */
  title: string;
  /** What a validator's `preset` says: the name, or a path. */
  preset: string;
  claims: ClaimsReader;
}

export interface Found {
  validators: FoundValidator[];
  /** Definitions that gave no validator. */
  unusable: LeftOut[];
  tables: Tables;
}

/** For a preset that gives no estimate: that of a small script in a warm process. */
const usualCost = { start: 1000, call: 100, cells: 2 };

/** Whether a file is a definition, and not data that only has a definition's words in it. */
function isDefinition(file: string, folder: Folder): boolean {
  if (!/\.json$/i.test(file)) return true;
  return !/^\s*\[|"type":\s*"FeatureCollection"/.test(folder.text(file));
}

export function hasExtension(file: string, extensions: readonly string[]): boolean {
  return extensions.some((extension) => file.toLowerCase().endsWith(extension));
}

/** Each file that may be a definition, with the tools that suspect it. */
function suspectsIn(folder: Folder, tools: readonly Tool[]): Map<string, Tool[]> {
  const suspects = new Map<string, Tool[]>();
  for (const file of folder.files) {
    const asked = tools.filter(({ claims }) => hasExtension(file, claims.extensions));
    if (asked.length === 0) continue;
    const text = folder.text(file);
    const willing = asked.filter(({ claims }) => claims.suspects(file, text));
    if (willing.length > 0 && isDefinition(file, folder)) suspects.set(file, willing);
  }
  return suspects;
}

/** Keeps the claims on one data file. */
function narrowed(validator: FoundValidator, file: string): FoundValidator[] {
  const isOfFile = (other: string) =>
    other === file || (corpusOf(other) !== other && isUnder(file, corpusOf(other)));
  const claims = validator.claims.filter((claim) => isOfFile(claim.file));
  const others = validator.claims
    .filter((claim) => !isOfFile(claim.file))
    .map(({ written, detail }) => ({ written, detail, reason: `it is not about ${file}` }));
  const leftOut = [...validator.leftOut, ...others];
  return claims.length > 0 ? [{ ...validator, claims, leftOut, onceBuilt: undefined }] : [];
}

export function validatorOf(
  set: ClaimSet,
  definition: string,
  tool: Pick<Tool, "name" | "preset">,
): FoundValidator {
  return {
    definition,
    tool: tool.name,
    name: set.name,
    settings: { preset: tool.preset, ...set.options },
    corpus: set.corpus,
    defaults: set.defaults ?? {},
    claims: set.claims,
    leftOut: set.leftOut ?? [],
    cost: set.cost ?? usualCost,
    namesFiles: set.namesFiles ?? false,
    notes: set.notes ?? [],
    onceBuilt: set.onceBuilt,
  };
}

/** What the first of these tools that knows the file makes of it. */
async function readDefinition(
  file: string,
  tools: readonly Tool[],
  context: ClaimsContext,
): Promise<(FoundValidator | LeftOut)[]> {
  for (const tool of tools) {
    context.signal.throwIfAborted();
    try {
      const read = await tool.claims.read(file, context);
      if (read.length > 0)
        return read.map((one) => ("claims" in one ? validatorOf(one, file, tool) : one));
    } catch (error) {
      if (!(error instanceof SettingError)) throw error;
      return [{ written: file, reason: error.message }];
    }
  }
  return [];
}

/** `only` names the one definition to read, or the one data file to read claims on. */
export async function findValidators(
  folder: Folder,
  tools: readonly Tool[],
  only: string | undefined,
  signal: AbortSignal,
): Promise<Found> {
  const suspects = suspectsIn(folder, tools);
  const data =
    only !== undefined && !suspects.has(only) && !/\.(py|[cm]?[jt]s|sh|r)$/i.test(only)
      ? only
      : undefined;
  const tables = new Tables(
    folder,
    data
      ? [data]
      : withFolders(folder.files.filter((file) => mayBeData(file) && !suspects.has(file))),
  );
  const findPython = () => findInterpreter(undefined, folder.root);
  const validators: FoundValidator[] = [];
  const unusable: LeftOut[] = [];
  for (const [file, willing] of suspects) {
    if (only !== undefined && !data && file !== only) continue;
    for (const one of await readDefinition(file, willing, { folder, tables, signal, findPython })) {
      if ("claims" in one) validators.push(...(data ? narrowed(one, data) : [one]));
      else unusable.push(one);
    }
  }
  // A schema that another one refers to was read through that one.
  const isPart = ({ written }: LeftOut): boolean =>
    validators.some(({ definition }) => folder.text(definition).includes(posix.basename(written)));
  return { validators, unusable: unusable.filter((one) => !isPart(one)), tables };
}
