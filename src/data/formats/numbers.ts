// Spells numbers, whatever holds them.

const spelling = /^([+-]?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d{1,3}))?$/;

/** "+1.50e3" as "1500", and "1.10" as it is. No digit passes through a double. */
export function plainDecimal(text: string): string | undefined {
  if (/^-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(text)) return text;
  const [, sign, whole = "", fraction = "", exponent = "0"] = spelling.exec(text) ?? [];
  if (whole + fraction === "") return undefined;
  const point = whole.length + Number(exponent);
  const digits = "0".repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, "0");
  const before = digits.slice(0, Math.max(0, point));
  const after = digits.slice(Math.max(0, point));
  return `${sign === "-" ? "-" : ""}${before.replace(/^0+/, "") || "0"}${after && `.${after}`}`;
}

/** The fewest digits that a 32-bit float reads back as this value. */
export function shortestFloat32(value: number): string {
  const rounded = Math.fround(value);
  for (let digits = 1; digits < 10; digits++) {
    const short = Number(rounded.toPrecision(digits));
    if (Math.fround(short) === rounded) return String(short);
  }
  return String(rounded);
}
