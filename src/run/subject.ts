import { join } from "node:path";
import picomatch from "picomatch";
import * as z from "zod";
import { digestOf, digestOfValue } from "../base/digest.js";
import { GatespikeError } from "../base/errors.js";
import { realPath } from "../base/files.js";
import { compareText } from "../base/text.js";
import { within } from "../config/document.js";
import { pairOf } from "../config/load.js";
import type { GateConfig } from "../config/schema.js";
import { corpusDigest } from "../corpus/corpus.js";
import { looksLikeTable } from "../corpus/formats/open.js";
import { corruptorDigest } from "../plan/find-corruptor.js";
import type { Planned } from "../plan/plan.js";
import type { Project } from "../plan/project.js";

export const subjectSchema = z.object({
  configuration: z.string(),
  corpora: z.record(
    z.string(),
    z.object({
      digest: z.string(),
      /** Of the files that hold records. `path: .` takes in scripts, settings and logs too. */
      data: z.string(),
      /** Each file's own digest, so that a change can be named. */
      files: z.record(z.string(), z.string()).optional(),
    }),
  ),
  validators: z.record(z.string(), z.object({ digest: z.string(), pinned: z.boolean() })),
  plan: z.string(),
});

/** The digests of what a run measured. Answers carry over only between runs with one subject. */
export type Subject = z.infer<typeof subjectSchema>;
export type Inputs = Omit<Subject, "plan">;

/** Of the settings as they were read, so that a comment changes nothing, and of the corruptor modules they name. */
function configurationDigest({ config, directory }: Project): string {
  const { source: _source, ...settings } = config;
  const uses = config.gates.flatMap((gate) => [gate.corruptor, ...(gate.decoys ?? [])]).map(({ use }) => use);
  return digestOfValue([settings, uses.map((use) => corruptorDigest(use, directory))]);
}

/** The digests of the configuration, and of the corpora and validators that these gates use. */
export async function inputsOf(project: Project, gates: readonly GateConfig[]): Promise<Inputs> {
  const { config } = project;
  const used = (key: "corpus" | "validator"): string[] =>
    [...new Set(gates.map((gate) => pairOf(config, gate)[key]))].sort(compareText);
  const inputs: Inputs = { configuration: configurationDigest(project), corpora: {}, validators: {} };
  const checks = new Set([realPath(config.source)]);
  for (const id of used("validator")) {
    const validator = await project.validator(id);
    const { digest, pinned, files } = await within(config.source, ["validators", id], () => validator.identity());
    inputs.validators[id] = { digest, pinned };
    for (const file of files) checks.add(realPath(file));
  }
  const targets = gates.flatMap(({ corruptor }) => corruptor.file ?? []);
  const isTarget = picomatch(targets, { dot: true });
  for (const id of used("corpus")) {
    const corpus = await project.corpus(id);
    const root = realPath(corpus.root);
    const digests = corpus.digests();
    const isData = (file: string): boolean =>
      corpus.isFile || isTarget(file) || (looksLikeTable(file) && !checks.has(join(root, file)));
    const data = corpusDigest(digests.filter(([file]) => isData(file)));
    inputs.corpora[id] = { digest: corpus.digest, data, files: Object.fromEntries(digests) };
  }
  return inputs;
}

export async function subjectOf({ project, plan }: Planned): Promise<Subject> {
  const inputs = await inputsOf(project, project.gates(plan.gates.map(({ id }) => id)));
  return { ...inputs, plan: digestOf(JSON.stringify(plan)) };
}

function changedKeys<T>(then: Record<string, T>, now: Record<string, T>, digest: (value: T) => string): string[] {
  const [before, after] = [then, now].map(
    (all) => new Map(Object.entries(all).map(([key, value]) => [key, digest(value)])),
  );
  return Object.keys({ ...then, ...now }).filter((key) => before?.get(key) !== after?.get(key));
}

/** What differs between two subjects, in words. Empty when nothing does. */
export function differences(then: Inputs & { plan?: string }, now: Inputs & { plan?: string }): string[] {
  const filesOf = (id: string): string => {
    const [before, after] = [then.corpora[id]?.files, now.corpora[id]?.files];
    const names = before && after ? changedKeys(before, after, String) : [];
    return names.length === 0 ? "" : ` (${names.slice(0, 3).join(", ")}${names.length > 3 ? " and more" : ""})`;
  };
  const found = [
    ...(then.configuration === now.configuration ? [] : ["the configuration"]),
    ...changedKeys(then.corpora, now.corpora, ({ digest }) => digest).map((id) => `corpus "${id}"${filesOf(id)}`),
    ...changedKeys(then.validators, now.validators, ({ digest }) => digest).map((id) => `validator "${id}"`),
  ];
  const drawDiffers = then.plan !== undefined && now.plan !== undefined && then.plan !== now.plan;
  return found.length === 0 && drawDiffers ? ["the draw (--seed, --gate or the version of gatespike)"] : found;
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
