// The digests of what a run measured, and how two runs differ in them.
import { join } from "node:path";
import picomatch from "picomatch";
import * as z from "zod";
import { digestOfValue } from "../base/digest.js";
import { GatespikeError } from "../base/errors.js";
import { realPath } from "../base/files.js";
import { compareText } from "../base/text.js";
import { within } from "../config/document.js";
import { pairOf } from "../config/load.js";
import type { GateConfig } from "../config/schema.js";
import { corpusDigest } from "../data/backends/files/corpus.js";
import { loadedSchema } from "../validators/loaded.js";
import { measuredWithSchema } from "../validators/measured-with.js";
import { planDigest } from "./edition.js";
import { moduleDigest } from "./find-corruptor.js";
import { basesOf } from "./gate-basis.js";
import type { Planned } from "./plan.js";
import type { Project } from "./project.js";

// Frozen, and apart from the registry of formats on purpose: stored runs hold a `data` digest of the
// files that this picks, and one more extension would make their unchanged corpora look changed.
const digestedAsData = /\.(csv|tsv|jsonl|ndjson|json|ya?ml|parquet)$/i;

export const fingerprintSchema = z.object({
  configuration: z.string(),
  corpora: z.record(
    z.string(),
    z.object({
      digest: z.string(),
      /** Of the files that hold records. `path: .` takes in scripts, settings and logs too. */
      data: z.string(),
      /** Each file's own digest, so that a change can be named. */
      files: z.record(z.string(), z.string()).optional(),
      /** Of its databases' types, constraints and views. */
      schema: z.string().optional(),
    }),
  ),
  validators: z.record(
    z.string(),
    z.object({
      digest: z.string(),
      pinned: z.boolean(),
      measuredWith: measuredWithSchema.optional(),
      /** The project's files that it loaded. They are known only after its calls, so `digest` is without them. */
      loaded: loadedSchema.optional(),
    }),
  ),
  plan: z.string(),
  /** By gate: a digest of all that its result rests on. */
  gates: z.record(z.string(), z.string()).optional(),
});

/** The digests of what a run measured. Answers carry over only between runs with one fingerprint. */
export type Fingerprint = z.infer<typeof fingerprintSchema>;
export type Inputs = Omit<Fingerprint, "plan" | "gates">;

/** Of the settings as they were read, so that a comment changes nothing, and of the corruptor modules they name. */
function configurationDigest({ config, directory, listed }: Project): string {
  const { source: _source, ...settings } = config;
  const uses = config.gates
    .flatMap((gate) => [gate.corruptor, ...(gate.decoys ?? [])])
    .map(({ use }) => use);
  // A validator that derives no gate is never opened, so only this sees a check that is added to it.
  const derived = listed.filter(({ id }) => "derive" in (config.validators[id] ?? {}));
  return digestOfValue([settings, uses.map((use) => moduleDigest(use, directory)), ...derived]);
}

/** `checks` has the real paths of the configuration and the validators' files, which may lie inside a corpus. */
async function readInputs(
  project: Project,
  gates: readonly GateConfig[],
): Promise<{ inputs: Inputs; checks: Set<string> }> {
  const { config } = project;
  const used = (key: "corpus" | "validator"): string[] =>
    [...new Set(gates.map((gate) => pairOf(config, gate)[key]))].sort(compareText);
  const inputs: Inputs = {
    configuration: configurationDigest(project),
    corpora: {},
    validators: {},
  };
  const checks = new Set([realPath(config.source)]);
  for (const id of used("validator")) {
    const validator = await project.validator(id);
    const { digest, pinned, files } = await within(config.source, ["validators", id], () =>
      validator.identity(),
    );
    inputs.validators[id] = { digest, pinned, measuredWith: await validator.measuredWith() };
    for (const file of files) checks.add(realPath(file));
  }
  const targets = gates.flatMap(({ corruptor }) => corruptor.file ?? []);
  const isTarget = picomatch(targets, { dot: true });
  for (const id of used("corpus")) {
    const dataset = await project.dataset(id);
    const corpus = dataset.onDisk;
    const root = realPath(corpus.root);
    const digests = await dataset.digests();
    const isData = (file: string): boolean =>
      corpus.isFile ||
      !corpus.listing.files.has(file) ||
      isTarget(file) ||
      (digestedAsData.test(file) && !checks.has(join(root, file)));
    const data = corpusDigest(digests.filter(([file]) => isData(file)));
    inputs.corpora[id] = {
      digest: await dataset.digest(),
      data,
      files: Object.fromEntries(digests),
      ...(dataset.schemaDigest && { schema: dataset.schemaDigest }),
    };
  }
  return { inputs, checks };
}

/** The digests of the configuration, and of the corpora and validators that these gates use. */
export async function inputsOf(project: Project, gates: readonly GateConfig[]): Promise<Inputs> {
  return (await readInputs(project, gates)).inputs;
}

export async function fingerprintOf(planned: Planned): Promise<Fingerprint> {
  const { project, plan } = planned;
  const { inputs, checks } = await readInputs(
    project,
    project.gates().filter(({ id }) => planned.gates.has(id)),
  );
  return { ...inputs, plan: planDigest(plan), gates: await basesOf(planned, inputs, checks) };
}

function changedKeys<T>(
  then: Record<string, T>,
  now: Record<string, T>,
  digest: (value: T) => string,
): string[] {
  const digestAt = (all: Record<string, T>, key: string): string | undefined =>
    Object.hasOwn(all, key) ? digest(all[key] as T) : undefined;
  return Object.keys({ ...then, ...now }).filter(
    (key) => digestAt(then, key) !== digestAt(now, key),
  );
}

/** What differs between two fingerprints, in words. Empty when nothing does. */
export function differences(
  then: Inputs & { plan?: string },
  now: Inputs & { plan?: string },
): string[] {
  const filesOf = (id: string): string => {
    const before = then.corpora[id]?.files;
    const after = now.corpora[id]?.files;
    const names = before && after ? changedKeys(before, after, String) : [];
    return names.length === 0
      ? ""
      : ` (${names.slice(0, 3).join(", ")}${names.length > 3 ? " and more" : ""})`;
  };
  const found = [
    ...(then.configuration === now.configuration ? [] : ["the configuration"]),
    ...changedKeys(then.corpora, now.corpora, ({ digest }) => digest).map(
      (id) => `corpus "${id}"${filesOf(id)}`,
    ),
    ...changedKeys(then.corpora, now.corpora, ({ schema = "" }) => schema)
      .filter((id) => then.corpora[id]?.schema && now.corpora[id]?.schema)
      .map((id) => `the types, constraints or views of corpus "${id}"`),
    ...changedKeys(then.validators, now.validators, ({ digest }) => digest).map(
      (id) => `validator "${id}"`,
    ),
  ];
  const drawDiffers = then.plan !== undefined && now.plan !== undefined && then.plan !== now.plan;
  return found.length === 0 && drawDiffers
    ? [
        "the draw (--seed, --gate, the version of gatespike, or a gate on a column that each build fills anew)",
      ]
    : found;
}

/** Refuses to trust an earlier answer of a validator whose changes could not be seen. */
export function requirePinned({ validators }: Inputs, feature: string): void {
  const [id] = Object.entries(validators).find(([, { pinned }]) => !pinned) ?? [];
  if (id === undefined) return;
  throw new GatespikeError(
    "validator-unpinned",
    `validator-unpinned: validator "${id}" names no file, so ${feature} could not tell when it changes. ` +
      "List the files that it runs under its `inputs`.",
  );
}
