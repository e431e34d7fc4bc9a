// Picks the data files that a preset reads, and finds them again in each copy.
import { existsSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import picomatch from "picomatch";
import { GatespikeError, SettingError } from "../../base/errors.js";
import { suggestion } from "../../base/nearest.js";
import { compareText } from "../../base/text.js";
import type { Reading } from "../../config/corpus-schema.js";
import {
  type FormatName,
  firstChoices,
  formatByName,
  formats,
  hasGzipName,
  isDelimited,
  looksLikeTable,
} from "../../config/formats.js";
import type { Corpus } from "../../data/backends/files/corpus.js";
import { listFolder } from "../../data/backends/files/listing.js";
import { foldersOfParts } from "../../data/formats/parts/names.js";
import { asText } from "../../data/formats/reader.js";
import { sourceFile } from "../../data/formats/source.js";
import type { Partition } from "../../data/table.js";
import { isFile } from "../process/program.js";

export interface DataFile extends Reading {
  file: string;
  format: FormatName;
  /** The folder of parts that it belongs to, if any. */
  folder?: string;
  /** Present where the preset was given that folder by name, and so reads it as one table. */
  partition?: Partition;
}

/** The data files of one corpus, and how each was written when it was accepted. It is plain JSON. */
export interface DataFiles {
  name: string;
  files: DataFile[];
  /** A file that a defect adds is data if it matches these globs and is none of `others`. */
  globs: string[];
  others: string[];
}

const notData =
  /(^|\/)(\.|(gatespike[^/]*|package(-lock)?|tsconfig|datapackage|[^/]*\.schema)\.(json|ya?ml)$)/;

/** How one file of a corpus is read. */
export interface FileFormat {
  name: FormatName;
  /** Its records are rows of text with a character between their cells. */
  isDelimited: boolean;
  /** It is a workbook, with a table in each sheet. */
  hasSheets: boolean;
  /** It may be taken for data without being named, as notes.txt and README.md may not. */
  looksLikeData: boolean;
}

/** The format that the corpus's settings or else the file's extension give it. */
export function fileFormatOf(corpus: Corpus, file: string): FileFormat | undefined {
  const declared = readingOf(corpus, file).format;
  const name = declared ?? formatByName(file);
  if (name === undefined) return undefined;
  const looksLikeData = declared !== undefined || looksLikeTable(file);
  return {
    name,
    isDelimited: isDelimited(name),
    hasSheets: formats[name].sheets === true,
    looksLikeData,
  };
}

// Each glob is held against every file, and compiling it is the costly part.
const matchers = new Map<string, picomatch.Matcher>();

function isMatch(file: string, glob: string): boolean {
  const matches = matchers.get(glob) ?? picomatch(glob);
  matchers.set(glob, matches);
  return matches(file);
}

function readingOf({ settings }: Corpus, file: string): Reading {
  const { path: _path, sourceUrl: _url, class: _class, files = {}, ...shared } = settings;
  const around = Object.entries(files)
    .filter(([name]) => name === "." || file.startsWith(`${name}/`) || isMatch(file, name))
    .map(([, reading]) => reading);
  return Object.assign(shared, ...around, files[file]);
}

/** The parts of each folder among these names, with what is known of them as parts. */
async function namedParts(
  corpus: Corpus,
  names: readonly string[],
): Promise<Map<string, Partial<DataFile>>> {
  const parts = new Map<string, Partial<DataFile>>();
  for (const folder of names.filter((name) => isFolder(corpus, name))) {
    const table = await corpus.table(folder);
    for (const file of table.files) parts.set(file, {});
    for (const { table: part, partition } of table.parts ?? []) {
      const isLines = part.capabilities.lines && part.capabilities.brackets;
      parts.set(part.name, { folder, partition, ...(isLines && { format: "jsonl" }) });
    }
  }
  return parts;
}

function isFolder({ listing }: Corpus, name: string): boolean {
  return name === "." || listing.folders.includes(name);
}

/** Only a file that was accepted with comments may have them, so that a stray comma stays a defect in the others. */
async function isCommented(corpus: Corpus, { file, ...reading }: DataFile): Promise<boolean> {
  const text = asText(sourceFile(corpus, file, reading));
  const { mayHaveComments, withoutComments } = await import("../../data/formats/json/comments.js");
  return mayHaveComments(text) && withoutComments(text) !== undefined;
}

// A reader that worked these out from the copy would adapt to a defect in them, and so hide it.
async function withDialect(corpus: Corpus, data: DataFile): Promise<DataFile> {
  const { sheets, withComments } = formats[data.format];
  try {
    if (withComments && (await isCommented(corpus, data))) return { ...data, format: withComments };
    if (!isDelimited(data.format) && !sheets) return data;
    const { reading } = await corpus.table(
      data.file,
      data.folder ? readingOf(corpus, data.file) : {},
    );
    return { ...data, ...reading, format: data.format };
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
  const parts = await namedParts(corpus, globs);
  const matching = (glob: string): string[] => {
    if (corpus.files.includes(glob)) return [glob];
    if (isFolder(corpus, glob)) return [...parts.keys()];
    return corpus.files.filter((file) => isMatch(file, glob));
  };
  const empty = globs.find((glob) => matching(glob).length === 0);
  if (empty)
    throw new SettingError(
      ["file"],
      `the corpus has no file "${empty}". ${suggestion(empty, corpus.files)}`,
    );
  const isData = (file: string): boolean => {
    if (corpus.isFile) return true;
    const format = fileFormatOf(corpus, file);
    return format?.looksLikeData === true && formats.includes(format.name) && !notData.test(file);
  };
  const picked = new Set(
    named ? globs.flatMap(matching) : firstChoices(corpus.files.filter(isData)),
  );
  const found = [...picked].filter((file) => !except.includes(join(corpus.root, file)));
  // Beside plain data, a gzipped file is often an old copy, so it counts only when it is named.
  const plain = found.filter((file) => !hasGzipName(file));
  const names = (named || plain.length === 0 ? found : plain).sort(compareText);
  const folders = new Map(
    [...foldersOfParts(corpus.files)].flatMap(([folder, files]) =>
      files.map((file) => [file, folder]),
    ),
  );
  const refusal = (fault: string): SettingError =>
    new SettingError(
      ["file"],
      `${fault}. It reads ${formats.join(", ")}: name such a file, or set the corpus's \`format\`.`,
    );
  if (names.length === 0) throw refusal("the corpus has no file for this preset");
  const files: DataFile[] = [];
  for (const file of names) {
    const format = fileFormatOf(corpus, file)?.name;
    if (!format || !formats.includes(format)) throw refusal(`this preset cannot read "${file}"`);
    files.push(
      await withDialect(corpus, {
        file,
        ...readingOf(corpus, file),
        format,
        ...(folders.has(file) && { folder: folders.get(file) }),
        ...parts.get(file),
      }),
    );
  }
  const kept = new Set(names);
  const alike = [...new Set(names.map((file) => `**/*${extname(file)}`))];
  const others = corpus.files.filter((file) => !kept.has(file));
  return { name: corpus.name, files, globs: named ? globs : alike, others };
}

/** The data files of a copy, with the folder that their names start from. One that a defect removed is still listed. */
export function dataFilesIn(
  corpus: string,
  all: readonly DataFiles[],
): { root: string; files: DataFile[] } {
  const root = isFile(corpus) || !existsSync(corpus) ? dirname(corpus) : corpus;
  // A validator may be given several corpora.
  const misfit = ({ name, files }: DataFiles): number =>
    files.filter(({ file }) => !existsSync(join(root, file))).length / files.length +
    (name === basename(corpus) ? 0 : 2);
  const { files, globs, others } = all.reduce((best, one) =>
    misfit(one) < misfit(best) ? one : best,
  );
  if (root !== corpus) return { root, files };
  const known = new Set([...others, ...files.map(({ file }) => file)]);
  const matches = picomatch(globs);
  const added = [...listFolder(root).files.keys()].filter(
    (file) => !known.has(file) && matches(file),
  );
  const like = (file: string): DataFile[] =>
    files.filter((one) => extname(one.file) === extname(file)).slice(0, 1);
  return {
    root,
    files: [...files, ...added.flatMap((file) => like(file).map((one) => ({ ...one, file })))],
  };
}
