import { Corpus } from "../../src/corpus/corpus.js";
import { Sandbox } from "../../src/corpus/sandbox.js";
import { Spiker } from "../../src/plan/spiker.js";
import { filesOf, folder } from "../support/project.js";

/** A corruptor pointed at these files, as a run would point it. Each result is read back from a real sandbox. */
export async function aim(files, settings, reading = {}) {
  const root = folder(files);
  const corpus = new Corpus({ path: ".", ...reading }, root);
  const spiker = await Spiker.open("gate", settings, corpus, root);
  const sandbox = new Sandbox(corpus, `${folder()}/box`);
  const after = (edits) => {
    sandbox.prepare(edits);
    return filesOf(sandbox.root);
  };
  const sites = [...spiker.sites];
  const draw = (count = sites.length, seed = "seed") =>
    spiker.draw(seed, count).sort((a, b) => a.defect.site - b.defect.site);
  return {
    sites,
    draw,
    alone: (drawn) => after(spiker.spike(drawn).edits),
    undone: () => after([]),
    dose(count, seed = "seed") {
      const dose = spiker.dose(seed, count);
      return "unrealisable" in dose ? dose : { files: after(dose.edits) };
    },
  };
}

const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
export const columnFile = (cells) => `n,v\n${cells.map((cell, at) => `${at + 1},${quoted(cell)}\n`).join("")}`;
export const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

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
