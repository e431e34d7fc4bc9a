// Takes one file from its source, and finds the reader that the registry names for it.
import { extname, join } from "node:path";
import type { CorpusConfig, Reading } from "../../config/corpus-schema.js";
import { shown } from "../../config/document.js";
import {
  type FormatName,
  formatByName,
  formatNames,
  hasGzipName,
  withoutGzip,
} from "../../config/formats.js";
import { withDeclared } from "./declared.js";
import { invalid } from "./faults.js";
import { isGzip, unpacked } from "./gzip.js";
import type { Reader, SourceFile } from "./reader.js";

/** The files that a format reads from. */
export interface Source {
  readonly root: string;
  readonly files: readonly string[];
  readonly settings?: Pick<CorpusConfig, "records" | "files">;
  bytes(file: string): Buffer;
}

export const shownIn = (source: Source, name: string): string => shown(join(source.root, name));

/** A file's bytes as a table's offsets count them: of a gzipped file, the text inside. */
export function contentOf(source: Source, name: string): Buffer {
  const bytes = source.bytes(name);
  return isGzip(name, bytes) ? unpacked(name, shownIn(source, name), bytes) : bytes;
}

export function sourceFile(source: Source, name: string, reading: Reading): SourceFile {
  const shownAs = shownIn(source, name);
  const stored = source.bytes(name);
  if (hasGzipName(name) && stored.length > 0 && !isGzip(name, stored) && !reading.format)
    throw invalid(shownAs, "it is not a gzip file. Pack it again, or take .gz off its name.");
  return {
    name,
    shownAs,
    bytes: contentOf(source, name),
    reading: withDeclared(source, name, reading),
  };
}

/** A glob asks for one for each of its documents, and an import is slow even when it is cached. */
const readers = new Map<FormatName, Reader>();

/** A reader is loaded when a file first needs it, from the folder that has its format's name. */
export async function readerOf({
  name,
  shownAs,
  reading,
}: Omit<SourceFile, "bytes">): Promise<Reader> {
  const format = reading.format ?? formatByName(name);
  if (format) {
    const reader =
      readers.get(format) ?? (await import(/* @vite-ignore */ `./${format}/reader.js`)).default;
    readers.set(format, reader);
    return reader;
  }
  if (/\.(xls|xlsb|ods|numbers)$/i.test(name))
    throw invalid(shownAs, "of workbooks, only .xlsx is read. Save it as .xlsx, or as CSV.");
  const remedy = /\.(tar|tgz|zip|zst|bz2)$/i.test(withoutGzip(name))
    ? "Unpack it, or save it as CSV."
    : `If it is one of ${formatNames.join(", ")}, set \`format\` on the corpus.`;
  throw invalid(
    shownAs,
    `no format reads the extension "${extname(withoutGzip(name))}". ${remedy}`,
  );
}
