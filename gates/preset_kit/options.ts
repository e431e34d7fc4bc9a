import { extname } from "node:path";
import * as z from "zod";
import { type PresetContext, SettingError, suggestion } from "../../src/plugin.js";

const formats = ["csv", "tsv", "json", "jsonl", "parquet"] as const;
type Format = (typeof formats)[number];
const otherNames: Record<string, Format> = { ndjson: "jsonl", pq: "parquet", tab: "tsv", psv: "csv", txt: "csv" };

const notData = /(^|\/)(gx|great_expectations|expectations)\/|(package(-lock)?|gatespike|suite|schema)\.json$|\.txt$/;

export const readArguments = z.record(z.string(), z.json());

/** For a tool that is given one file as a data frame. */
export const frameOptions = {
  file: z.string().optional().describe("The file in the corpus. Needed when it has more than one table."),
  read: readArguments.optional().describe("Keyword arguments for the reader, such as pandas.read_csv."),
  reader: z.string().optional().describe("`file.py:function`: your own function from a path to a data frame."),
};

/** The format that the corpus's settings or the file's extension give it. */
export function formatOf(file: string, { corpora }: PresetContext): Format | undefined {
  const settings = corpora[0]?.settings;
  const name = settings?.files?.[file]?.format ?? settings?.format ?? extname(file).slice(1).toLowerCase();
  return formats.find((format) => format === (otherNames[name] ?? name));
}

/** Whether a file can be taken for data without being named. */
export const isTable = (file: string, context: PresetContext): boolean =>
  formatOf(file, context) !== undefined && !notData.test(file);

/** The files that every one of the validator's corpora has. */
export function filesOf({ corpora }: PresetContext): string[] {
  const others = corpora.slice(1).map(({ files }) => new Set(files));
  return (corpora[0]?.files ?? []).filter((file) => others.every((files) => files.has(file)));
}

export function corpusFile(path: readonly string[], name: string, context: PresetContext): string {
  const [file, files] = [name.replace(/^(\.\/)+/, ""), filesOf(context)];
  if (files.includes(file)) return file;
  const remedy = `Name it from the corpus's root. ${suggestion(file, files)}`;
  throw new SettingError(path, `the corpus has no file "${name}". ${remedy}`);
}

/** The default for an option that was left out, when there is just one thing that it could be. */
export function onlyOne(key: string, what: string, found: readonly string[]): string {
  if (found[0] !== undefined && found.length === 1) return found[0];
  const seen = found.length === 0 ? `no ${what}` : `more than one ${what} (${found.slice(0, 8).join(", ")})`;
  throw new SettingError([key], `found ${seen}. Set \`${key}\`.`);
}

/** Splits `file.py:name`. */
export function reference(key: string, text: string, context: PresetContext): { path: string; name?: string } {
  const [, file = text, name] = /^(.+\.py):([\p{L}\p{N}_.]+)$/u.exec(text) ?? [];
  return { path: context.file(key, file), name };
}

/** What frames.py needs. */
export async function frameSource(options: z.output<z.ZodObject<typeof frameOptions>>, context: PresetContext) {
  const reader = options.reader === undefined ? undefined : reference("reader", options.reader, context);
  if (reader && !reader.name) throw new SettingError(["reader"], "name the function too, as in load.py:read_orders.");
  // A corpus of one file is given as that file, whatever its name.
  const isAlone = options.file === undefined && context.corpora.every(({ isFile }) => isFile);
  const tables = filesOf(context).filter((file) => isTable(file, context));
  const named = options.file === undefined ? undefined : corpusFile(["file"], options.file, context);
  const file =
    named ?? (isAlone ? (context.corpora[0]?.files[0] ?? "") : onlyOne("file", "table in the corpus", tables));
  const format = formatOf(file, context);
  if (!format && !reader) {
    const remedy = "Set the corpus's `format`, or give your own `reader`.";
    throw new SettingError(["file"], `"${file}" is not CSV, TSV, JSON, JSON Lines or Parquet by its name. ${remedy}`);
  }
  const isCsv = !reader && (format === "csv" || format === "tsv");
  const form = isCsv ? (await context.corpora[0]?.table(file))?.form : undefined;
  return { file, format, reader, read: options.read, delimiter: form?.delimiter, encoding: form?.encoding };
}

/** No answer may depend on the locale. Thread pools do not survive a fork, and replays already run side by side. */
export const quietEnv = { DO_NOT_TRACK: "1", PYTHONUTF8: "1", OPENBLAS_NUM_THREADS: "1", OMP_NUM_THREADS: "1" };
