import { join } from "node:path";
import { openPinned } from "../../src/scoring/load.js";
import { pin } from "../../src/scoring/pin.js";
import { parseRun } from "../../src/scoring/recorded-run.js";
import { scoreJson, scoreOf } from "../../src/scoring/score.js";
import { folder } from "../support/project.js";

const at = (row) => (row === undefined ? {} : { location: `row ${row}` });
export const planted = (id, row, more = {}) => ({
  id,
  kind: "planted",
  class: "dup",
  target: "a.csv",
  ...at(row),
  ...more,
});
export const decoy = (id, row, more = {}) => planted(id, row, { kind: "decoy", ...more });
export const finding = (row, more = {}) => ({
  type: "finding",
  class: "dup",
  target: "a.csv",
  ...at(row),
  ...more,
});
export const proposal = (decision, row, more = {}) => ({
  type: "proposal",
  target: "a.csv",
  ...at(row),
  decision,
  ...more,
});

/** Proposals are numbered by their line. */
export const jsonLines = (lines) =>
  lines
    .map(
      (line, at) =>
        `${JSON.stringify(line.type === "proposal" ? { id: `p${at + 1}`, ...line } : line)}\n`,
    )
    .join("");

export function pinned(settings, files = {}) {
  const scope = { revision: "r7", exclude: ["archive/**"] };
  const fixture = {
    version: 1,
    id: "test",
    corpus: { path: "data" },
    match: "location",
    scope,
    labels: [],
    ...settings,
  };
  const root = folder({ "data/a.csv": "id\n1\n", "fixture.yaml": fixture, ...files });
  const file = join(root, "fixture.yaml");
  return { root, file, hash: pin(file).hash };
}

export function scorer(settings) {
  const fixture = openPinned(pinned(settings).file);
  const parse = (lines, at) =>
    parseRun(Buffer.from(jsonLines(lines)), `run-${at + 1}.jsonl`, fixture.hash);
  return (...runs) => scoreOf(fixture, runs.map(parse));
}

/** What --json prints for these runs. */
export const scored = (settings, ...runs) => JSON.parse(scoreJson(scorer(settings)(...runs)));
