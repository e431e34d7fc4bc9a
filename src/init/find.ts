import { posix } from "node:path";
import type { Check, LeftOut } from "./claim.js";
import { type Folder, isUnder, Unusable } from "./folder.js";
import { dbt } from "./readers/dbt/dbt.js";
import { frictionless } from "./readers/frictionless.js";
import { greatExpectations } from "./readers/great-expectations.js";
import { jsonSchema } from "./readers/json-schema.js";
import { pandera } from "./readers/pandera/pandera.js";
import type { Reader } from "./readers/reader.js";
import { soda } from "./readers/soda/soda.js";
import { corpusOf, mayBeData, Tables } from "./tables.js";

const readers: Reader[] = [dbt, frictionless, greatExpectations, soda, pandera, jsonSchema];

export interface Found {
  checks: Check[];
  /** Definitions that gave no validator. */
  unusable: LeftOut[];
  tables: Tables;
}

/** Whether a file is a definition, and not data that only has a definition's words in it. */
function isDefinition(file: string, folder: Folder): boolean {
  if (!/\.json$/i.test(file)) return true;
  return !/^\s*\[|"type":\s*"FeatureCollection"/.test(folder.text(file));
}

function suspectsIn(folder: Folder): Map<string, Reader[]> {
  const suspects = new Map<string, Reader[]>();
  for (const file of folder.files.filter((name) => /\.(json|ya?ml|py)$/i.test(name))) {
    const text = folder.text(file);
    const willing = readers.filter((reader) => reader.suspects(file, text));
    if (willing.length > 0 && isDefinition(file, folder)) suspects.set(file, willing);
  }
  return suspects;
}

/** Keeps the claims on one data file. */
function narrowed(check: Check, file: string): Check[] {
  const { found } = check.claims;
  const isOfFile = (other: string) => other === file || (corpusOf(other) !== other && isUnder(file, corpusOf(other)));
  found.splice(0, found.length, ...found.filter((claim) => isOfFile(claim.file)));
  return found.length > 0 ? [check] : [];
}

/** Finds the checks in a folder. `only` names the one definition to read, or the one data file to read claims on. */
export async function findChecks(folder: Folder, only: string | undefined, signal: AbortSignal): Promise<Found> {
  const suspects = suspectsIn(folder);
  const data = only !== undefined && !suspects.has(only) && !/\.(py|[cm]?[jt]s|sh|r)$/i.test(only) ? only : undefined;
  const tables = new Tables(
    folder,
    data ? [data] : folder.files.filter((file) => mayBeData(file) && !suspects.has(file)),
  );
  const found: Found = { checks: [], unusable: [], tables };
  for (const [file, willing] of suspects) {
    if (only !== undefined && !data && file !== only) continue;
    for (const reader of willing) {
      signal.throwIfAborted();
      const read = await reader.read(file, { folder, tables, signal }).catch((error: unknown) => {
        if (error instanceof Unusable) return [{ written: file, reason: error.message }];
        throw error;
      });
      for (const one of read) {
        if ("claims" in one) found.checks.push(...(data ? narrowed(one, data) : [one]));
        else found.unusable.push(one);
      }
      if (read.length > 0) break;
    }
  }
  // A schema that another one refers to was read through that one.
  const isPart = ({ written }: LeftOut): boolean =>
    found.checks.some(({ definition }) => folder.text(definition).includes(posix.basename(written)));
  return { ...found, unusable: found.unusable.filter((one) => !isPart(one)) };
}
