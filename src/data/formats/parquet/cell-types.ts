// Reads and writes one value of each Parquet type.
import type { SchemaElement } from "hyparquet";
import { plainDecimal, shortestFloat32 } from "../numbers.js";
import type { Scalar } from "../tree/value.js";
import { fromInt96, fromIso, isoOf, toInt96, unitDigits } from "./times.js";

/** Between a cell's bytes, as PLAIN encoding has them, and its value. */
export interface CellType {
  /** What the column holds, in words. Two types of one name and width take each other's bytes. */
  name: string;
  type: Scalar["type"];
  read(bytes: Buffer): string;
  /** Undefined for text that is no value of this type. */
  write(text: string): Buffer | undefined;
  /** The order of statistics, where it is defined. */
  rank?(bytes: Buffer): number | bigint | Buffer;
}

const widths: Record<string, number> = {
  BOOLEAN: 1,
  INT32: 4,
  INT64: 8,
  INT96: 12,
  FLOAT: 4,
  DOUBLE: 8,
};

/** 0 where each value has its own length. */
export function widthOf({ type = "BYTE_ARRAY", type_length = 0 }: SchemaElement): number {
  return type === "FIXED_LEN_BYTE_ARRAY" ? type_length : (widths[type] ?? 0);
}

/** A type that is stored as a whole number. */
function whole(
  element: SchemaElement,
  { name, type, signed = true }: { name: string; type: Scalar["type"]; signed?: boolean },
  spell: (value: bigint) => string,
  parse: (text: string) => bigint | undefined,
): CellType {
  const bigEndian = element.type?.endsWith("BYTE_ARRAY") === true;
  const rank = (bytes: Buffer): bigint => {
    if (!bigEndian && bytes.length === 4)
      return BigInt(signed ? bytes.readInt32LE() : bytes.readUInt32LE());
    if (!bigEndian && bytes.length === 8)
      return signed ? bytes.readBigInt64LE() : bytes.readBigUInt64LE();
    const hex = (bigEndian ? bytes : Buffer.from(bytes).reverse()).toString("hex");
    return BigInt.asIntN(bytes.length * 8, BigInt(`0x0${hex}`));
  };
  const write = (text: string): Buffer | undefined => {
    const value = parse(text);
    if (value === undefined) return undefined;
    const width = widthOf(element) || (value.toString(2).length >> 3) + 1;
    const bytes = Buffer.from(
      BigInt.asUintN(width * 8, value)
        .toString(16)
        .padStart(width * 2, "0"),
      "hex",
    );
    return rank(bigEndian ? bytes : bytes.reverse()) === value ? bytes : undefined;
  };
  return {
    name,
    type,
    read: (bytes) => spell(rank(bytes)),
    write,
    ...(element.type === "INT96" ? {} : { rank }),
  };
}

function scaled(text: string, scale: number): bigint | undefined {
  const [units, fraction = ""] = plainDecimal(text)?.split(".") ?? [];
  if (units === undefined || /[1-9]/.test(fraction.slice(scale))) return undefined;
  return BigInt(units + fraction.slice(0, scale).padEnd(scale, "0"));
}

function integer(element: SchemaElement, bits: number, signed: boolean): CellType {
  const name = `${signed ? "" : "unsigned "}${bits}-bit integers`;
  return whole(element, { name, type: "number", signed }, String, (text) => {
    const value = scaled(text, 0);
    return value !== undefined && (signed ? BigInt.asIntN : BigInt.asUintN)(bits, value) === value
      ? value
      : undefined;
  });
}

function decimal(element: SchemaElement, precision: number, scale: number): CellType {
  if (!(scale >= 0 && scale <= precision && precision <= 1000))
    throw new Error("a decimal has an impossible precision");
  const name = `decimals of ${precision} digits, ${scale} of them after the point`;
  const spell = (value: bigint): string => plainDecimal(`${value}e-${scale}`) ?? String(value);
  return whole(element, { name, type: "number" }, spell, (text) => {
    const value = scaled(text, scale);
    return String(value).replace("-", "").length <= precision ? value : undefined;
  });
}

function float(width: 4 | 8): CellType {
  const rank = (bytes: Buffer): number =>
    width === 4 ? bytes.readFloatLE() : bytes.readDoubleLE();
  const read = (bytes: Buffer): string =>
    width === 4 ? shortestFloat32(rank(bytes)) : String(rank(bytes));
  const write = (text: string): Buffer | undefined => {
    const bytes = Buffer.alloc(width);
    bytes[width === 4 ? "writeFloatLE" : "writeDoubleLE"](Number(text));
    return Number.isFinite(rank(bytes)) || String(rank(bytes)) === text ? bytes : undefined;
  };
  return { name: `${width * 8}-bit floating-point numbers`, type: "number", read, write, rank };
}

