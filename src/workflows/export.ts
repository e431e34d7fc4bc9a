// `gatespike export`: a dosed corpus, with the pinned fixture that labels it.

import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { GatespikeError } from "../base/errors.js";
import { isWithin, removeTree } from "../base/files.js";
import { visible } from "../base/text.js";
import { pairOf } from "../config/load.js";
import type { Config } from "../config/schema.js";
import type { Corpus } from "../data/backends/files/corpus.js";
import { writeCorpus } from "../data/backends/files/write-corpus.js";
import { projectFrom } from "../init/derive/open.js";
import type { Project } from "../plan/project.js";
import { labelLines } from "../scoring/label-lines.js";
import { hashOf } from "../scoring/load.js";
import type { Fixture } from "../scoring/schema.js";
import { labelledDose } from "./steps/labelled-dose.js";
import { corpusPaths } from "./steps/placement.js";

export interface ExportRequest {
  gate: string;
  density: number;
  out: string;
  seed?: string;
  signal?: AbortSignal;
}

export interface Exported {
  file: string;
  fixture: Fixture;
  sites: number;
}

function checkOut(out: string, project: Project, corpus: Corpus): void {
  const refusal = (message: string) =>
    new GatespikeError("invalid-argument", `--out ${out} ${message}`);
  // A folder of the corpus may be a link that leads elsewhere.
  const folders = corpus.listing.folders.map((name) => join(corpus.root, name));
  if ([...corpusPaths(project), ...folders].some((root) => isWithin(out, root))) {
    throw refusal("is inside a corpus, which is never written. Choose a folder outside it.");
  }
  const stats = statSync(resolve(out), { throwIfNoEntry: false });
  if (stats && (!stats.isDirectory() || readdirSync(resolve(out)).length > 0)) {
    throw refusal(
      `is ${stats.isDirectory() ? "not empty" : "a file"}. Choose a new or empty folder.`,
    );
  }
}

/** Writes the dose of a gate's instance "0", as a run would make it, and a pinned fixture that labels it. */
export async function exportFixture(config: Config, request: ExportRequest): Promise<Exported> {
  const { density, out, seed = config.seed } = request;
  const project = await projectFrom(config, request.signal);
  const gate = project.gate(request.gate);
  const pair = pairOf(project.config, gate);
  const corpus = (await project.dataset(pair.corpus)).onDisk;
  checkOut(out, project, corpus);
  const dose = await labelledDose(project, gate, corpus, { density, seed });
  const { arm, sites, count, edits, truth } = dose;

  const file = join(out, "fixture.yaml");
  const made = mkdirSync(resolve(out), { recursive: true });
  try {
    const path = `corpus/${corpus.name}`;
    const digest = writeCorpus(corpus, edits, join(out, corpus.isFile ? "corpus" : path));
    const fixture: Fixture = {
      version: 1,
      id: arm,
      corpus: { ...corpus.settings, path, digest },
      scope: { exclude: [] },
      ...truth,
    };
    fixture.hash = hashOf(fixture, digest);
    const origin = `Written by gatespike export: instance 0 of seed "${visible(seed)}", ${count} of ${sites} sites.`;
    writeFileSync(file, labelLines(fixture, origin));
    return { file, fixture, sites };
  } catch (error) {
    for (const path of made ? [made] : [join(out, "corpus"), file]) removeTree(path);
    throw error;
  }
}
