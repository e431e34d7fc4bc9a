// A database that a tool has built from a corpus, as a corpus of its own.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { removeTree } from "../../base/files.js";
import type { CorpusConfig } from "../../config/corpus-schema.js";
import type { Dataset, OpenTarget, Sandbox, TargetRequest } from "../dataset.js";
import type { Corpus } from "./files/corpus.js";
import { TableEdit } from "./sql/edit.js";

/** In a call's scratch folder: what was edited, so that the tool may run only the checks that read it. */
const spikedFile = "spiked.json";

/** The table, and its columns if nothing but their cells changed. */
function reachOf(edit: TableEdit): { table: string; columns?: string[] } {
  const { name: table, columns } = edit.table.info;
  if (edit.changesSchema || edit.dropped.size > 0 || edit.added.length > 0) return { table };
  const computed = columns.filter(({ generated }) => generated);
  return { table, columns: [...edit.changedColumns, ...computed].map(({ name }) => name) };
}

export class BuiltDataset implements Dataset {
  readonly settings: CorpusConfig;
  readonly files: readonly string[];
  readonly schemaDigest: string | undefined;

  /** `onDisk` is what it was built from, and `folder` holds what the build left for its calls. */
  constructor(
    private readonly database: Dataset,
    readonly onDisk: Corpus,
    private readonly folder: string,
  ) {
    this.settings = onDisk.settings;
    this.files = database.files;
    this.schemaDigest = database.schemaDigest;
  }

  digest(): Promise<string> {
    return this.database.digest();
  }

  digests(): Promise<[name: string, digest: string][]> {
    return this.database.digests();
  }

  tablePart(file: string | undefined, table: string): string | undefined {
    return this.database.tablePart?.(file, table);
  }

  open(request: TargetRequest): Promise<OpenTarget> {
    return this.database.open(request);
  }

  changesData(edit: unknown): boolean {
    return this.database.changesData(edit);
  }

  controlEdit(files: Iterable<string>): unknown {
    return this.database.controlEdit(files);
  }

  async sandbox(home: string): Promise<Sandbox> {
    const copy = await this.database.sandbox(home);
    const { location } = copy;
    return {
      location: { ...location, env: { ...location.env, GATESPIKE_BUILT: this.folder } },
      async apply(edit) {
        await copy.apply(edit);
        if (edit instanceof TableEdit)
          writeFileSync(join(location.scratch, spikedFile), JSON.stringify(reachOf(edit)));
      },
      saveTo: (folder) => copy.saveTo(folder),
      // The build's folder is gone by then, but the copy is still one of the built database.
      savedVariables: { GATESPIKE_BUILT: "" },
      dispose: () => copy.dispose(),
    };
  }

  async close(): Promise<void> {
    await this.database.close?.();
    removeTree(this.folder);
  }
}
