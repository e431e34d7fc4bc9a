// Converts between Parquet's stored times and ISO text.

/** Times as whole numbers of a unit that has this many decimals of a second. */
export const unitDigits = { MILLIS: 3, MICROS: 6, NANOS: 9 };

function floorSplit(value: bigint, unit: bigint): [whole: bigint, rest: bigint] {
  const rest = ((value % unit) + unit) % unit;
  return [(value - rest) / unit, rest];
}

/** "2020-01-31T12:00:00.250", with no fraction where it is zero. Undefined past the range of a Date. */
export function isoOf(value: bigint, digits: number): string | undefined {
  const [seconds, rest] = floorSplit(value, 10n ** BigInt(digits));
  const date = new Date(Number(seconds) * 1000);
  if (Number.isNaN(date.getTime())) return undefined;
  const fraction =
    rest === 0n
      ? ""
      : `.${String(rest)
          .padStart(digits, "0")
          .replace(/(000)+$/, "")}`;
  return date.toISOString().slice(0, -5) + fraction;
}

const iso = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(?:\.(\d+))?(Z|[+-]\d\d:\d\d)?)?$/;

/** Undefined for a day that does not exist, and for a fraction finer than the unit. */
export function fromIso(text: string, digits: number): bigint | undefined {
  const [, day, time = "00:00", seconds = ":00", fraction = "", zone = "Z"] = iso.exec(text) ?? [];
  const local = `${day}T${time}${seconds}`;
  const instant = Date.parse(local + zone);
  if (Number.isNaN(instant) || !new Date(`${local}Z`).toISOString().startsWith(local))
    return undefined;
  if (/[1-9]/.test(fraction.slice(digits))) return undefined;
  return (
    BigInt(instant / 1000) * 10n ** BigInt(digits) +
    BigInt(fraction.slice(0, digits).padEnd(digits, "0"))
  );
}

const nanosPerDay = 86_400_000_000_000n;
const julianEpoch = 2_440_588n;

/** INT96 holds a Julian day above the nanoseconds of that day. */
export function fromInt96(value: bigint): bigint {
  return ((value >> 64n) - julianEpoch) * nanosPerDay + BigInt.asIntN(64, value);
}

export function toInt96(nanos: bigint): bigint {
  const [days, rest] = floorSplit(nanos, nanosPerDay);
  return ((days + julianEpoch) << 64n) | rest;
}
