// What calibration's figures are held against. Nothing here comes from the product.

/** The chance that `interval` holds `truth`, summed over every count of hits in `n` independent replays. */
export function exactCoverage(interval, n, truth) {
  // In logarithms, since 0.1 to the power of 360 is too small for a double.
  let logChance = n * Math.log(1 - truth);
  let sum = 0;
  for (let hits = 0; hits <= n; hits++) {
    const [low, high] = interval({ hits, replayed: n });
    if (low <= truth && truth <= high) sum += Math.exp(logChance);
    logChance += Math.log(((n - hits) / (hits + 1)) * (truth / (1 - truth)));
  }
  return sum;
}

/**
 * Pearson's chi-squared of how often each site was drawn, in bins of `width` sites, with the range that holds 99.9% of
 * uniform draws (Wilson and Hilferty's approximation). Both tails count: too even a draw is not random either.
 */
export function uniformity(draws, width, perInstance) {
  const bins = new Float64Array(draws.length / width);
  for (const [site, count] of draws.entries()) bins[Math.floor(site / width)] += count;
  const expected = bins.reduce((sum, count) => sum + count) / bins.length;
  const pearson = bins.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
  // An instance draws no site twice, which lessens the spread by this factor.
  const statistic = (pearson * (draws.length - 1)) / (draws.length - perInstance);
  const freedom = bins.length - 1;
  const quantile = (z) => freedom * (1 - 2 / (9 * freedom) + z * Math.sqrt(2 / (9 * freedom))) ** 3;
  return { statistic, freedom, range: [quantile(-3.2905), quantile(3.2905)] };
}
