// Lists the checks of each preset, derives the gates of those that say `derive`, and ties gates to checks.
import { GatespikeError, SettingError } from "../../base/errors.js";
import { distance } from "../../base/nearest.js";
import { compareText } from "../../base/text.js";
import { located, within } from "../../config/document.js";
import { pairOf } from "../../config/load.js";
import type { Config, Expect, GateConfig } from "../../config/schema.js";
import type { PresetConfig } from "../../config/validator-schema.js";
import { blockOnOf } from "../../config/versions.js";
import type { CheckBlocker, ListedCheck, ListedValidator } from "../../plan/checks.js";
import type { Project } from "../../plan/project.js";
import { setsAside } from "../../plan/set-aside.js";
import type { LeftOut } from "../../validators/presets/claims.js";
import { type Check, checksNothing, digestOfCheck, isCalled, reasonsOf } from "../checks.js";
import { fieldsOf } from "../claim.js";
import type { Draft, DraftGate } from "../draft.js";
import { Drafter } from "../drafter.js";
import { prefixIds } from "../gate-ids.js";
import { ownSampling } from "../sampling.js";
import { type Builds, corpusFor, presetOf, writtenFor } from "./builds.js";
import { otherEngineOf, type Reading, readConfigured } from "./read.js";
import { WrittenGates } from "./written-gates.js";

/** A configured validator whose checks were read. Only one that derives has `gates`. */
interface Listing extends Draft {
  settings: PresetConfig;
  /** Also those with no site. */
  proposed: DraftGate[];
  exact(expect: Expect): Expect;
}

async function readingOf(
  project: Project,
  id: string,
  corpus: string,
  signal: AbortSignal,
): Promise<Reading> {
  const { config, directory } = project;
  const settings = config.validators[id] as PresetConfig;
  const found = await presetOf(settings, directory);
  return { ...found, settings, corpus: (await project.dataset(corpus)).onDisk, directory, signal };
}

/** Undefined for a preset that reads no claims. */
async function listingOf(
  project: Project,
  id: string,
  builds: Builds,
  signal: AbortSignal,
): Promise<Listing | undefined> {
  const { config, directory } = project;
  const settings = config.validators[id] as PresetConfig;
  const found = await presetOf(settings, directory);
  const { claims, exactExpect = (expect: Expect) => expect } = found.preset;
  const build = builds.get(id);
  const corpus = build?.corpus ?? corpusFor(config, id, settings);
  if (!claims && (settings.derive || settings.skip)) {
    const remedy = "Remove `derive` and `skip`, and write its gates.";
    throw new SettingError([], `the preset ${found.preset.name} lists no checks. ${remedy}`);
  }
  if (!claims || corpus === undefined) return undefined;

  const dataset = await project.dataset(corpus);
  const built = build && { ...build, digests: new Map(await dataset.digests()) };
  const reading = { ...found, settings, corpus: dataset.onDisk, directory, signal, built };
  const read = await readConfigured(reading, claims);
  const drafter = new Drafter(read, dataset, directory, signal);
  const proposed = await drafter.propose(!settings.derive || settings.nearMisses === true);
  const gates = settings.derive ? await drafter.withSites(proposed) : [];
  await drafter.findEmptyFilters();
  const { checks } = drafter;
  const draft = { found: read, validator: id, corpus, gates, checks, cells: 0 };
  return { ...draft, settings, proposed, exact: exactExpect };
}

/** A derived gate cannot be removed by hand, so a check that is set aside is skipped with it. */
function skipOf({ settings }: Listing, check: Check): { reason: string } | undefined {
  const skip = settings.skip?.find((one) => isCalled(check, one.check));
  if (skip || !settings.derive) return skip;
  return settings.setAside?.find((one) =>
    check.claims.some((claim) => setsAside(one, claim.expect, fieldsOf(claim).join())),
  );
}

/** Its gates, but for those of skipped checks and those that a written gate replaces. */
function derivedGates(listing: Listing, config: Config): GateConfig[] {
  const written = new Set(config.gates.map(({ id }) => id));
  return listing.gates
    .filter(({ id, measures }) => !written.has(id) && measures.some((one) => !skipOf(listing, one)))
    .map((gate) => ({
      id: gate.id,
      corpus: listing.corpus,
      validator: listing.validator,
      corruptor: gate.corruptor,
      ...ownSampling(gate, config),
    }));
}

/** The ids of the gates that measure each check. */
async function gatesByCheck(listing: Listing, project: Project): Promise<Map<Check, string[]>> {
  const gates = new Map(listing.checks.map((check): [Check, string[]] => [check, []]));
  const written = new WrittenGates(listing.checks, listing.proposed, listing.exact);
  for (const gate of writtenFor(project.config, listing.validator)) {
    const replaced = listing.gates.find(({ id }) => id === gate.id && gate.check === undefined);
    const checks =
      replaced?.measures ?? (await project.atGate(gate, [], () => written.checksOf(gate)));
    for (const check of checks) gates.get(check)?.push(gate.id);
  }
  const taken = new Set(project.config.gates.map(({ id }) => id));
  for (const { id, measures, isNearMiss } of listing.gates) {
    if (isNearMiss || taken.has(id)) continue;
    for (const check of measures) if (!skipOf(listing, check)) gates.get(check)?.push(id);
  }
  return gates;
}

