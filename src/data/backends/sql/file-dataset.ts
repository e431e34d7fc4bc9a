// The back end for a corpus that is a SQLite or DuckDB file, or a folder that holds some among its files.
import { mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { digestOfValue } from "../../../base/digest.js";
import { GatespikeError } from "../../../base/errors.js";
import { removeTree, withoutDotSlash } from "../../../base/files.js";
import { compareText } from "../../../base/text.js";
import type { CorpusConfig, Reading } from "../../../config/corpus-schema.js";
import type { FileEdit } from "../../change.js";
import type { Target } from "../../corruptor.js";
import type { Dataset, OpenTarget, Sandbox, TargetRequest } from "../../dataset.js";
import type { Table } from "../../table.js";
import { type Corpus, corpusDigest } from "../files/corpus.js";
import { FileDataset } from "../files/dataset.js";
import { Database } from "./database.js";
import { TableEdit } from "./edit.js";
import { engineOf, type FileEngine } from "./file-engine.js";
import { type Volatile, withVolatile } from "./snapshot.js";
import { snapshotFolder } from "./snapshot-folder.js";

type Edit = FileEdit[] | TableEdit;

interface DatabaseFile {
  file: string;
  engine: FileEngine;
  database: Database;
}

async function snapshotOf(
  corpus: Corpus,
  file: string,
  folder: string,
  volatile: Volatile | undefined,
): Promise<DatabaseFile> {
  const source = join(corpus.root, file);
  const engine =
    engineOf(source) === "sqlite"
      ? (await import("../sqlite/engine.js")).sqlite
      : (await import("../duckdb/engine.js")).duckdb;
  mkdirSync(folder);
  // Under its own name, by which DuckDB's views know their database.
  const copy = join(folder, basename(file));
  const database = new Database(
    withVolatile(await engine.snapshot(source, copy), volatile),
    corpus.isFile ? "" : `${file}/`,
  );
  const companions = engine.companions.map((ending) => file + ending);
  corpus.substitute(file, copy, companions);
  corpus.databases.push(database.describe(file));
  return { file, engine, database };
}

export class DatabaseFiles implements Dataset<Edit> {
  readonly settings: CorpusConfig;
  readonly files: readonly string[];
  readonly #plain: FileDataset;

  private constructor(
    readonly onDisk: Corpus,
    private readonly held: readonly DatabaseFile[],
    private readonly folder: string,
    readonly unopened: readonly { file: string; reason: string }[],
  ) {
    this.settings = onDisk.settings;
    this.#plain = new FileDataset(onDisk);
    const plain = onDisk.files.filter((file) => !this.#isDatabase(file));
    this.files = [...plain, ...held.flatMap(({ database }) => database.parts)].sort(compareText);
  }

  /** With `lenient`, a database that cannot be opened stays a plain file. */
  static async open(
    corpus: Corpus,
    files: readonly string[],
    lenient: boolean,
    volatile?: Volatile,
  ): Promise<DatabaseFiles> {
    const folder = snapshotFolder();
    const held: DatabaseFile[] = [];
    const unopened = [];
    for (const [at, file] of files.entries()) {
      try {
        held.push(await snapshotOf(corpus, file, join(folder, String(at)), volatile));
      } catch (error) {
        if (!lenient || !(error instanceof GatespikeError)) {
          removeTree(folder);
          throw error;
        }
        unopened.push({ file, reason: error.message });
      }
    }
    return new DatabaseFiles(corpus, held, folder, unopened);
  }

  async digest(): Promise<string> {
    return corpusDigest(await this.digests());
  }

  async digests(): Promise<[name: string, digest: string][]> {
    const digests = [...this.onDisk.digests()];
    for (const { database } of this.held) digests.push(...(await database.digests()));
    return digests.sort(([a], [b]) => compareText(a, b));
  }

  get schemaDigest(): string | undefined {
    if (this.held.length === 0) return undefined;
    return digestOfValue(this.held.map(({ database }) => database.snapshot.definitions));
  }

  tablePart(file: string | undefined, table: string): string | undefined {
    const { held, onDisk } = this;
    const sole = held.length === 1 ? held[0] : undefined;
    const name = file && withoutDotSlash(file);
    const found = name === undefined ? sole : held.find((one) => one.file === name);
    if (found) return found.database.prefix + table;
    return onDisk.isFile ? table : undefined;
  }

  async open(request: TargetRequest): Promise<OpenTarget<Edit>> {
    const name = request.name && withoutDotSlash(request.name);
    const corpus: Target["corpus"] = {
      files: this.files,
      bytes: (file) => this.onDisk.bytes(file),
      table: (named, reading) => this.#table(named, reading),
    };
    const isWholeFile = name !== undefined && this.#isDatabase(name);
    const inside = isWholeFile && !request.needsRecords ? undefined : this.#locate(name);
    if (inside) return inside.database.open(inside.table, request, corpus);

    const opened = await this.#plain.open(request);
    const own = opened.target.corpus;
    const table: Target["corpus"]["table"] = (named, reading) =>
      this.#locate(named) ? this.#table(named) : own.table(named, reading);
    Object.assign(opened.target, { corpus: { ...own, table } });
    return opened;
  }

  changesData(edit: Edit): boolean {
    if (edit instanceof TableEdit) return edit.changesData;
    return this.#plain.changesData(edit);
  }

  /** A snapshot was written by the driver already, so only plain files need it. */
  controlEdit(files: Iterable<string>): Edit {
    return this.#plain.controlEdit([...files].filter((file) => !this.#locate(file)));
  }

  async sandbox(home: string): Promise<Sandbox<Edit>> {
    const folder = await this.#plain.sandbox(home);
    const { location } = folder;
    return {
      location,
      // The folder sees that a database was written to, by us or by the validator, and copies it anew.
      apply: async (edit) => {
        if (!(edit instanceof TableEdit)) return folder.apply(edit);
        await folder.apply();
        const { file, engine } = this.#locate(edit.table.name) as DatabaseFile;
        await engine.write(join(location.root, file), edit);
      },
      saveTo: (path) => folder.saveTo(path),
      dispose: () => folder.dispose(),
    };
  }

  async close(): Promise<void> {
    removeTree(this.folder);
  }

  #isDatabase(file: string): boolean {
    return this.held.some((one) => one.file === file);
  }

  /** The database that a name leads into, and the table's name there if it gives one. */
  #locate(name: string | undefined): (DatabaseFile & { table?: string }) | undefined {
    for (const one of this.held) {
      const { prefix } = one.database;
      if (name === one.file || (name === undefined && prefix === "")) return one;
      if (name?.startsWith(prefix)) return { ...one, table: name.slice(prefix.length) };
      if (name?.startsWith(`${one.file}/`))
        return { ...one, table: name.slice(one.file.length + 1) };
    }
    return undefined;
  }

  #table(name: string, reading?: Reading): Promise<Table> {
    const inside = this.#locate(name);
    return inside ? inside.database.table(inside.table) : this.onDisk.table(name, reading);
  }
}
