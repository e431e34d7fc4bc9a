// Writes score.html into the output folder, and removes an old one.
import { lstatSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "../base/digest.js";
import { GatespikeError } from "../base/errors.js";
import { isWithin } from "../base/files.js";
import { beginsAsOurs, isOutputFolder, outputNames } from "../base/output-names.js";
import type { Corpus } from "../data/backends/files/corpus.js";

// No manifest covers the page, so it ends with its own digest.
const seal = /<!-- gatespike (sha256:[0-9a-f]{64}) -->\n?/;

function isOurPage(out: string): boolean {
  const path = join(out, outputNames.score);
  if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  if (!beginsAsOurs(out, outputNames.score)) return false;
  const text = readFileSync(path, "utf8");
  const digest = seal.exec(text)?.[1];
  // Version 0.1.0 wrote none.
  return digest === undefined || digest === digestOf(text.replace(seal, ""));
}

const refusal = (out: string, message: string) =>
  new GatespikeError("invalid-argument", `--out ${out} ${message} Choose another folder.`);

/** Comes before all else, so that a failed score leaves no old page. It removes nothing that gatespike did not write. */
export function removePage(out: string): void {
  const stats = statSync(out, { throwIfNoEntry: false });
  if (!stats) return;
  if (!stats.isDirectory()) throw refusal(out, "is a file.");
  const has = (name: string): boolean =>
    lstatSync(join(out, name), { throwIfNoEntry: false }) !== undefined;
  if (isOurPage(out)) rmSync(join(out, outputNames.score));
  // Once the folder is marked, a file with any of our names would pass for ours.
  const names = isOutputFolder(out) ? [outputNames.score] : Object.values(outputNames);
  const foreign = names.find(has);
  if (foreign)
    throw refusal(
      out,
      `holds a ${foreign} that gatespike did not write, or that was changed since.`,
    );
}

/** Marking a folder of the corpus as ours would take it out of the corpus. */
export function checkOutside(out: string, corpus: Corpus): void {
  const folders = corpus.isFile
    ? []
    : ["", ...corpus.listing.folders].map((name) => join(corpus.root, name));
  if (folders.some((folder) => isWithin(out, folder))) {
    throw refusal(out, "is inside the fixture's corpus, which is never written.");
  }
}

export function writePage(out: string, page: string): string {
  // Again, since a page may have been saved there while the validator ran.
  removePage(out);
  mkdirSync(out, { recursive: true });
  if (!isOutputFolder(out)) writeFileSync(join(out, outputNames.marker), "");
  const path = join(out, outputNames.score);
  try {
    writeFileSync(path, `${page}<!-- gatespike ${digestOf(page)} -->\n`);
  } catch (error) {
    rmSync(path, { force: true });
    throw error;
  }
  return path;
}