function listedCheck(listing: Listing, check: Check, ids: string[], config: Config): ListedCheck {
  const gates = [...new Set(ids)].sort(compareText);
  // A gate on the files that the tables were built from rests on all that lies between, too.
  const isElsewhere = (gate: GateConfig): boolean =>
    gates.includes(gate.id) && pairOf(config, gate).corpus !== listing.corpus;
  const digest = config.gates.some(isElsewhere) ? undefined : digestOfCheck(check);
  const skip = skipOf(listing, check);
  if (skip && gates.length === 0)
    return { name: check.name, gates, reason: skip.reason, skipped: true };
  const isEmpty = checksNothing(check) || undefined;
  // A written gate stands for all of its check.
  const isDerived = listing.gates.some(({ measures }) => measures.includes(check));
  if (gates.length > 0 && !isDerived) return { name: check.name, gates, digest };
  // The planner's reasons may quote a cell.
  const isHidden = config.redact && !isEmpty && check.leftOut.length > 0;
  const known = isHidden ? "no gate can be derived for it" : reasonsOf(check);
  const reason = known || (gates.length === 0 ? "no gate is written for it" : undefined);
  return { name: check.name, gates, reason, checksNothing: isEmpty, digest };
}

function staleSkips({ settings, checks }: Listing): ListedValidator["staleSkips"] {
  const stale = (settings.skip ?? [])
    .filter((skip) => !checks.some((check) => isCalled(check, skip.check)))
    .map(({ check }) => {
      const isNear = ({ name }: Check) => distance(name, check) <= check.length / 5;
      return { check, nearest: checks.find(isNear)?.name };
    });
  return stale.length > 0 ? stale : undefined;
}

async function listedValidator(listing: Listing, project: Project): Promise<ListedValidator> {
  const { config } = project;
  const gates = await gatesByCheck(listing, project);
  return {
    id: listing.validator,
    checks: [...gates]
      .map(([check, ids]) => listedCheck(listing, check, ids, config))
      .sort((a, b) => compareText(a.name, b.name)),
    staleSkips: staleSkips(listing),
    blockOn: blockOnOf(config),
  };
}

function blockersOf({ validator, corpus, checks }: Listing): CheckBlocker[] {
  return checks.flatMap(({ name, claims, leftOut }) =>
    [...claims, ...leftOut].flatMap(({ expect, lead }: Pick<LeftOut, "expect" | "lead">) =>
      expect ? { validator, corpus, check: name, expect, lead } : [],
    ),
  );
}

/** Written gates are measured as ever where the checks cannot be listed, and the report says why. */
function unlisted({ config, directory }: Project, id: string, error: unknown): ListedValidator {
  const { derive, skip } = config.validators[id] as PresetConfig;
  if (!(error instanceof GatespikeError)) throw error;
  const reason = error.message.replace(/\.$/, "");
  if (derive || skip) {
    const isPlaced = !(error instanceof SettingError) || error.path.length > 0;
    const fault = `its checks cannot be listed: ${reason}.`;
    const told = isPlaced ? error : new SettingError([derive ? "derive" : "skip"], fault);
    throw located(told, config.source, ["validators", id]);
  }
  const shown = config.redact ? "its definitions could not be read" : reason;
  return { id, unlisted: shown.replaceAll(`${directory}/`, "") };
}

function requireGate(gates: readonly GateConfig[], listed: readonly ListedValidator[]): void {
  if (gates.length > 0) return;
  const [first] = listed.flatMap(({ checks = [] }) => checks);
  const cause = first ? `"${first.name}" has none: ${first.reason}` : "There are no checks";
  throw new SettingError([], `no gate was derived. ${cause}. Add a check, or write a gate.`);
}

/** Whether or not its checks could be listed. */
async function withEngine(
  listed: ListedValidator,
  project: Project,
  builds: Builds,
  signal: AbortSignal,
): Promise<ListedValidator> {
  const { config } = project;
  const { id } = listed;
  const corpus =
    builds.get(id)?.corpus ?? corpusFor(config, id, config.validators[id] as PresetConfig);
  const reading = corpus && (await readingOf(project, id, corpus, signal).catch(() => undefined));
  const otherEngine = reading && otherEngineOf(reading);
  return otherEngine ? { ...listed, blockOn: blockOnOf(config), otherEngine } : listed;
}

/**
 * The project with its derived gates, and with each preset's checks. `ids` are the validators that are presets.
 * With `mayLackGates`, it is no fault that none is derived.
 */
export async function withChecks(
  project: Project,
  ids: readonly string[],
  { builds, signal, mayLackGates }: { builds: Builds; signal: AbortSignal; mayLackGates: boolean },
): Promise<Project> {
  const { config } = project;
  const listings: Listing[] = [];
  const listed: ListedValidator[] = [];
  for (const id of ids) {
    try {
      const listing = await listingOf(project, id, builds, signal);
      if (listing) listings.push(listing);
    } catch (error) {
      listed.push(unlisted(project, id, error));
    }
  }
  const deriving = listings.filter(({ settings }) => settings.derive);
  prefixIds(deriving);
  for (const listing of listings) listed.push(await listedValidator(listing, project));
  listed.sort((a, b) => compareText(a.id, b.id));

  const derived = deriving.flatMap((listing) => derivedGates(listing, config));
  if (!mayLackGates) {
    await within(config.source, ["validators"], () =>
      requireGate([...config.gates, ...derived], listed),
    );
  }
  for (const [at, one] of listed.entries())
    listed[at] = await withEngine(one, project, builds, signal);
  const validators = { ...config.validators };
  for (const { validator, found, settings } of deriving)
    validators[validator] = { ...found.defaults, ...settings };
  return project.extended({ ...config, validators }, derived, listed, listings.flatMap(blockersOf));
}
