// A file or folder of accepted data: its listing, bytes, digests and tables.
import { closeSync, openSync, readSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { digestOf, digestOfFile } from "../../../base/digest.js";
import { GatespikeError, SettingError } from "../../../base/errors.js";
import { suggestion } from "../../../base/nearest.js";
import { compareText } from "../../../base/text.js";
import type { CorpusConfig, Reading } from "../../../config/corpus-schema.js";
import { shown } from "../../../config/document.js";
import { openTable } from "../../formats/open.js";
import type { DatabaseInfo, Table } from "../../table.js";
import { type Exclusion, exclusionOf } from "./exclude.js";
import { emptyListing, type Listing, listFolder } from "./listing.js";

/** The largest file that can be edited: offsets are 32-bit. A neighbour that no gate names may be of any size. */
const fileLimit = 2 ** 32 - 1;

// Small files are held from the start, so that a log that grows beside the data changes no copy.
const smallFile = 1 << 20;
const smallFilesTotal = 64 << 20;

/** The digest of a corpus, from its files' names and digests, in the order of the names. */
export function corpusDigest(files: readonly (readonly [name: string, digest: string])[]): string {
  return digestOf(JSON.stringify(files));
}

export function changedDuringRun(path: string): GatespikeError {
  return new GatespikeError(
    "corpus-changed",
    `${shown(path)} changed during the run. Run again when it is at rest.`,
  );
}

/** For a new file that would lie outside the folders of a corpus. */
export function outsideCorpus(file: string): GatespikeError {
  return new GatespikeError(
    "unsupported-defect",
    `a corruptor may not write ${file}: name a folder of the corpus.`,
  );
}

/** The user's accepted data, as it stood when it was opened. Nothing here writes. */
export class Corpus {
  /** The folder that file names start from. */
  readonly root: string;
  /** The name of the file or folder itself. */
  readonly name: string;
  readonly isFile: boolean;
  readonly listing: Listing;
  files: readonly string[];
  /** The databases that it is or holds, once a back end has opened them. */
  readonly databases: DatabaseInfo[] = [];
  /** By file: the path of the snapshot that stands in for it. */
  readonly #snapshots = new Map<string, string>();
  readonly #excludedBy: Exclusion;
  readonly #held = new Map<string, Buffer>();
  readonly #tables = new Map<string, Promise<Table>>();
  #digests: [string, string][] | undefined;

  /** `directory` is the folder that `settings.path` is relative to. A corpus on a server is `empty` of files. */
  constructor(
    readonly settings: CorpusConfig,
    directory: string,
    { empty = false } = {},
  ) {
    const path = resolve(directory, empty ? "" : settings.path);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile() && !stats?.isDirectory()) {
      throw new SettingError(
        ["path"],
        `there is no file or folder at ${shown(path)}. Paths start from this file.`,
      );
    }
    this.isFile = stats.isFile();
    this.name = basename(path) || "corpus";
    this.root = this.isFile ? dirname(path) : path;
    if (this.isFile && settings.exclude?.length) {
      throw new SettingError(
        ["exclude"],
        "the corpus is one file, which is copied alone. Remove this.",
      );
    }
    this.#excludedBy = exclusionOf(settings.exclude);
    this.listing = this.isFile || empty ? emptyListing() : listFolder(path, this.#excludedBy);
    if (this.isFile) this.listing.files.set(this.name, stats);
    this.files = [...this.listing.files.keys()].sort(compareText);
    let total = 0;
    for (const [file, { size }] of this.listing.files) {
      if (size > smallFile || total + size > smallFilesTotal) continue;
      total += size;
      this.#held.set(file, readWhole(join(this.root, file), size));
    }
  }

  /** From now on a snapshot stands in for this file, and for its companions, such as a write-ahead log. */
  substitute(file: string, snapshot: string, companions: readonly string[]): void {
    for (const name of [file, ...companions]) {
      this.listing.files.delete(name);
      this.#held.delete(name);
    }
    this.listing.files.set(file, statSync(snapshot));
    this.#snapshots.set(file, snapshot);
    this.files = this.files.filter((name) => this.listing.files.has(name));
  }

  /** Over every file's name and content. */
  get digest(): string {
    return corpusDigest(this.digests());
  }

  /** Each file's name and digest. A database is left out: its tables have digests of their own. */
  digests(): [name: string, digest: string][] {
    const plain = this.files.filter((file) => !this.#snapshots.has(file));
    this.#digests ??= plain.map((file) => {
      const held = this.held(file);
      return [file, held ? digestOf(held) : digestOfFile(this.unchangedPath(file))];
    });
    return this.#digests;
  }

  /** A file's bytes, if they are in memory already. */
  held(file: string): Buffer | undefined {
    return this.#held.get(file);
  }

  bytes(file: string): Buffer {
    const held = this.#held.get(file);
    if (held) return held;
    const { size } = this.#statsOf(file);
    const path = this.unchangedPath(file);
    if (size > fileLimit) {
      throw new GatespikeError(
        "limit-exceeded",
        `${shown(path)} is past the limit of 4 GiB a file. Split it.`,
      );
    }
    const bytes = readWhole(path, size);
    this.#held.set(file, bytes);
    return bytes;
  }

  /** The path of the user's own file, for reading. It must not have changed since the corpus was opened. */
  unchangedPath(file: string): string {
    const then = this.#statsOf(file);
    const path = this.#snapshots.get(file) ?? join(this.root, file);
    const now = statSync(path, { throwIfNoEntry: false });
    if (now?.size === then.size && now.mtimeMs === then.mtimeMs) return path;
    throw changedDuringRun(path);
  }

  /** The records of a file, or of the documents that a glob names. */
  async table(file: string, reading: Reading = {}): Promise<Table> {
    this.#refuseExcluded(file);
    const key = JSON.stringify([file, reading]);
    const {
      path: _path,
      sourceUrl: _url,
      class: _class,
      exclude: _exclude,
      files,
      ...shared
    } = this.settings;
    const table =
      this.#tables.get(key) ?? openTable(this, file, { ...shared, ...files?.[file], ...reading });
    this.#tables.set(key, table);
    return table;
  }

  #refuseExcluded(file: string): void {
    const glob = this.#excludedBy(file);
    if (glob === undefined) return;
    throw new SettingError(
      ["file"],
      `"${file}" is left out of the corpus by "${glob}" in its \`exclude\`. Narrow that glob, or name another file.`,
    );
  }

  #statsOf(file: string): Stats {
    const stats = this.listing.files.get(file);
    if (stats) return stats;
    this.#refuseExcluded(file);
    if (this.listing.danglingLinks.has(file)) {
      throw new SettingError(["file"], `"${file}" is a link that leads nowhere. Mend it.`);
    }
    throw new SettingError(
      ["file"],
      `the corpus has no file "${file}". ${suggestion(file, this.files)}`,
    );
  }
}

// readFileSync stops at 2 GiB.
function readWhole(path: string, size: number): Buffer {
  const bytes = Buffer.allocUnsafeSlow(size);
  const file = openSync(path, "r");
  try {
    let at = 0;
    while (at < size) {
      const read = readSync(file, bytes, at, Math.min(size - at, 1 << 30), at);
      if (read === 0) break;
      at += read;
    }
    return bytes.subarray(0, at);
  } finally {
    closeSync(file);
  }
}
