// Exact arithmetic on densities.

/** A density in plain decimal, without an exponent or trailing zeros. */
export function plainDecimal(density: number): string {
  const [digits = "", exponent] = String(density).split("e-");
  return exponent === undefined
    ? digits
    : `0.${"0".repeat(Number(exponent) - 1)}${digits.replace(".", "")}`;
}

/** halfUp(density × sites), on the decimal digits: in floating point 0.58 × 25 falls short of 14.5. */
export function countOf(density: number, sites: number): number {
  const [whole = "", fraction = ""] = plainDecimal(density).split(".");
  const scale = 10n ** BigInt(fraction.length);
  return Number((2n * BigInt(whole + fraction) * BigInt(sites) + scale) / (2n * scale));
}

/** The fewest defects whose share of the sites is above the tolerance. */
export function countAbove(tolerance: number, sites: number): number {
  const nearest = countOf(tolerance, sites);
  return nearest / sites > tolerance ? nearest : nearest + 1;
}

export function armId(gate: string, density: number): string {
  return `${gate}@${plainDecimal(density)}`;
}

/** Each density once, in order. Zero is the control, which always runs, and is no arm. */
export function armDensities(densities: readonly number[]): number[] {
  return [...new Set(densities)].filter((density) => density > 0).sort((a, b) => a - b);
}
