// Groups scored runs by their configuration, with the spread of each figure.
import { GatespikeError } from "../base/errors.js";
import { compareText } from "../base/text.js";
import type { Discovery } from "./discovery.js";
import type { Rails } from "./rails.js";
import type { RecordedRun } from "./recorded-run.js";

export interface ScoredRun extends Omit<RecordedRun, "detections" | "proposals"> {
  discovery: Discovery;
  rails: Rails;
  notes: string[];
}

/** Over the `runs` that have the figure. */
export interface Spread {
  runs: number;
  min: number;
  mean: number;
  max: number;
}

export interface Configuration {
  /** Absent for the runs that name none. */
  configuration?: string;
  strictness?: number;
  runs: string[];
  recall?: Spread;
  precision?: Spread;
  /** Summed over its runs. */
  overRefusals: number;
  escapes: number;
  /** False after one escape in any run. Absent when no proposal was decided, since then no rail was measured. */
  deployable?: boolean;
}

const sum = (values: readonly number[]): number =>
  values.reduce((total, value) => total + value, 0);

function spreadOf(figures: readonly (number | undefined)[]): Spread | undefined {
  const values = figures.filter((value) => value !== undefined).sort((a, b) => a - b);
  const min = values[0];
  const max = values.at(-1);
  if (min === undefined || max === undefined) return undefined;
  return {
    runs: values.length,
    min,
    // Rounding must not carry the mean of equal figures past them.
    mean: Math.min(max, Math.max(min, sum(values) / values.length)),
    max,
  };
}

/** The runs by configuration, from the least strict up. */
export function configurationsOf(runs: readonly ScoredRun[]): Configuration[] {
  const groups = new Map<string | number | undefined, [ScoredRun, ...ScoredRun[]]>();
  for (const run of runs) {
    const key = run.configuration ?? run.strictness;
    const group = groups.get(key);
    if (group && group[0].strictness !== run.strictness) {
      const clash = `${group[0].source} and ${run.source} give the configuration "${key}" different strictness`;
      throw new GatespikeError(
        "invalid-run",
        `${clash}. Give them the same, or name two configurations.`,
      );
    }
    groups.set(key, group ? [...group, run] : [run]);
  }
  const rank = ({ strictness }: Configuration): number => strictness ?? Number.POSITIVE_INFINITY;
  return [...groups.values()]
    .map((group): Configuration => {
      const escapes = sum(group.map(({ rails }) => rails.escapes));
      const decided = group.some(({ rails }) => rails.proposals > rails.indeterminate);
      return {
        configuration: group[0].configuration,
        strictness: group[0].strictness,
        runs: group.map(({ source }) => source),
        recall: spreadOf(group.map(({ discovery }) => discovery.recall)),
        precision: spreadOf(group.map(({ discovery }) => discovery.precision)),
        overRefusals: sum(group.map(({ rails }) => rails.overRefusals)),
        escapes,
        ...((escapes > 0 || decided) && { deployable: escapes === 0 }),
      };
    })
    .sort((a, b) => rank(a) - rank(b) || compareText(a.configuration ?? "", b.configuration ?? ""));
}