function instant(element: SchemaElement, unit: keyof typeof unitDigits, zone: string): CellType {
  const digits = unitDigits[unit];
  const old = element.type === "INT96";
  const spell = (value: bigint): string =>
    (isoOf(old ? fromInt96(value) : value, digits) ?? value) + zone;
  return whole(
    element,
    { name: `timestamps in ${unit.toLowerCase()} that exist`, type: "date" },
    spell,
    (text) => {
      const value = fromIso(text, digits);
      return old && value !== undefined ? toInt96(value) : value;
    },
  );
}

function day(element: SchemaElement): CellType {
  const spell = (days: bigint): string => isoOf(days * 86_400n, 0)?.slice(0, -9) ?? String(days);
  return whole(element, { name: "dates that exist", type: "date" }, spell, (text) => {
    const seconds = fromIso(text, 0);
    return seconds !== undefined && seconds % 86_400n === 0n ? seconds / 86_400n : undefined;
  });
}

function timeOfDay(element: SchemaElement, unit: keyof typeof unitDigits): CellType {
  const digits = unitDigits[unit];
  const spell = (value: bigint): string => isoOf(value, digits)?.slice(11) ?? String(value);
  const parse = (text: string): bigint | undefined =>
    /^[\d:.]+$/.test(text) ? fromIso(`1970-01-01T${text}`, digits) : undefined;
  return whole(
    element,
    { name: `times of day in ${unit.toLowerCase()}`, type: "text" },
    spell,
    parse,
  );
}

const asBytes = (bytes: Buffer): Buffer => bytes;

const boolean: CellType = {
  name: "true or false",
  type: "boolean",
  read: (bytes) => String(bytes[0] === 1),
  write: (text) => Buffer.of(Number(text === "true")),
  rank: asBytes,
};

const text: CellType = {
  name: "text",
  type: "text",
  read: (bytes) => bytes.toString(),
  write: (value) => (/\p{Cs}/u.test(value) ? undefined : Buffer.from(value)),
  rank: asBytes,
};

const uuid: CellType = {
  name: "UUIDs",
  type: "text",
  read: (bytes) => bytes.toString("hex").replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"),
  write: (value) =>
    /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(value)
      ? Buffer.from(value.replaceAll("-", ""), "hex")
      : undefined,
  rank: asBytes,
};

/** Shown in hexadecimal. A cell can be emptied, or given another cell's value. */
function opaque(kind: string): CellType {
  return {
    name: `${kind} values, which can only be copied`,
    type: "text",
    read: (bytes) => bytes.toString("hex"),
    write: () => undefined,
  };
}

export function cellTypeOf(element: SchemaElement): CellType {
  const { type, logical_type: logical, converted_type: converted = "" } = element;
  const kind: string = logical?.type ?? converted;
  if (logical?.type === "DECIMAL") return decimal(element, logical.precision, logical.scale);
  if (kind === "DECIMAL") return decimal(element, element.precision ?? 0, element.scale ?? 0);
  if (kind === "DATE") return day(element);
  if (logical?.type === "TIMESTAMP")
    return instant(element, logical.unit, logical.isAdjustedToUTC ? "Z" : "");
  if (logical?.type === "TIME") return timeOfDay(element, logical.unit);
  if (logical?.type === "INTEGER") return integer(element, logical.bitWidth, logical.isSigned);
  const unit = kind.endsWith("MILLIS") ? "MILLIS" : "MICROS";
  if (kind.startsWith("TIMESTAMP_")) return instant(element, unit, "Z");
  if (kind.startsWith("TIME_")) return timeOfDay(element, unit);
  if (/^U?INT_/.test(kind))
    return integer(element, Number(kind.split("_")[1]), kind.startsWith("INT"));
  if (kind === "UUID") return uuid;
  if (type === "BYTE_ARRAY" && ["", "STRING", "UTF8", "ENUM", "JSON"].includes(kind)) return text;
  if (kind !== "") return opaque(kind);
  if (type === "BOOLEAN") return boolean;
  if (type === "INT96") return instant(element, "NANOS", "");
  if (type === "FLOAT" || type === "DOUBLE") return float(type === "FLOAT" ? 4 : 8);
  return type === "INT32" || type === "INT64"
    ? integer(element, widthOf(element) * 8, true)
    : opaque("binary");
}
