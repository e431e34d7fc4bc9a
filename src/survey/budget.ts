// How far a survey may go: so many calls, or for so long.
import { GatespikeError } from "../base/errors.js";

/** The limit that was not given is infinite. */
export interface Budget {
  calls: number;
  ms: number;
}

const unitMs = { s: 1000, m: 60_000, h: 3_600_000 };

export function budgetFrom(text: string): Budget {
  if (/^[1-9]\d*$/.test(text)) return { calls: Number(text), ms: Infinity };
  const [, amount, unit] = /^(\d+(?:\.\d+)?)([smh])$/.exec(text) ?? [];
  if (Number(amount) > 0)
    return { calls: Infinity, ms: Number(amount) * unitMs[unit as keyof typeof unitMs] };
  throw new GatespikeError(
    "invalid-argument",
    `--budget must be a number of calls, such as 300, or a time, such as 90s, 5m or 1h, not "${text}".`,
  );
}
