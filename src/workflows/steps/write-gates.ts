// `survey --write`: writes a survey's gates to gatespike.yaml, or adds them to the configuration that is there.

import { isUtf8 } from "node:buffer";
import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  readFileSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { GatespikeError, messageOf } from "../../base/errors.js";
import { counted, shellWord } from "../../base/text.js";
import { type CorpusConfig, corpusSchema } from "../../config/corpus-schema.js";
import { isProgram, located, shown } from "../../config/document.js";
import { configNames, loadUngated } from "../../config/load.js";
import type { Config, CorruptorConfig, GateConfig } from "../../config/schema.js";
import { derives } from "../../config/validator-schema.js";
import { openDataset } from "../../data/backends/open.js";
import type { Dataset } from "../../data/dataset.js";
import { projectFrom } from "../../init/derive/open.js";
import { configText } from "../../init/render.js";
import { durationOf } from "../../init/sampling.js";
import { type Additions, additionsFor, type NewGate } from "../../init/survey/additions.js";
import { answeredCells } from "../../init/survey/answered.js";
import { extendedText } from "../../init/survey/extend.js";
import { firedGates, sourceOf } from "../../init/survey/fired-gates.js";
import { surveyLayout } from "../../init/survey/layout.js";
import { DefectMaker } from "../../plan/defect-maker.js";
import { writeWhole } from "../../store/files.js";
import type { Survey, SurveyCell } from "../../survey/schema.js";
import { type Firing, fireChecks } from "./fire-checks.js";

function refusal(file: string, reason: string, cause?: unknown): GatespikeError {
  return new GatespikeError("config-not-extended", `${shown(file)} was left as it is: ${reason}`, {
    cause,
  });
}

/** The configuration that --write would add to, if there is one. Ask before a survey, so that a refusal costs no calls. */
export async function configToExtend(root: string, named?: string): Promise<Config | undefined> {
  const found = named ?? configNames.map((name) => join(root, name)).find(existsSync);
  if (found === undefined) return undefined;
  const file = resolve(found);
  if (isProgram(file))
    throw refusal(
      file,
      "it is a program, and --write adds only to YAML or JSON. Leave out --write, and take each gate's `corruptor` from survey.json.",
    );
  const config = await loadUngated(file);
  if (!isUtf8(readFileSync(file))) throw refusal(file, "it is not UTF-8. Save it so.");
  return config;
}

function makersFor(survey: Survey, root: string, config?: Config) {
  const datasets = new Map<string, Dataset>();
  return async ({ id, corpus, corruptor }: SurveyCell): Promise<DefectMaker> => {
    const written = survey.corpora.find((one) => one.id === corpus)?.settings;
    const settings = written ? corpusSchema.parse(written) : config?.corpora[corpus];
    const dataset = datasets.get(corpus) ?? (await openDataset(settings as CorpusConfig, root));
    datasets.set(corpus, dataset);
    return DefectMaker.open(id, corruptor as CorruptorConfig, dataset, root);
  };
}

interface Derived {
  /** Those on built tables name the corpus that they are built from, as the survey's cells do. */
  gates: GateConfig[];
  /** For checks that no gate can be derived for. */
  found: NewGate[];
  /** Sentences on the checks that still have no gate, each with a space before it. */
  lacking: string;
}

function lackingWords({ unfired, untried }: Firing): string {
  const sentences = [
    unfired.length > 0 && ` No defect was found that fires ${unfired.join(", ")}.`,
    untried.length > 0 &&
      ` No defect was tried for ${untried.join(", ")}, since the untouched tables do not pass.`,
  ];
  return sentences.filter(Boolean).join("");
}

function cutShortWords({ onOneDefect }: Additions): string {
  if (onOneDefect === 0) return "";
  return ` The budget left ${counted(onOneDefect, "gate")} with only one defect to go by. If such a gate blocks as off-target, widen its \`expect\`, or delete it and survey with a larger --budget.`;
}

async function derivedBy(config: Config | undefined, signal: AbortSignal): Promise<Derived> {
  if (!config || !Object.values(config.validators).some(derives))
    return { gates: [], found: [], lacking: "" };
  const project = await projectFrom(config, signal, { mayLackGates: true });
  try {
    const firing = await fireChecks(project, signal);
    const taken = [...project.config.gates.map(({ id }) => id), ...config.retired];
    const found = firedGates(firing.fired, config, taken);
    const gates = project.derived.map((gate) =>
      project.isBuilt(gate.corpus ?? "")
        ? { ...gate, corpus: sourceOf(config, gate.validator) }
        : gate,
    );
    const written = found.map(({ settings }) => settings as GateConfig);
    return { gates: [...gates, ...written], found, lacking: lackingWords(firing) };
  } finally {
    await project.close();
  }
}

function extend(config: Config, additions: Additions): void {
  // A link stays a link.
  const file = realpathSync(config.source);
  const { mode } = statSync(file);
  try {
    const text = extendedText(readFileSync(file, "utf8"), config, additions);
    accessSync(file, constants.W_OK);
    writeWhole(file, [text], `${file}.${process.pid}.draft`);
  } catch (error) {
    throw refusal(config.source, messageOf(located(error, config.source)), error);
  }
  chmodSync(file, mode);
}

interface WriteRequest {
  /** How long one call of the check took, which sizes the sample. */
  callMs: number;
  /** What -c named. */
  named?: string;
  signal?: AbortSignal;
}

/** Gives a sentence on what it did. */
export async function writeGates(
  survey: Survey,
  { callMs, named, signal = new AbortController().signal }: WriteRequest,
): Promise<string> {
  const root = resolve(survey.directory);
  const config = await configToExtend(root, named);
  const answered = await answeredCells(survey, makersFor(survey, root, config));
  const { gates: derived, found, lacking } = await derivedBy(config, signal);
  if (answered.length + found.length === 0)
    return `No check answered any defect, so there is no gate to write.${lacking}`;

  const additions = additionsFor(survey, answered, { root, config, derived, callMs });
  additions.gates.push(...found);
  const file = config?.source ?? join(root, "gatespike.yaml");
  if (additions.gates.length === 0)
    return `${shown(file)} has every gate already, so nothing was added.${lacking}`;
  if (config) extend(config, additions);
  else writeFileSync(file, configText(surveyLayout(additions), [], root), { flag: "wx" });

  const isFoundByRun = configNames.find((name) => existsSync(name)) === shown(file);
  const command = isFoundByRun ? "gatespike run" : `gatespike run -c ${shellWord(shown(file))}`;
  const gates = counted(additions.gates.length, "gate");
  return `${config ? "Added" : "Wrote"} ${gates} to ${shown(file)}.${lacking}${cutShortWords(additions)} Measuring takes ${durationOf(additions.sampling.seconds)}: ${command}`;
}
