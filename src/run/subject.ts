import { join } from "node:path";
import * as z from "zod";
import { digestOf, digestOfValue } from "../base/digest.js";
import { GatespikeError } from "../base/errors.js";
import { realPath } from "../base/files.js";
import { compareText } from "../base/text.js";
import { within } from "../config/document.js";
import { pairOf } from "../config/load.js";
import type { GateConfig } from "../config/schema.js";
import { corruptorDigest } from "../plan/find-corruptor.js";
import type { Planned } from "../plan/plan.js";
import type { Project } from "../plan/project.js";

export const subjectSchema = z.object({
  configuration: z.string(),
  /** `data` leaves out the configuration and the validators' own files, which `path: .` takes in. */
  corpora: z.record(z.string(), z.object({ digest: z.string(), data: z.string() })),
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
  const targets = new Set(gates.map(({ corruptor }) => corruptor.file));
  for (const id of used("corpus")) {
    const corpus = await project.corpus(id);
    const root = realPath(corpus.root);
    const data = corpus.files.filter((file) => corpus.isFile || targets.has(file) || !checks.has(join(root, file)));
    inputs.corpora[id] = { digest: corpus.digest, data: corpus.digestOf(data) };
  }
  return inputs;
}

export async function subjectOf({ project, plan }: Planned): Promise<Subject> {
  const inputs = await inputsOf(project, project.gates(plan.gates.map(({ id }) => id)));
  return { ...inputs, plan: digestOf(JSON.stringify(plan)) };
}

/** What differs between two subjects, in words. Empty when nothing does. */
export function differences(then: Inputs & { plan?: string }, now: Inputs & { plan?: string }): string[] {
  const changed = (noun: string, key: "corpora" | "validators"): string[] =>
    [...new Set([...Object.keys(then[key]), ...Object.keys(now[key])])]
      .filter((id) => then[key][id]?.digest !== now[key][id]?.digest)
      .map((id) => `${noun} "${id}"`);
  const found = [
    ...(then.configuration === now.configuration ? [] : ["the configuration"]),
    ...changed("corpus", "corpora"),
    ...changed("validator", "validators"),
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
