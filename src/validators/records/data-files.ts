import { existsSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import picomatch from "picomatch";
import { GatespikeError, SettingError } from "../../base/errors.js";
import { suggestion } from "../../base/nearest.js";
import { compareText } from "../../base/text.js";
import type { Reading } from "../../config/corpus-schema.js";
import type { Corpus } from "../../corpus/corpus.js";
import { listFolder } from "../../corpus/listing.js";
import { isFile } from "../process/program.js";

export interface DataFile extends Reading {
  file: string;
  format: NonNullable<Reading["format"]>;
}

/** The data files of one corpus, and how each was written when it was accepted. It is plain JSON. */
export interface DataFiles {
  name: string;
  files: DataFile[];
  /** A file that a defect adds is data if it matches these globs and is none of `others`. */
  globs: string[];
  others: string[];
}

const aliases: Record<string, string> = { ndjson: "jsonl", yml: "yaml", md: "markdown", tab: "tsv" };
const notData = /(^|\/)(\.|(gatespike[^/]*|package(-lock)?|tsconfig|datapackage|[^/]*\.schema)\.(json|ya?ml)$)/;

function readingOf({ settings }: Corpus, file: string): DataFile {
  const { path: _path, sourceUrl: _url, class: _class, files, ...shared } = settings;
  const extension = extname(file).slice(1).toLowerCase();
  return { file, format: (aliases[extension] ?? extension) as DataFile["format"], ...shared, ...files?.[file] };
}

// A reader that worked these out from the copy would adapt to a defect in them, and so hide it.
async function withDialect(corpus: Corpus, data: DataFile): Promise<DataFile> {
  if (data.format !== "csv" && data.format !== "tsv") return data;
  try {
    const table = await corpus.table(data.file);
    const above = corpus.bytes(data.file).subarray(0, table.rows > 0 ? table.span(1)?.start : undefined);
    const lines = table.form?.decode(above).split(/\r\n|\r|\n/) ?? [];
    const header = lines.findLastIndex((line) => table.fields().every((field) => line.includes(field)));
    const { delimiter, encoding } = table.form ?? {};
    return { headerRow: Math.max(header, 0) + 1, ...data, delimiter, encoding };
  } catch (error) {
    // The control will show what the tool makes of it.
    if (error instanceof GatespikeError) return data;
    throw error;
  }
}

/** The files that `named` picks, or else all of these formats that are not settings or one of `except`. */
export async function dataFilesOf(
  corpus: Corpus,
  named: string | readonly string[] | undefined,
  formats: readonly string[],
  except: readonly string[],
): Promise<DataFiles> {
  const globs = [named ?? []].flat();
  const matching = (glob: string): string[] =>
    corpus.files.includes(glob) ? [glob] : corpus.files.filter((file) => picomatch.isMatch(file, glob));
  const empty = globs.find((glob) => matching(glob).length === 0);
  if (empty) throw new SettingError(["file"], `the corpus has no file "${empty}". ${suggestion(empty, corpus.files)}`);
  const isData = (file: string): boolean =>
    corpus.isFile || (formats.includes(readingOf(corpus, file).format) && !notData.test(file));
  const picked = new Set(named ? globs.flatMap(matching) : corpus.files.filter(isData));
  const names = [...picked].filter((file) => !except.includes(join(corpus.root, file))).sort(compareText);
  const files = await Promise.all(names.map((file) => withDialect(corpus, readingOf(corpus, file))));
  const foreign = files.find(({ format }) => !formats.includes(format));
  if (foreign || files.length === 0) {
    const fault = foreign ? `this preset cannot read "${foreign.file}"` : "the corpus has no file for this preset";
    throw new SettingError(
      ["file"],
      `${fault}. It reads ${formats.join(", ")}: name such a file, or set the corpus's \`format\`.`,
    );
  }
  const kept = new Set(names);
  const alike = [...new Set(names.map((file) => `**/*${extname(file)}`))];
  const others = corpus.files.filter((file) => !kept.has(file));
  return { name: corpus.name, files, globs: named ? globs : alike, others };
}

/** The data files of a copy, with the folder that their names start from. One that a defect removed is still listed. */
export function dataFilesIn(corpus: string, all: readonly DataFiles[]): { root: string; files: DataFile[] } {
  const root = isFile(corpus) || !existsSync(corpus) ? dirname(corpus) : corpus;
  // A validator may be given several corpora.
  const misfit = ({ name, files }: DataFiles): number =>
    files.filter(({ file }) => !existsSync(join(root, file))).length / files.length +
    (name === basename(corpus) ? 0 : 2);
  const { files, globs, others } = all.reduce((best, one) => (misfit(one) < misfit(best) ? one : best));
  if (root !== corpus) return { root, files };
  const [known, matches] = [new Set([...others, ...files.map(({ file }) => file)]), picomatch(globs)];
  const added = [...listFolder(root).files.keys()].filter((file) => !known.has(file) && matches(file));
  const like = (file: string): DataFile[] => files.filter((one) => extname(one.file) === extname(file)).slice(0, 1);
  return { root, files: [...files, ...added.flatMap((file) => like(file).map((one) => ({ ...one, file })))] };
}
