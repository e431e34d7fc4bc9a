// Tells the files that gatespike wrote into an output folder from those that the user saved over them.
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { digestOfFile } from "../base/digest.js";
import { CustodyError } from "../base/errors.js";
import { beginsAsOurs, outputNames } from "../base/output-names.js";
import { unsealed } from "./manifest.js";

/** Digests by file name. */
export type Written = Record<string, string>;

const recordSchema = z.object({ outputs: z.record(z.string(), z.string()) });

/** What the manifest, or the marker, says that gatespike wrote. */
export function writtenBy(path: string): Written {
  try {
    return recordSchema.parse(JSON.parse(readFileSync(path, "utf8"))).outputs;
  } catch {
    return {};
  }
}

function isSealed(path: string): boolean {
  try {
    unsealed(path, readFileSync(path));
    return true;
  } catch (error) {
    return !(error instanceof CustodyError);
  }
}

/** "edited" began as ours, and is now the user's. */
export type Author = "nobody" | "gatespike" | "edited" | "user";

/** A recorded digest decides. Where there is none, as after a kill, the file's beginning does. */
export function authorOf(folder: string, name: string, digest: string | undefined): Author {
  const path = join(folder, name);
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return "nobody";
  if (!stats.isFile()) return "user";
  // There is nothing to lose, and `run --json > report.json` has emptied ours.
  if (stats.size === 0) return "gatespike";
  if (digest !== undefined && digest === digestOfFile(path)) return "gatespike";
  if (!beginsAsOurs(folder, name)) return "user";
  const isIntact = name === outputNames.manifest ? isSealed(path) : digest === undefined;
  return isIntact ? "gatespike" : "edited";
}
