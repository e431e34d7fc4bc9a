// Picks the back end for a corpus's settings.
import { join } from "node:path";
import { closedAtEnd } from "../../base/closing.js";
import type { CorpusConfig } from "../../config/corpus-schema.js";
import type { Dataset } from "../dataset.js";
import { Corpus } from "./files/corpus.js";
import { FileDataset } from "./files/dataset.js";
import { engineOf } from "./sql/file-engine.js";

/** A hidden folder holds a tool's own cache. */
const mayBeDatabase = (file: string): boolean =>
  /\.(duckdb|ddb|db3?|sqlite3?)$/i.test(file) && !/(^|\/)\./.test(file);

function databasesIn(corpus: Corpus, wanted: readonly string[] | undefined): string[] {
  const isWanted = (file: string): boolean => {
    if (corpus.isFile) return wanted?.length !== 0;
    if (!wanted) return mayBeDatabase(file);
    return wanted.includes(file) || (wanted.includes("") && mayBeDatabase(file));
  };
  return corpus.files.filter((file) => isWanted(file) && engineOf(join(corpus.root, file)));
}

async function open(
  settings: CorpusConfig,
  directory: string,
  wanted: readonly string[] | undefined,
): Promise<Dataset> {
  if (settings.postgres) {
    const { openPostgres } = await import("./postgres/dataset.js");
    return openPostgres(settings, settings.postgres, directory);
  }
  const corpus = new Corpus(settings, directory);
  const databases = databasesIn(corpus, wanted);
  if (databases.length === 0) return new FileDataset(corpus);
  const { DatabaseFiles } = await import("./sql/file-dataset.js");
  return DatabaseFiles.open(corpus, databases, !wanted && !corpus.isFile);
}

/**
 * `directory` is the folder that the settings' paths start from. `databases` names the files
 * that are opened as databases; "" is any of them. The others stay plain files. Without it, all that can be are opened.
 */
export async function openDataset(
  settings: CorpusConfig,
  directory: string,
  databases?: readonly string[],
): Promise<Dataset> {
  return closedAtEnd(await open(settings, directory, databases));
}
