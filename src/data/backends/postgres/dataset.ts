// The back end for Postgres. The source is copied once, and all else happens on the scratch server.
import { digestOf } from "../../../base/digest.js";
import type { CorpusConfig, PostgresConfig } from "../../../config/corpus-schema.js";
import type { Dataset, OpenTarget, Sandbox, TargetRequest } from "../../dataset.js";
import { Corpus, corpusDigest } from "../files/corpus.js";
import { Database } from "../sql/database.js";
import type { TableEdit } from "../sql/edit.js";
import { type Snapshot, type Volatile, withVolatile } from "../sql/snapshot.js";
import { selectAll, storedRow } from "../sql/typed-sql.js";
import { Address } from "./address.js";
import { tablesOf, viewsOf } from "./catalogue.js";
import type { Connection } from "./connection.js";
import { copySource } from "./copy-source.js";
import { definitionsOf } from "./definitions.js";
import { PostgresSandbox } from "./sandbox.js";
import { Scratch } from "./scratch.js";
import { readyTemplate } from "./template.js";

type Edit = TableEdit | undefined;

class PostgresDataset implements Dataset<Edit> {
  readonly files: readonly string[];
  readonly settings: CorpusConfig;
  readonly schemaDigest: string;

  constructor(
    readonly onDisk: Corpus,
    private readonly database: Database,
    private readonly scratch: Scratch,
    private readonly template: string,
  ) {
    this.settings = onDisk.settings;
    this.files = database.parts;
    this.schemaDigest = digestOf(database.snapshot.definitions);
  }

  async digest(): Promise<string> {
    return corpusDigest(await this.digests());
  }

  digests(): Promise<[name: string, digest: string][]> {
    return this.database.digests();
  }

  tablePart(file: string | undefined, table: string): string | undefined {
    return file === undefined ? table : undefined;
  }

  open(request: TargetRequest): Promise<OpenTarget<Edit>> {
    return this.database.open(request.name, request, {
      files: this.files,
      bytes: (file) => this.onDisk.bytes(file),
      table: (name) => this.database.table(name),
    });
  }

  changesData(edit: Edit): boolean {
    return edit?.changesData ?? false;
  }

  /** Every row of the copy was written by us already. */
  controlEdit(): Edit {
    return undefined;
  }

  async sandbox(home: string): Promise<Sandbox<Edit>> {
    return new PostgresSandbox(this.scratch, this.template, home);
  }

  close(): Promise<void> {
    return this.scratch.close();
  }
}

function snapshotOf(scratch: Scratch, template: string): Promise<Snapshot> {
  const visit = <T>(use: (connection: Connection) => Promise<T>): Promise<T> =>
    scratch.inTurn(async () => {
      const connection = await scratch.connect(template);
      return use(connection).finally(() => connection.close());
    });
  const read: Snapshot["read"] = (table, take) =>
    visit(async (connection) => {
      await connection.query("BEGIN READ ONLY");
      for await (const rows of connection.batches(selectAll(connection.dialect, table)))
        for (const row of rows) take(storedRow(table, row));
    });
  return visit(async (connection) => {
    const tables = await tablesOf(connection);
    const views = await viewsOf(connection);
    const definitions = JSON.stringify(await definitionsOf(connection, tables));
    await readyTemplate(connection);
    return { engine: "postgres", tables, views, definitions, read };
  });
}

/** Opens a database that was built on the scratch server. Closing the dataset closes `scratch`. */
export async function openBuilt(
  settings: CorpusConfig,
  directory: string,
  scratch: Scratch,
  built: string,
  volatile?: Volatile,
): Promise<Dataset> {
  await scratch.disconnect(built);
  const database = new Database(withVolatile(await snapshotOf(scratch, built), volatile));
  const onDisk = new Corpus(settings, directory, { empty: true });
  onDisk.databases.push(database.describe());
  return new PostgresDataset(onDisk, database, scratch, built);
}

export async function openPostgres(
  settings: CorpusConfig,
  postgres: PostgresConfig,
  directory: string,
): Promise<Dataset> {
  const source = new Address("source", postgres.source);
  const scratch = await Scratch.open(postgres.scratch);
  try {
    return await openBuilt(
      settings,
      directory,
      scratch,
      await copySource(source, scratch, postgres),
    );
  } catch (error) {
    await scratch.close();
    throw error;
  }
}
