import { counted, percent } from "../base/text.js";
import type { LeftOut } from "./claim.js";
import type { Draft, DraftGate } from "./draft.js";
import { densitiesOf, durationOf, type Sampling, toleratedShare } from "./sampling.js";
import { comment, entry, flow, wrapped } from "./yaml-text.js";

function notesOf(gate: DraftGate): string[] {
  const { written, ignored, warns, tolerance } = gate.claim;
  if (gate.isNearMiss) return [`A near miss of ${written}.`];
  const notes = [];
  if (ignored) notes.push(`Expect the tool to ignore ${written}: ${ignored}.`);
  if (warns) notes.push("This check only warns, so expect its misses to be `unenforced`.");
  const share = toleratedShare(gate);
  if (tolerance && share !== undefined) {
    const amount = "share" in tolerance ? `${percent(share)} of the records` : counted(tolerance.count, "bad record");
    const remedy =
      share < 1 ? ` If that is meant, add \`policy: dosed\` and \`tolerance: ${share}\` to judge it by its doses.` : "";
    notes.push(`This check lets ${amount} through, so it will miss single defects.${remedy}`);
  }
  return notes;
}

function gateLines(gate: DraftGate, draft: Draft, drafts: readonly Draft[], sampling: Sampling): string[] {
  const densities = densitiesOf(gate, sampling);
  const hasOwn = gate.sites !== undefined && densities.join() !== sampling.densities.join();
  return [
    ...notesOf(gate).flatMap((note) => comment(note, "  ")),
    `  - id: ${flow(gate.id)}`,
    ...(drafts.some(({ corpus }) => corpus !== draft.corpus) ? [`    corpus: ${flow(draft.corpus)}`] : []),
    ...(drafts.length > 1 ? [`    validator: ${flow(draft.validator)}`] : []),
    ...entry("    ", "corruptor", gate.corruptor),
    ...(hasOwn ? [`    densities: ${flow(densities)}`] : []),
  ];
}

export function leftOutLines(leftOut: readonly LeftOut[]): string[] {
  if (leftOut.length === 0) return [];
  const lines = leftOut.flatMap(({ written, reason }) => wrapped(`${written}: ${reason}.`, "# - ", "#   "));
  return [
    "",
    "# Left out, and so not measured. `gatespike corruptors` lists the defects for a gate of your own.",
    ...lines,
  ];
}

/** The lines of gatespike.yaml. */
export function configLines(drafts: readonly Draft[], sampling: Sampling & { seconds: number }): string[] {
  const corpora = new Map(drafts.map(({ corpus, check }) => [corpus, check.corpus]));
  return [
    "# Written by `gatespike init`, and yours to edit. Each gate is one claim of your checks, with the defect that",
    "# breaks it and the blocker that should come back. Measure them with `gatespike run`.",
    "version: 1",
    "",
    `# Sized to take ${durationOf(sampling.seconds)} on two cores. For narrower intervals, raise replayLimit and instances.`,
    `densities: ${flow(sampling.densities)}`,
    `instances: ${sampling.instances}`,
    `replayLimit: ${sampling.replayLimit}`,
    "",
    "corpora:",
    ...[...corpora].flatMap(([id, path]) => entry("  ", id, { path })),
    "",
    "validators:",
    ...drafts.flatMap(({ validator, check }) => [
      ...(check.notes ?? []).flatMap((note) => comment(`${check.definition}: ${note}`, "  ")),
      ...entry("  ", validator, check.validator),
    ]),
    "",
    "gates:",
    ...drafts.flatMap((draft, index) => [
      ...(index > 0 ? [""] : []),
      ...(drafts.length > 1 ? comment(`From ${draft.check.definition}`, "  ") : []),
      ...draft.gates.flatMap((gate) => gateLines(gate, draft, drafts, sampling)),
    ]),
  ];
}
