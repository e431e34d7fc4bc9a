// Turns what `init` found into validators with gates that are known to have a site. It writes no file.
import { basename, resolve } from "node:path";
import { openDataset } from "../data/backends/open.js";
import type { Claim } from "../validators/presets/claims.js";
import { type Check, checksOf } from "./checks.js";
import type { FoundValidator } from "./claim.js";
import { Drafter } from "./drafter.js";
import { stemOf } from "./folder.js";
import { prefixIds } from "./gate-ids.js";
import { Names } from "./names.js";
import type { Recipe } from "./recipes.js";

export interface DraftGate {
  id: string;
  claim: Claim;
  /** The check that makes its claim. */
  check: Check;
  /** That check, and any other that says the same. */
  measures: Check[];
  corruptor: Recipe["corruptor"];
  isNearMiss: boolean;
  /** Undefined for a corruptor that has one site by nature. */
  sites: number | undefined;
}

/** A validator, with the gates that its claims came to. */
export interface Draft {
  found: FoundValidator;
  validator: string;
  corpus: string;
  gates: DraftGate[];
  checks: Check[];
  /** In the files that its gates edit. */
  cells: number;
  /** Where gates are made only after a build: how many of its checks should get one. */
  foreseen?: number;
}

/** The checks that have no gate. */
export function ungatedChecks({ checks, gates }: Draft): Check[] {
  const gated = new Set(gates.flatMap((gate) => (gate.isNearMiss ? [] : gate.measures)));
  return checks.filter((check) => !gated.has(check));
}

async function gatesOf(
  found: FoundValidator,
  root: string,
  nearMisses: boolean,
  signal: AbortSignal,
): Promise<Pick<Draft, "gates" | "checks" | "cells">> {
  if (found.claims.length === 0)
    return { gates: [], checks: checksOf([], found.leftOut), cells: 0 };
  const dataset = await openDataset({ path: found.corpus }, root);
  const drafter = new Drafter(found, dataset, root, signal);
  const gates = await drafter.withSites(await drafter.propose(nearMisses));
  await drafter.findEmptyFilters();
  const cells = [...drafter.cells.values()].reduce((sum, count) => sum + count, 0);
  return { gates, checks: drafter.checks, cells };
}

/** Under `derive`, what holds for the files gives way to what is foreseen of the build. The real command builds its own. */
function asBuilt(found: FoundValidator): FoundValidator {
  if (!found.onceBuilt) return found;
  const { leftOut, cost, corpus = found.corpus } = found.onceBuilt;
  const settings = Object.entries(found.settings).filter(
    ([key]) => key !== "confirmWith" && !(key in found.defaults),
  );
  const own = Object.fromEntries(settings) as FoundValidator["settings"];
  return { ...found, settings: own, real: undefined, corpus, cost, claims: [], leftOut, notes: [] };
}

/** Every check is named together, since a name depends on which others are alike. */
function foreseenOf({ gated, leftOut }: NonNullable<FoundValidator["onceBuilt"]>) {
  const all = checksOf([], [...gated.map((one) => ({ ...one, reason: "" })), ...leftOut]);
  const checks = all.filter((check) => check.leftOut.some((part) => leftOut.includes(part)));
  return { gates: [], checks, cells: 0, foreseen: gated.length };
}

export async function draftsOf(
  validators: FoundValidator[],
  root: string,
  { nearMisses, expand }: { nearMisses: boolean; expand: boolean },
  signal: AbortSignal,
): Promise<Draft[]> {
  const validatorNames = new Names();
  const corpusNames = new Names();
  const corpora = new Map<string, string>();
  const drafts: Draft[] = [];
  for (const read of validators) {
    const found = expand ? read : asBuilt(read);
    const { tool, onceBuilt } = found;
    const isOnly = validators.every((other) => other === read || other.tool !== tool);
    const validator = validatorNames.take(tool, isOnly ? "" : found.name);
    const corpus =
      corpora.get(found.corpus) ?? corpusNames.take(stemOf(basename(resolve(root, found.corpus))));
    corpora.set(found.corpus, corpus);
    const drafted =
      onceBuilt && !expand ? foreseenOf(onceBuilt) : await gatesOf(found, root, nearMisses, signal);
    drafts.push({ found, validator, corpus, ...drafted });
  }
  prefixIds(drafts.filter(({ gates }) => gates.length > 0));
  return drafts;
}
