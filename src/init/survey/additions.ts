// Works out what a configuration lacks of a survey's gates: the corpora, the validators and the gates themselves.
import { basename, extname, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { pairOf, whereOf } from "../../config/load.js";
import type { Config, Expect, GateConfig } from "../../config/schema.js";
import { derives, validatorSchema } from "../../config/validator-schema.js";
import { isStaged } from "../../config/versions.js";
import type { Survey } from "../../survey/schema.js";
import type { Settings } from "../claim.js";
import { idOf, Names } from "../names.js";
import { ownSampling, type Sampling, samplingFor, type TimedSampling } from "../sampling.js";
import type { AnsweredCell } from "./answered.js";
import { covers } from "./covered.js";
import { withExitCodeValidators } from "./silent.js";

export interface NewGate {
  /** As the configuration will have them. */
  settings: Settings & { id: string };
  comments: string[];
}

export interface Additions {
  corpora: Map<string, Settings>;
  validators: Map<string, Settings>;
  gates: NewGate[];
  sampling: TimedSampling;
  /** How many of the gates expect what a single defect drew. */
  onOneDefect: number;
}

/** Without the keys that have no value, as a file would give it back. */
const plain = <T>(value: T): T => JSON.parse(JSON.stringify(value));
const isSame = (one: unknown, other: unknown): boolean =>
  isDeepStrictEqual(plain(one), plain(other));

/** The id that the configuration has for each corpus or validator of the survey, and the entries that it lacks. */
function placed(
  wanted: readonly { id: string; settings?: Settings }[],
  existing: Readonly<Record<string, Settings>>,
  normal: (settings: Settings) => unknown,
): { ids: Map<string, string>; added: Map<string, Settings> } {
  const names = new Names(Object.keys(existing));
  const ids = new Map<string, string>();
  const added = new Map<string, Settings>();
  for (const { id, settings } of wanted) {
    const equal = settings
      ? Object.entries(existing).find(([, other]) => isSame(normal(other), normal(settings)))?.[0]
      : id;
    const name = equal ?? names.take(id);
    if (equal === undefined && settings) added.set(name, settings);
    ids.set(id, name);
  }
  return { ids, added };
}

function hasGate(config: Config, pair: object, corruptor: Settings): boolean {
  const defectOf = (gate: GateConfig): Settings => ({
    file: corruptor.file,
    ...gate.corruptor,
    where: whereOf(gate),
    expect: undefined,
  });
  return config.gates.some(
    (gate) => isSame(pairOf(config, gate), pair) && isSame(defectOf(gate), corruptor),
  );
}

/** A written gate that took a derived one's place counts too. */
function isDerivedFor(config: Config, gate: GateConfig, pair: object): boolean {
  const own = pairOf(config, gate);
  return isSame(own, pair) && derives(config.validators[own.validator]);
}

function wordsOf({ cell: { file, field, defect } }: AnsweredCell): string[] {
  const table = file.replace(/\*.*/s, "");
  return [basename(table, extname(table)), field ?? "", defect];
}

/** Other records may draw other words, and a survey that was cut short has not asked. */
function restsOnOneDefect(
  { expect, complaints, sites = 1 }: AnsweredCell,
  survey: Survey,
): boolean {
  const isNarrow = expect !== undefined && !expect.any;
  return !survey.complete && isNarrow && complaints.length === 1 && sites > 1;
}

function commentsOn(one: AnsweredCell, survey: Survey): string[] {
  const { cell, expect, isSilent } = one;
  const remarks = [
    cell.rule.replace(/\.?$/, "."),
    cell.result === "partly" &&
      "The survey saw some of these defects get through, so expect misses.",
    cell.result === "unenforced" &&
      "The check complained but accepted the data, so expect `unenforced`.",
    expect?.any && "Its complaints had nothing in common, so any counts.",
    restsOnOneDefect(one, survey) && "Its `expect` rests on one defect, so it may be too narrow.",
    isSilent && "The check rejected it without a word, so only its exit code is read.",
  ];
  return [remarks.filter(Boolean).join(" ")];
}

function shortest(expect: Expect | undefined): Expect | string | undefined {
  return expect?.code !== undefined && isSame(expect, { code: expect.code }) ? expect.code : expect;
}

/** The keys in which a gate's sample differs from the run's. */
function sampleOf({ sites }: AnsweredCell, sampling: Sampling, config?: Config): Settings {
  // No gate of a survey has a tolerance.
  const policy = config?.policy === "dosed" ? "overall" : undefined;
  if (sites === undefined) return { policy };
  const { densities, instances, replayLimit } = sampling;
  const run = { densities, instances, replayLimit };
  const own = { ...run, ...ownSampling({ sites }, { ...run, floor: config?.floor ?? 0.5 }) };
  const inherited = config ?? sampling;
  const differing = Object.entries(own).filter(
    ([key, value]) => !isSame(value, inherited[key as keyof Sampling]),
  );
  return { ...Object.fromEntries(differing), policy };
}

interface Around {
  /** The folder that paths start from. */
  root: string;
  /** The configuration that is there already. */
  config?: Config;
  /** The gates that its presets derive. */
  derived: readonly GateConfig[];
  /** How long one call takes. */
  callMs: number;
}

export function additionsFor(
  survey: Survey,
  cells: readonly AnsweredCell[],
  { root, config, derived, callMs }: Around,
): Additions {
  const { answered, validators: asked } = withExitCodeValidators(survey, cells, config);
  const corpora = placed(
    survey.corpora.filter(({ id }) => answered.some(({ cell }) => cell.corpus === id)),
    config?.corpora ?? {},
    // What a corpus says of its source changes no call.
    ({ path, sourceUrl: _url, class: _class, ...reading }) => [
      resolve(root, String(path)),
      reading,
    ],
  );
  const validators = placed(
    asked.filter(({ id }) => answered.some(({ validator }) => validator === id)),
    config?.validators ?? {},
    (settings) => validatorSchema.parse(settings),
  );
  const pairFor = ({ cell, validator }: AnsweredCell) => ({
    corpus: corpora.ids.get(cell.corpus),
    validator: validators.ids.get(validator),
  });
  const isRetired = (one: AnsweredCell) => config?.retired.includes(idOf(...wordsOf(one)));
  const existing = [...(config?.gates ?? []), ...derived];
  const isMeasured = (one: AnsweredCell) =>
    config !== undefined &&
    (hasGate(config, pairFor(one), one.cell.corruptor) ||
      existing.some((gate) => isDerivedFor(config, gate, pairFor(one)) && covers(gate, one)));
  const lacking = answered.filter((one) => !isMeasured(one) && !isRetired(one));

  const cost = { start: 0, call: callMs, cells: 0 };
  const sized = lacking.map(({ sites, cell }) => ({ sites, isMixed: cell.result === "partly" }));
  const stopping = config && { staged: isStaged(config), floor: config.floor };
  const sampling = samplingFor([{ found: { cost }, gates: sized, cells: 0 }], stopping);
  // A written gate with a derived gate's id would replace it.
  const names = new Names([...existing.map(({ id }) => id), ...(config?.retired ?? [])]);
  const gates = lacking.map((one): NewGate => {
    const settings = {
      id: names.take(...wordsOf(one)),
      // Named even where there is only one, so that another can be added later.
      ...pairFor(one),
      corruptor: { ...one.cell.corruptor, expect: shortest(one.expect) },
      ...sampleOf(one, sampling, config),
    };
    return { settings: plain(settings), comments: commentsOn(one, survey) };
  });
  const onOneDefect = lacking.filter((one) => restsOnOneDefect(one, survey)).length;
  return { corpora: corpora.added, validators: validators.added, gates, sampling, onOneDefect };
}
