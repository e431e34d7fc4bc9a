// Tells the user what went wrong and what to do about it.
import { relative } from "node:path";
import { errorCodes } from "../base/error-codes.js";
import { CustodyError, codeOf, GatespikeError, messageOf, traceOf } from "../base/errors.js";
import { shipped } from "../base/package.js";
import { visibleLines } from "../base/text.js";
import { exitCodes } from "./exit-codes.js";

const systemRemedies: Record<string, string> = {
  ENOSPC: "The disk is full. Free some space, or move --out or TMPDIR to another disk.",
  EDQUOT: "The disk quota is used up. Free some space, or move --out or TMPDIR to another disk.",
  EFBIG:
    "A file grew past the size that this system allows. Raise the limit, or move --out or TMPDIR.",
  EACCES: "Check the permissions of that path.",
  EPERM: "Check the permissions of that path.",
  EROFS: "That disk is read-only. Choose another path.",
  ENOENT: "Check that path.",
  ENOTDIR: "A part of that path is a file. Choose another path.",
  EISDIR: "That path is a folder, where a file is needed.",
};

/** The error's entry in the installed manual. A code that a user's module made up has none. */
function entryOf({ code }: GatespikeError): string | undefined {
  if (!errorCodes.some((ours) => ours === code)) return undefined;
  const page = shipped("docs/errors.md");
  const near = relative(process.cwd(), page);
  return `${near.startsWith("..") ? page : near}#${code}`;
}

function explain(error: unknown): string {
  if (error instanceof GatespikeError) {
    const entry = entryOf(error);
    return entry ? `${error.message}\nMore: ${entry}` : error.message;
  }
  const remedy = systemRemedies[codeOf(error) ?? ""];
  if (remedy) return `${messageOf(error)}. ${remedy}`;
  const hint = process.env.GATESPIKE_DEBUG ? "" : " GATESPIKE_DEBUG=1 shows where.";
  return `failed unexpectedly: ${messageOf(error)}.${hint}`;
}

/** Prints a failure, and gives its exit code. Only GATESPIKE_DEBUG adds its stack and its causes. */
export function printFailure(error: unknown): number {
  process.stderr.write(`gatespike: ${visibleLines(explain(error))}\n`);
  if (process.env.GATESPIKE_DEBUG) process.stderr.write(`${visibleLines(traceOf(error))}\n`);
  return error instanceof CustodyError ? exitCodes.custody : exitCodes.failed;
}
