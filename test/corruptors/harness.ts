import { Corpus } from "../../src/data/backends/files/corpus.js";
import { FileDataset } from "../../src/data/backends/files/dataset.js";
import { FolderSandbox } from "../../src/data/backends/files/sandbox.js";
import { DefectMaker } from "../../src/plan/defect-maker.js";
import { filesOf, folder } from "../support/project.js";

/** A corruptor pointed at these files, as a run would point it. Each result is read back from a real sandbox. */
export async function aim(files, settings, reading = {}) {
  const root = folder(files);
  const corpus = new Corpus({ path: ".", ...reading }, root);
  const maker = await DefectMaker.open("gate", settings, new FileDataset(corpus), root);
  const sandbox = new FolderSandbox(corpus, `${folder()}/box`);
  const after = (edits) => {
    // The file back end has written everything by the time that it returns its promise.
    sandbox.apply(edits);
    return filesOf(sandbox.location.root);
  };
  const sites = [...maker.sites];
  const draw = (count = sites.length, seed = "seed") =>
    maker.draw(seed, count).sort((a, b) => a.defect.site - b.defect.site);
  return {
    sites,
    draw,
    alone: (drawn) => after(maker.alone(drawn).edit),
    undone: () => after([]),
    dose(count, seed = "seed") {
      const dose = maker.dose(seed, count);
      return "unrealisable" in dose ? dose : { files: after(dose.edit) };
    },
  };
}

const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
export const columnFile = (cells) =>
  `n,v\n${cells.map((cell, at) => `${at + 1},${quoted(cell)}\n`).join("")}`;
export const lines = (...records) =>
  records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** What each cell of a CSV column becomes; null where it is not a site. */
export async function rewritten(cells, settings, files = {}, reading = {}) {
  const { draw } = await aim(
    { "t.csv": columnFile(cells), ...files },
    { file: "t.csv", field: "v", ...settings },
    reading,
  );
  const defects = draw().map(({ defect }) => defect);
  return cells.map((_, at) => defects.find(({ site }) => site === at + 1)?.after ?? null);
}

/** The text of one file after each of its defects alone. */
export async function spiked(file, content, settings, reading = {}) {
  const { draw, alone } = await aim({ [file]: content }, { file, ...settings }, reading);
  return draw().map((drawn) => alone(drawn)[file]?.toString());
}
