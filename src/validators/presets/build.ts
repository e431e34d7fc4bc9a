// Has a preset build a private database from its corpus, once, and opens that as a corpus.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { closedAtEnd } from "../../base/closing.js";
import { SettingError } from "../../base/errors.js";
import { realPath, removeTree } from "../../base/files.js";
import type { PresetConfig } from "../../config/validator-schema.js";
import { BuiltDataset } from "../../data/backends/built.js";
import { Corpus } from "../../data/backends/files/corpus.js";
import { Address } from "../../data/backends/postgres/address.js";
import { copySource } from "../../data/backends/postgres/copy-source.js";
import { openBuilt } from "../../data/backends/postgres/dataset.js";
import type { Scratch } from "../../data/backends/postgres/scratch.js";
import { driver } from "../../data/backends/sql/driver.js";
import { DatabaseFiles } from "../../data/backends/sql/file-dataset.js";
import type { Volatile } from "../../data/backends/sql/snapshot.js";
import { snapshotFolder } from "../../data/backends/sql/snapshot-folder.js";
import type { Dataset } from "../../data/dataset.js";
import type { Kind, Surroundings } from "../kind.js";
import { unsetting } from "../process/tree.js";
import type { CallRequest } from "../validator.js";
import { openScratch } from "./on-scratch.js";
import { openPreset } from "./open.js";

const timeoutMs = 3_600_000;

/** What the preset's `build` writes to built.json in its scratch folder. The other keys are the preset's own. */
interface Description {
  /** The DuckDB file in that folder. On Postgres there is none. */
  file?: string | null;
  volatile: Volatile;
}

export interface Built {
  dataset: Dataset;
  description: unknown;
}

export interface BuildRequest {
  id: string;
  settings: PresetConfig;
  around: Surroundings;
  /** The accepted files. A corpus on Postgres has none, and is copied straight into the database. */
  files: Dataset | undefined;
  scratch: string | undefined;
  signal: AbortSignal;
}

type Server = { scratch: Scratch; name: string };

async function serverFor({ around, scratch: written }: BuildRequest): Promise<Server | undefined> {
  if (written === undefined) {
    // Before a build that may take minutes.
    await driver("duckdb", () => import("@duckdb/node-api"));
    return undefined;
  }
  const postgres = around.corpora[0]?.settings.postgres;
  const scratch = await openScratch(written);
  try {
    const source = postgres && new Address("source", postgres.source);
    return {
      scratch,
      name: await (source ? copySource(source, scratch, postgres) : scratch.create()),
    };
  } catch (error) {
    await scratch.close();
    throw error;
  }
}

async function runBuild(
  kind: Kind,
  { around, files, signal }: BuildRequest,
  folder: string,
  server: Server | undefined,
): Promise<Description> {
  const copy = await files?.sandbox(join(folder, "source"));
  await copy?.apply();
  const { corpus, root } = copy?.location ?? { corpus: around.directory, root: around.directory };
  const access = server?.scratch.access(server.name);
  const env = { ...unsetting(around.hidden ?? []), ...access?.env };
  const call: CallRequest = {
    corpus,
    root,
    scratch: folder,
    url: access?.url,
    env,
    timeoutMs,
    signal,
  };
  const runner = kind.start();
  const answer = await runner.call(call).finally(() => runner.close());
  await copy?.dispose();
  if (!("error" in answer)) return JSON.parse(readFileSync(join(folder, "built.json"), "utf8"));
  const said = answer.detail.replace(/^ToolFailure: /, "").replace(/\s+/g, " ");
  throw new SettingError([], `the project could not be built. ${said}`);
}

export async function buildDatabase(request: BuildRequest): Promise<Built> {
  const { id, settings, around } = request;
  const source = around.corpora[0] as Corpus;
  const kind = await openPreset(id, settings, around, "build");
  await kind.version?.();
  const server = await serverFor(request);
  const folder = realPath(snapshotFolder());
  try {
    const description = await runBuild(kind, request, folder, server);
    const { volatile } = description;
    const path = description.file ?? "";
    const database = server
      ? await openBuilt(source.settings, around.directory, server.scratch, server.name, volatile)
      : await DatabaseFiles.open(new Corpus({ path }, folder), [path], false, volatile);
    return { dataset: closedAtEnd(new BuiltDataset(database, source, folder)), description };
  } catch (error) {
    await server?.scratch.close();
    removeTree(folder);
    throw error;
  }
}
