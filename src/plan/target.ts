import { SettingError } from "../base/errors.js";
import type { CorruptorConfig } from "../config/schema.js";
import { type Change, ConflictingChanges, type FileEdit } from "../corpus/change.js";
import type { Corpus } from "../corpus/corpus.js";
import type { Corruptor, Target } from "../corpus/corruptor.js";
import { looksLikeTable } from "../corpus/formats/open.js";
import type { Table } from "../corpus/table.js";

export interface OpenTarget {
  target: Target;
  /** Absent for a file without records, such as an image that a file corruptor deletes. */
  table: Table | undefined;
  files: readonly string[];
  edits(changes: Iterable<Change>): FileEdit[];
}

function fileOf(corpus: Corpus, settings: CorruptorConfig, corruptor: Corruptor): string {
  const file = settings.file?.replace(/^(\.\/)+/, "") ?? (corpus.isFile ? corpus.name : corruptor.file);
  if (file !== undefined) return file;
  const tables = corpus.files.filter(looksLikeTable).slice(0, 12);
  const choice = tables.length > 0 ? `: ${tables.join(", ")}` : "";
  throw new SettingError(["file"], `is missing. The corpus is a folder, so name the file to edit${choice}.`);
}

function rawEdits(file: string, changes: readonly Change[]): FileEdit[] {
  if (changes.some(({ kind }) => kind === "delete-file")) return [{ file, deleted: true }];
  const splices = changes.filter((change) => change.kind === "bytes").sort((a, b) => a.start - b.start);
  if (splices.length < changes.length) throw new SettingError(["file"], `${file} has no records to change.`);
  if (splices.some(({ start }, index) => start < (splices[index - 1]?.end ?? 0))) {
    throw new ConflictingChanges("two changes overlap");
  }
  return [{ file, splices }];
}

/** Opens the file that a corruptor is pointed at. */
export async function openTarget(corpus: Corpus, settings: CorruptorConfig, corruptor: Corruptor): Promise<OpenTarget> {
  const file = fileOf(corpus, settings, corruptor);
  let unreadable: unknown;
  const reading = settings.records === undefined ? {} : { records: settings.records };
  const table = await corpus.table(file, reading).catch((error: unknown) => {
    if (corruptor.scope !== "file" || !corpus.files.includes(file)) throw error;
    unreadable = error;
    return undefined;
  });
  return {
    target: {
      file,
      corpus,
      get table(): Table {
        if (table) return table;
        throw unreadable;
      },
    },
    table,
    files: table?.files ?? [file],
    edits: (changes) => table?.edits(changes) ?? rawEdits(file, [...changes]),
  };
}
