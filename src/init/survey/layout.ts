// Lays out what `survey --write` writes: a new configuration, or the entries for one that is there.
import type { Pair, YAMLMap } from "yaml";
import type { Settings } from "../claim.js";
import { type Layout, samplingEntries } from "../render.js";
import {
  blockList,
  blockMap,
  commentLines,
  entry,
  inline,
  settingsEntry,
  withAbove,
} from "../yaml-nodes.js";
import type { Additions, NewGate } from "./additions.js";

export function namedEntries(named: ReadonlyMap<string, Settings>): Pair[] {
  return [...named].map(([id, settings]) => settingsEntry(id, settings, 2));
}

export function gateNode({ settings, comments }: NewGate): YAMLMap {
  const entries = Object.entries(settings).map(([key, value]) =>
    key === "corruptor" ? settingsEntry(key, value as Settings, 4) : entry(key, inline(value)),
  );
  return withAbove(blockMap(entries), {
    comments: comments.flatMap((text) => commentLines(text, 2)),
  });
}

export function surveyLayout({ corpora, validators, gates, sampling }: Additions): Layout {
  return {
    opening: [
      "Written by `gatespike survey --write`, and yours to edit. Each gate is a rule that one of your checks answered,",
      "with the defect that breaks it and the blocker that should come back. Measure them with `gatespike run`.",
    ],
    entries: [
      ...samplingEntries(sampling),
      entry("corpora", blockMap(namedEntries(corpora)), { blankLine: true }),
      entry("validators", blockMap(namedEntries(validators)), { blankLine: true }),
      entry("gates", blockList(gates.map(gateNode)), { blankLine: true }),
    ],
  };
}
