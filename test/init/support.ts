import { join } from "node:path";
import { parse } from "yaml";
import { loadConfig } from "../../src/config/load.js";
import { Project } from "../../src/plan/project.js";
import { init } from "../../src/workflows/init.js";
import { filesOf, folder, read, repository } from "../support/project.js";

export const birds = filesOf(join(repository, "corpora/tools/soda/data"));
export const fixture = (name) => filesOf(join(repository, "test/fixtures/init", name));

/** Runs `init` on these files. Whatever it writes must load, and every gate must have a site. */
export async function initOf(files, { path = ".", ...options } = {}) {
  const root = folder(files);
  const written = await init({
    path: join(root, path),
    signal: new AbortController().signal,
    expand: true,
    ...options,
  });
  const text = read(written.config);
  const config = { gates: [], ...parse(text) };
  if (written.drafts) {
    const project = new Project(await loadConfig(written.config));
    for (const gate of project.gates()) {
      if ((await project.maker(gate)).sites.length === 0) throw new Error(`${gate.id} has no site`);
    }
  }
  return {
    root,
    text,
    config,
    /** The comments, with their line breaks taken out. */
    comments: text.replace(/\n\s*#\s+/g, " "),
    gates: Object.fromEntries(config.gates.map(({ id, corruptor }) => [id, corruptor])),
    /** "corruptor code" for each gate. */
    pairs: Object.fromEntries(
      config.gates.map(({ id, corruptor }) => [id, `${corruptor.use} ${corruptor.expect?.code}`]),
    ),
    gate: (id) => config.gates.find((gate) => gate.id === id),
    leftOut: Object.fromEntries(written.leftOut.map(({ written, reason }) => [written, reason])),
  };
}

export const packageOf = (fields, more = {}, path = "sightings.csv") => ({
  "datapackage.yaml": { resources: [{ name: "t", path, schema: { fields, ...more } }] },
});
