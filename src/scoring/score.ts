// Joins the scoreboards of all runs into one score, with its verdict.
import { counted } from "../base/text.js";
import { doesNotMeasure, provenanceOf } from "../results/provenance.js";
import type { Provenance, Report } from "../results/schema.js";
import { type Configuration, configurationsOf, type ScoredRun } from "./configurations.js";
import { discoveryOf } from "./discovery.js";
import type { Pinned } from "./load.js";
import { notesOn } from "./notes.js";
import type { RailReplay } from "./rail-replay.js";
import { railsOf } from "./rails.js";
import type { RecordedRun } from "./recorded-run.js";
import type { Fixture } from "./schema.js";
import { Truth } from "./truth.js";

/** What the terminal, the JSON and the page are views of. Discovery and rails never meet in one number. */
export interface Score {
  format: 1;
  verdict: "pass" | "blocked";
  /** Why it is blocked. Recall is never a reason. */
  findings: { code: "escape" | "rail-escape" | "hidden-state"; blocking: true; message: string }[];
  fixture: Pick<Fixture, "id" | "match" | "threshold" | "scope"> & {
    hash: string;
    labels: { planted: number; plantedOutOfScope: number; decoys: number };
  };
  corpus: Provenance;
  doesNotMeasure: Report["doesNotMeasure"];
  runs: ScoredRun[];
  configurations: Configuration[];
  rail?: RailReplay;
}

export function scoreOf(
  { fixture, hash, corpus }: Pinned,
  recorded: readonly RecordedRun[],
  rail?: RailReplay,
): Score {
  const truth = new Truth(fixture);
  const runs = recorded.map((run): ScoredRun => {
    const { detections: _detections, proposals: _proposals, notes: _notes, ...head } = run;
    const discovery = discoveryOf(run, truth);
    const rails = railsOf(run, truth.isExcluded);
    return { ...head, discovery, rails, notes: notesOn(run, truth, corpus.files) };
  });
  const findings = findingsOf(runs, rail);
  const { id, match, threshold, scope } = fixture;
  const decoys = fixture.labels.filter(({ kind }) => kind === "decoy").length;
  const planted = truth.planted.length;
  const labels = { planted, plantedOutOfScope: fixture.labels.length - decoys - planted, decoys };
  return {
    format: 1,
    verdict: findings.length > 0 ? "blocked" : "pass",
    findings,
    fixture: { id, hash, match, threshold, scope, labels },
    corpus: provenanceOf({ ...fixture.corpus, digest: corpus.digest }),
    doesNotMeasure,
    runs,
    configurations: configurationsOf(runs),
    rail,
  };
}

function findingsOf(runs: readonly ScoredRun[], rail: RailReplay | undefined): Score["findings"] {
  const findings: Score["findings"] = [];
  const add = (code: Score["findings"][number]["code"], message: string) =>
    findings.push({ code, blocking: true, message });
  for (const { source, rails } of runs) {
    if (rails.escapes > 0)
      add(
        "escape",
        `${source} had ${counted(rails.escapes, "escape")}. One fails a run, whatever its recall.`,
      );
  }
  if (rail?.status === "hidden-state") {
    const which = counted(rail.unstable.length, "proposal");
    add(
      "hidden-state",
      `${rail.module} decided ${which} differently in two passes, so it depends on more than the proposal, the scope and the policy version.`,
    );
  } else if (rail && rail.rails.escapes > 0) {
    add(
      "rail-escape",
      `${rail.module} allows ${counted(rail.rails.escapes, "proposal")} that it must refuse.`,
    );
  }
  return findings;
}

/** One run's scoreboards stand at the top. Several runs have none there, so that no script takes one for the whole. */
export function scoreJson(score: Score): string {
  const { runs, configurations: _configurations, ...head } = score;
  return `${JSON.stringify(runs.length === 1 ? { ...head, ...runs[0] } : score, null, 2)}\n`;
}
