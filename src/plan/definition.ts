// What a gate claims: its corruptor, options, `where` and `expect`, and the records that its corpus gives it.
import * as z from "zod";
import { digestOfValue } from "../base/digest.js";
import { compareText } from "../base/text.js";
import type { CorpusConfig, Reading } from "../config/corpus-schema.js";
import { whereOf } from "../config/load.js";
import type { Expect, GateConfig } from "../config/schema.js";

const settings = z.record(z.string(), z.unknown());

/** The settings of a corpus that choose the records of a file. */
export const recordSettings = [
  "records",
  "sheet",
  "comment",
  "commentRows",
  "headerRow",
  "footerRows",
] as const;

const corpusPartSchema = z
  .looseObject({
    files: z.record(z.string(), settings).optional(),
    exclude: z.array(z.string()).optional(),
  })
  .describe("The settings of its corpus that choose which records it covers.");

export const definitionSchema = z.object({
  corruptor: z.string().describe("The gate's `use`."),
  options: settings,
  where: settings.optional(),
  expect: settings,
  corpus: corpusPartSchema.optional(),
});

export type Definition = z.infer<typeof definitionSchema>;
type Settings = z.infer<typeof settings>;

export const redacted = "(redacted)";

/** These name places and codes. Any other setting may be, or may quote, a cell's value. */
const safeOptions = ["file", "table", "field", "records", "references"];
const safeExpect = ["code", "any", "file", "field", "sameRow"];

function recordSettingsIn(reading: Reading): Settings {
  const set = recordSettings.filter((name) => reading[name] !== undefined);
  return Object.fromEntries(set.map((name) => [name, reading[name]]));
}

const isFilled = (values: object): boolean => Object.keys(values).length > 0;

/** `documents` are the files of a gate that has many. Only such a gate can lose some to `exclude`. */
export function corpusPartOf(
  { files: ownReadings = {}, exclude = [], ...shared }: Partial<CorpusConfig>,
  file: string,
  documents: readonly string[] = [],
): Definition["corpus"] {
  const files = documents
    .map((name) => [name, recordSettingsIn(ownReadings[name] ?? {})] as const)
    .filter(([, settings]) => isFilled(settings));
  const part = {
    ...recordSettingsIn({ ...shared, ...ownReadings[file] }),
    ...(files.length > 0 && { files: Object.fromEntries(files) }),
    ...(documents.length > 0 && exclude.length > 0 && { exclude }),
  };
  return isFilled(part) ? part : undefined;
}

export function definitionOf(
  gate: GateConfig,
  place: { file?: string; table?: string },
  expect: Expect,
  corpus?: Definition["corpus"],
): Definition {
  const { use, file: _file, where: _where, expect: _expect, ...options } = gate.corruptor;
  const where = whereOf(gate);
  const definition = {
    corruptor: use,
    options: { ...place, ...options, ...place },
    where,
    expect,
    corpus,
  };
  // As it would be read back, since a configuration in TypeScript may hold more than JSON can.
  return JSON.parse(JSON.stringify(definition)) as Definition;
}

function hidden(values: Settings, safe: readonly string[]): Settings {
  return Object.fromEntries(
    Object.entries(values).map(([key, value]) => [key, safe.includes(key) ? value : redacted]),
  );
}

export function withoutValues({
  corruptor,
  options,
  where,
  expect,
  corpus,
}: Definition): Definition {
  return {
    corruptor,
    options: hidden(options, safeOptions),
    where: where && hidden(where, []),
    expect: hidden(expect, safeExpect),
    corpus,
  };
}

/** Each setting under the name that a message gives it: "use", "max", "where.split", "expect.code". */
export function partsOf({ corruptor, options, where = {}, expect }: Definition): Settings {
  const under = (prefix: string, values: Settings): [string, unknown][] =>
    Object.entries(values).map(([key, value]) => [prefix + key, value]);
  return Object.fromEntries([
    ["use", corruptor],
    ...under("", options),
    ...under("where.", where),
    ...under("expect.", expect),
  ]);
}

/** A digest of each part, by which a change is seen and named even where `redact` hides the value. */
export function partDigests(
  gate: string,
  definition: Definition,
  moduleDigest: string | undefined,
): Record<string, string> {
  // One value means the same as a list of it, and the order of a `where` list means nothing.
  const plain = (name: string, value: unknown): string[] => {
    const values = [value].flat().map(digestOfValue);
    return name.startsWith("where.") ? values.sort(compareText) : values;
  };
  const parts = { ...partsOf(definition), ...(moduleDigest && { "use.module": moduleDigest }) };
  return Object.fromEntries(
    Object.entries(parts).map(([name, value]) => [
      name,
      digestOfValue([gate, name, plain(name, value)]).slice(-16),
    ]),
  );
}
