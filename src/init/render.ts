// Lays out the gatespike.yaml that `init` writes.

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Pair, YAMLMap } from "yaml";
import { nameFrom } from "../base/files.js";
import { counted, percent } from "../base/text.js";
import { latestVersion } from "../config/versions.js";
import type { LeftOut } from "../validators/presets/claims.js";
import { checksNothing, reasonsOf } from "./checks.js";
import { type Draft, type DraftGate, ungatedChecks } from "./draft.js";
import {
  densitiesOf,
  type Sampling,
  sizedComment,
  type TimedSampling,
  toleratedShare,
} from "./sampling.js";
import {
  blockList,
  blockMap,
  commentLines,
  entry,
  inline,
  settingsEntry,
  withAbove,
  yamlText,
} from "./yaml-nodes.js";

/** A configuration: the comment lines that open it, and its entries after `version`. */
export interface Layout {
  opening: string[];
  entries: Pair[];
}

function notesOf(gate: DraftGate): string[] {
  const { written, ignored, warns, tolerance } = gate.claim;
  if (gate.isNearMiss) return [`A near miss of ${written}.`];
  const notes = [];
  if (ignored) notes.push(`Expect the tool to ignore ${written}: ${ignored}.`);
  if (warns)
    notes.push(
      "This check only warns, or drops the record, so expect its misses to be `unenforced`.",
    );
  const share = toleratedShare(gate);
  if (tolerance && share !== undefined) {
    const amount =
      "share" in tolerance
        ? `${percent(share)} of the records`
        : counted(tolerance.count, "bad record");
    const remedy =
      share < 1
        ? ` If that is meant, add \`policy: dosed\` and \`tolerance: ${share}\` to judge it by its doses.`
        : "";
    notes.push(`This check lets ${amount} through, so it will miss single defects.${remedy}`);
  }
  return notes;
}

function gateNode(
  gate: DraftGate,
  draft: Draft,
  drafts: readonly Draft[],
  sampling: Sampling,
): YAMLMap {
  const entries = [entry("id", inline(gate.id))];
  if (drafts.some(({ corpus }) => corpus !== draft.corpus))
    entries.push(entry("corpus", inline(draft.corpus)));
  if (drafts.length > 1) entries.push(entry("validator", inline(draft.validator)));
  entries.push(settingsEntry("corruptor", gate.corruptor, 4));
  const densities = densitiesOf(gate, sampling);
  if (gate.sites !== undefined && densities.join() !== sampling.densities.join())
    entries.push(entry("densities", inline(densities)));
  return blockMap(entries);
}

function gateNodes(drafts: readonly Draft[], sampling: Sampling): YAMLMap[] {
  return drafts.flatMap((draft) =>
    draft.gates.map((gate, index) => {
      const opensGroup = index === 0 && drafts.length > 1;
      const notes = [...(opensGroup ? [`From ${draft.found.definition}`] : []), ...notesOf(gate)];
      return withAbove(gateNode(gate, draft, drafts, sampling), {
        blankLine: opensGroup && draft !== drafts[0],
        comments: notes.flatMap((note) => commentLines(note, 2)),
      });
    }),
  );
}

/** How `init` was asked to write the gates. */
interface Form {
  expand: boolean;
  nearMisses: boolean;
}

/** What would stand above a derived gate. To judge one by its doses, the user needs it in full. */
function derivedNotes(
  gate: DraftGate,
  draft: Draft,
  drafts: readonly Draft[],
  sampling: Sampling,
): string[] {
  const notes = gate.isNearMiss ? [] : notesOf(gate);
  const lines = notes.flatMap((note) => commentLines(`${gate.id}: ${note}`, 2));
  if ((toleratedShare(gate) ?? 1) >= 1) return lines;
  const written = yamlText(
    blockMap([entry("gates", blockList([gateNode(gate, draft, drafts, sampling)]))]),
  );
  return [
    ...lines,
    "For that, write the gate out at the top level:",
    ...written.trimEnd().split("\n"),
  ];
}

