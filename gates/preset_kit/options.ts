// Options and defaults that several presets share.
import * as z from "zod";
import { type PresetContext, SettingError, type Table } from "../../src/plugin.js";
import { partsOf, preferPlain, withFolders } from "./parts.js";

/** What both frames.py and soda_tables.py have a reader for. */
const readable = new Set(["csv", "tsv", "json", "jsonl", "parquet"]);

const notData =
  /(^|\/)(gx|great_expectations|expectations)\/|(package(-lock)?|gatespike|suite|schema)\.json$|\.txt$/;

export const readArguments = z.record(z.string(), z.json());

/** For a tool that is given one file as a data frame. */
export const frameOptions = {
  file: z
    .string()
    .optional()
    .describe(
      "The file, or folder or glob of parts, in the corpus. Needed when it has more than one table.",
    ),
  read: readArguments
    .optional()
    .describe("Keyword arguments for the reader, such as pandas.read_csv."),
  reader: z
    .string()
    .optional()
    .describe("`file.py:function`: your own function from a path to a data frame."),
};

/** A file's format, if the Python presets can read it. */
export function formatOf(
  file: string,
  context: PresetContext,
): ReturnType<PresetContext["formatOf"]> {
  const format = context.formatOf(file);
  return format && readable.has(format.name) ? format : undefined;
}

/** How gatespike read a CSV file or a sheet of the first corpus, for a tool to read it alike. */
export async function readingOf(file: string, context: PresetContext): Promise<Table["reading"]> {
  const [corpus] = context.corpora;
  const { isDelimited, hasSheets } = context.formatOf(file) ?? {};
  const hasParts = !corpus?.files.includes(file);
  return isDelimited || hasSheets || hasParts ? (await corpus?.table(file))?.reading : undefined;
}

/** Whether a file can be taken for data without being named. */
export const isTable = (file: string, context: PresetContext): boolean =>
  formatOf(file, context)?.looksLikeData === true && !notData.test(file);

/** The files that every one of the validator's corpora has. */
export function filesOf({ corpora }: PresetContext): string[] {
  const others = corpora.slice(1).map(({ files }) => new Set(files));
  return (corpora[0]?.files ?? []).filter((file) => others.every((files) => files.has(file)));
}

/** A name in the corpus, as a gate's `file` is read. */
export const plainName = (name: string): string => name.replace(/^(\.\/)+(?=.)|\/$/g, "");

export function corpusFile(path: readonly string[], name: string, context: PresetContext): string {
  const file = plainName(name);
  const files = filesOf(context);
  if (files.includes(file)) return file;
  const remedy = `Name it from the corpus's root. ${context.suggestion(file, files)}`;
  throw new SettingError(path, `the corpus has no file "${name}". ${remedy}`);
}

/** The default for an option that was left out, when there is just one thing that it could be. */
export function onlyOne(key: string, what: string, found: readonly string[]): string {
  if (found[0] !== undefined && found.length === 1) return found[0];
  const seen =
    found.length === 0 ? `no ${what}` : `more than one ${what} (${found.slice(0, 8).join(", ")})`;
  throw new SettingError([key], `found ${seen}. Set \`${key}\`.`);
}

/** Splits `file.py:name`. */
export function reference(
  key: string,
  text: string,
  context: PresetContext,
): { path: string; name?: string } {
  const [, file = text, name] = /^(.+\.py):([\p{L}\p{N}_.]+)$/u.exec(text) ?? [];
  return { path: context.file(key, file), name };
}

/** What frames.py needs. */
export async function frameSource(
  options: z.output<z.ZodObject<typeof frameOptions>>,
  context: PresetContext,
) {
  const reader =
    options.reader === undefined ? undefined : reference("reader", options.reader, context);
  if (reader && !reader.name)
    throw new SettingError(["reader"], "name the function too, as in load.py:read_orders.");
  // A corpus of one file is given as that file, whatever its name.
  const isAlone = options.file === undefined && context.corpora.every(({ isFile }) => isFile);
  const isWorkbook = (file: string): boolean => context.formatOf(file)?.hasSheets === true;
  const others = filesOf(context).filter((file) => isTable(file, context));
  const tables = others.length > 0 ? others : filesOf(context).filter(isWorkbook);
  const named = options.file === undefined ? undefined : plainName(options.file);
  const file =
    named ??
    (isAlone
      ? (context.corpora[0]?.files[0] ?? "")
      : onlyOne("file", "table in the corpus", withFolders(preferPlain(tables), context)));
  const many = await partsOf(["file"], file, context);
  if (named !== undefined && !many) corpusFile(["file"], named, context);
  const first = many?.parts[0]?.file ?? file;
  const format = isWorkbook(first) ? context.formatOf(first) : formatOf(first, context);
  if (!format && !reader) {
    const remedy = "Set the corpus's `format`, or give your own `reader`.";
    throw new SettingError(
      ["file"],
      `"${file}" is not CSV, TSV, JSON, JSON Lines, Parquet or xlsx by its name. ${remedy}`,
    );
  }
  return {
    file,
    format: many?.format ?? format?.name,
    parts: many?.parts,
    reader,
    read: options.read,
    reading: reader ? undefined : await readingOf(file, context),
  };
}

/** How frames.py loads that source, for the reports. */
export function frameLoading(
  { reader }: { reader?: string },
  { format }: { format?: string },
): string {
  if (reader !== undefined) return `by your own ${reader}`;
  const readers: Record<string, string> = { tsv: "CSV", parquet: "Parquet" };
  const name = format && (readers[format] ?? format.toUpperCase());
  return `read whole into a data frame, by the engine's ${name} reader`;
}

/** No answer may depend on the locale. Thread pools do not survive a fork, and replays already run side by side. */
export const quietEnv = {
  DO_NOT_TRACK: "1",
  PYTHONUTF8: "1",
  OPENBLAS_NUM_THREADS: "1",
  OMP_NUM_THREADS: "1",
};
