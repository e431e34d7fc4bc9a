// Fisher's exact test, in logarithms.
import type { Tally } from "./schema.js";

const logFactorials = [0];

function logFactorial(n: number): number {
  for (let next = logFactorials.length; next <= n; next++)
    logFactorials.push((logFactorials[next - 1] ?? 0) + Math.log(next));
  return logFactorials[n] ?? 0;
}

const logChoose = (n: number, k: number): number =>
  logFactorial(n) - logFactorial(k) - logFactorial(n - k);

/** The logarithm of the chance of exactly this table, given its margins. It is never above `logFisherLess`. */
export function logChance(a: Tally, b: Tally): number {
  return (
    logChoose(a.replayed, a.hits) +
    logChoose(b.replayed, b.hits) -
    logChoose(a.replayed + b.replayed, a.hits + b.hits)
  );
}

/** Sums away from the mode, where the terms only shrink. */
function logTail(a: Tally, b: Tally): number {
  let sum = 1;
  let term = 1;
  for (let own = a.hits, other = b.hits; term > sum * Number.EPSILON; own--, other++) {
    term *= (own * (b.replayed - other)) / ((a.replayed - own + 1) * (other + 1));
    sum += term;
  }
  return Math.min(0, logChance(a, b) + Math.log(sum));
}

/** The logarithm of `fisherLess`, which still orders tables whose p is too small for a double. */
export function logFisherLess(a: Tally, b: Tally): number {
  if (a.hits === a.replayed || b.hits === 0) return 0;
  if (a.hits * b.replayed <= b.hits * a.replayed) return logTail(a, b);
  return Math.log1p(-Math.exp(logTail({ ...b, hits: b.hits - 1 }, { ...a, hits: a.hits + 1 })));
}

/** Fisher's exact test: the one-sided p that `a` is caught at a lower rate than `b`. */
export function fisherLess(a: Tally, b: Tally): number {
  return Math.exp(logFisherLess(a, b));
}
