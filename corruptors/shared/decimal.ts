// Exact decimal numbers, so that no digit is lost to a double.

/** `units` × 10^-`scale`, exactly. */
export interface Decimal {
  units: bigint;
  scale: number;
}

const spelling = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,3}))?$/i;

export function parseDecimal(text: string): Decimal | undefined {
  const [, sign, whole, fraction = "", exponent = "0"] = spelling.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const exact = {
    units: BigInt(`${sign}${whole}${fraction}`),
    scale: fraction.length - Number(exponent),
  };
  return exact.scale < 0 ? { units: floorAt(exact, 0), scale: 0 } : exact;
}

export function spellDecimal({ units, scale }: Decimal): string {
  const digits = String(units < 0n ? -units : units).padStart(scale + 1, "0");
  const point = digits.length - scale;
  return `${units < 0n ? "-" : ""}${digits.slice(0, point)}${scale > 0 ? "." : ""}${digits.slice(point)}`;
}

/** The most units of 10^-`scale` that are not above the number. */
export function floorAt(number: Decimal, scale: number): bigint {
  if (scale >= number.scale) return number.units * 10n ** BigInt(scale - number.scale);
  const divisor = 10n ** BigInt(number.scale - scale);
  return number.units / divisor - (number.units % divisor < 0n ? 1n : 0n);
}

/** Compares two numbers in plain decimal, also where doubles cannot tell them apart. */
export function compareDigits(a: string, b: string): number {
  const rough = Number(a) - Number(b);
  if (rough || a === b) return Math.sign(rough || 0);
  const left = parseDecimal(a);
  const right = parseDecimal(b);
  if (!left || !right) return Number.NaN;
  const scale = Math.max(left.scale, right.scale);
  return Math.sign(Number(floorAt(left, scale) - floorAt(right, scale)));
}

export function decimalsOf(digits: string): number {
  const point = digits.indexOf(".");
  return point < 0 ? 0 : digits.length - point - 1;
}