function validatorEntry(
  draft: Draft,
  drafts: readonly Draft[],
  sampling: Sampling,
  form: Form,
): Pair {
  const { validator, found, gates, checks } = draft;
  const ungated = ungatedChecks(draft);
  const skipped = ungated.filter((check) => !checksNothing(check));
  const untold = checks.filter((check) => check.leftOut.length > 0 && !skipped.includes(check));
  const notes = [
    ...(found.real ? [`confirmWith is from ${found.real.from}.`] : []),
    ...found.notes.map((note) => `${found.definition}: ${note}`),
    ...untold.map(
      (check) =>
        `${check.name} is ${ungated.includes(check) ? "not measured" : "measured in part"}: ${reasonsOf(check)}.`,
    ),
  ];
  const comments = [
    ...notes.flatMap((note) => commentLines(note, 2)),
    ...(form.expand ? [] : gates.flatMap((gate) => derivedNotes(gate, draft, drafts, sampling))),
  ];
  const derived = {
    derive: true,
    ...(drafts.some(({ corpus }) => corpus !== draft.corpus) && { corpus: draft.corpus }),
    ...(form.nearMisses && { nearMisses: true }),
  };
  const settings = { ...found.settings, ...(!form.expand && derived) };
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  const skips = skipped.map((check) => inline({ check: check.name, reason: reasonsOf(check) }));
  const above = {
    comments: ["These have no gate, and so are not measured. A new one like them blocks the run."],
  };
  const entries = given.map(([key, value]) => entry(key, inline(value)));
  if (skips.length > 0) entries.push(entry("skip", blockList(skips), above));
  return entry(validator, blockMap(entries), { comments });
}

export function samplingEntries(sampling: TimedSampling): Pair[] {
  const comments = [sizedComment(sampling.seconds)];
  return [
    entry("densities", inline(sampling.densities), { blankLine: true, comments }),
    entry("instances", inline(sampling.instances)),
    entry("replayLimit", inline(sampling.replayLimit)),
  ];
}

export function layoutOf(drafts: readonly Draft[], sampling: TimedSampling, form: Form): Layout {
  const validators = drafts.map((draft) => validatorEntry(draft, drafts, sampling, form));
  const paths = new Map(drafts.map(({ corpus, found }) => [corpus, found.corpus]));
  const corpora = [...paths].map(([id, path]) => settingsEntry(id, { path }, 2));
  return {
    opening: [
      "Written by `gatespike init`, and yours to edit. Each gate is one claim of your checks, with the defect that",
      "breaks it and the blocker that should come back. Measure them with `gatespike run`.",
      ...(form.expand
        ? []
        : ["`derive` makes the gates from your checks at each run. `gatespike plan` lists them."]),
    ],
    entries: [
      ...samplingEntries(sampling),
      entry("corpora", blockMap(corpora), { blankLine: true }),
      entry("validators", blockMap(validators), { blankLine: true }),
      ...(form.expand
        ? [entry("gates", blockList(gateNodes(drafts, sampling)), { blankLine: true })]
        : []),
    ],
  };
}

function leftOutComments(leftOut: readonly LeftOut[]): string[] {
  if (leftOut.length === 0) return [];
  return [
    "Left out, and so not measured. `gatespike corruptors` lists the defects for a gate of your own.",
    ...leftOut.flatMap(({ written, reason }) =>
      commentLines(`${written}: ${reason}.`, 0, "- ", "  "),
    ),
  ];
}

/** The line that gives an editor the configuration's schema, where gatespike is installed in reach of this folder. */
function schemaComments(root: string): string[] {
  for (let folder = root; ; folder = dirname(folder)) {
    const schema = join(folder, "node_modules/gatespike/schemas/gatespike.schema.json");
    if (existsSync(schema)) return [`yaml-language-server: $schema=${nameFrom(root, schema)}`];
    if (dirname(folder) === folder) return [];
  }
}

/** The text of the gatespike.yaml in `root`. */
export function configText(layout: Layout, leftOut: readonly LeftOut[], root: string): string {
  const comments = [...schemaComments(root), ...layout.opening];
  const top = blockMap([entry("version", inline(latestVersion), { comments }), ...layout.entries]);
  return yamlText(top, leftOutComments(leftOut));
}
