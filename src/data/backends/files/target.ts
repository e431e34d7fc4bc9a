// Opens the file that a corruptor is pointed at, and compiles its changes into byte edits.

import { SettingError } from "../../../base/errors.js";
import { withoutDotSlash } from "../../../base/files.js";
import { hasGzipName, looksLikeTable } from "../../../config/formats.js";
import type { Change, FileEdit } from "../../change.js";
import type { OpenTarget, TargetRequest } from "../../dataset.js";
import { isGzip } from "../../formats/gzip.js";
import { foldersOfParts } from "../../formats/parts/names.js";
import { Patch } from "../../formats/patch.js";
import { contentOf } from "../../formats/source.js";
import type { Table } from "../../table.js";
import type { Corpus } from "./corpus.js";
import { repacked, withChecksums } from "./stored-edits.js";

function fileOf(corpus: Corpus, { name, defaultName }: TargetRequest): string {
  const file = (name && withoutDotSlash(name)) ?? (corpus.isFile ? corpus.name : defaultName);
  if (file !== undefined) return file;
  if (foldersOfParts(corpus.files).has(".")) return ".";
  const tables = corpus.files.filter(looksLikeTable).slice(0, 12);
  const choice = tables.length > 0 ? `: ${tables.join(", ")}` : "";
  throw new SettingError(
    ["file"],
    `is missing. The corpus is a folder, so name the file to edit${choice}.`,
  );
}

/** The edits to a file that no format reads. */
function rawEdits(corpus: Corpus, file: string, changes: Iterable<Change>): FileEdit[] {
  const bytesOf = (name: string): Buffer | undefined =>
    name === file ? corpus.bytes(file) : undefined;
  const patch = new Patch({ name: file, files: [file] }, bytesOf);
  for (const change of changes) {
    if (change.kind !== "bytes" && change.kind !== "delete-file")
      throw new SettingError(["file"], `${file} has no records to change.`);
    patch.raw(change);
  }
  return patch.finish();
}

export async function openTarget(
  corpus: Corpus,
  request: TargetRequest,
): Promise<OpenTarget<FileEdit[]>> {
  const file = fileOf(corpus, request);
  let unreadable: unknown;
  const { choose = (table: Table): Table => table } = request;
  const table = await corpus.table(file, request.reading).then(choose, (error: unknown) => {
    if (request.needsRecords || !corpus.files.includes(file)) throw error;
    unreadable = error;
    return undefined;
  });
  const files = table?.files ?? [file];
  const unpacks = request.unpacks ?? request.needsRecords;
  const own = new Set(unpacks ? table?.files : []);
  const editsOf = (changes: Iterable<Change>): FileEdit[] => {
    if (!table) return rawEdits(corpus, file, changes);
    if (unpacks) return repacked(corpus, table.edits(changes));
    const all = [...changes];
    const part = all.find((change) => change.kind === "bytes")?.file ?? (files[0] as string);
    const isRaw = all.some(({ kind }) => kind === "bytes") && isGzip(part, corpus.bytes(part));
    return isRaw ? rawEdits(corpus, part, all) : repacked(corpus, table.edits(all));
  };
  const hasGzip = [...own].some(hasGzipName);
  return {
    target: {
      file,
      corpus: {
        files: corpus.files,
        bytes: (name) => (hasGzip && own.has(name) ? contentOf(corpus, name) : corpus.bytes(name)),
        table: (name, reading) => corpus.table(name, reading).then(choose),
      },
      get table(): Table {
        if (table) return table;
        throw unreadable;
      },
    },
    table,
    files,
    compile: (changes) => withChecksums(corpus, editsOf(changes)),
    removal: () => files.map((name) => ({ file: name, deleted: true })),
  };
}
