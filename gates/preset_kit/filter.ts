// Reads a check's filter, in SQL or pandas, as the `where` of one gate or of several.
import type { Scalar, Where } from "./claims.js";

const name = String.raw`col\("([^"]+)"\)|"([^"]+)"|\x60([^\x60]+)\x60|([\p{L}_][\p{L}\p{N}_]*)`;
const literal = String.raw`'(?:[^']|'')*'|"[^"]*"|-?\d+(?:\.\d+)?|true\b|false\b`;
const values = String.raw`==?\s*(${literal})|in\s*[([]((?:\s*(?:${literal})\s*,?)+)[)\]]|is\s+(null)\b`;
const signs = {
  comparison: new RegExp(String.raw`\s*(?:${name})\s*(?:${values})`, "iuy"),
  and: /\s*(?:and\b|&)/iy,
  or: /\s*(?:or\b|\|(?!\|))/iy,
  open: /\s*\(/y,
  close: /\s*\)/y,
  end: /\s*$/y,
};
const mostAlternatives = 8;

/** A record passes the filter if it matches any of these. Undefined for a filter that cannot be put so. */
export type Alternatives = Where[] | undefined;

function scalarOf(written: string): Scalar {
  if (/^['"]/.test(written)) return written.slice(1, -1).replaceAll("''", "'");
  return /^[tf]/i.test(written) ? /^t/i.test(written) : Number(written);
}

function both(left: Alternatives, right: Alternatives): Alternatives {
  if (!left || !right || left.length * right.length > mostAlternatives) return undefined;
  const pairs = left.flatMap((one) => right.map((other) => [one, other] as const));
  const clash = pairs.some(([one, other]) => Object.keys(one).some((field) => field in other));
  return clash ? undefined : pairs.map(([one, other]) => ({ ...one, ...other }));
}

export const allOf = (parts: readonly Alternatives[]): Alternatives => parts.reduce(both, [{}]);

/** Values of one field that are joined by `or` become one list, and so one gate. */
export function anyOf(parts: readonly Alternatives[]): Alternatives {
  if (parts.includes(undefined)) return undefined;
  const merged: Where[] = [];
  for (const where of parts.flatMap((part) => part ?? [])) {
    const [field = "", ...more] = Object.keys(where);
    const same = merged.find((other) => more.length === 0 && Object.keys(other).join() === field);
    if (same) same[field] = [...new Set([same[field] ?? null, where[field] ?? null].flat())];
    else merged.push({ ...where });
  }
  return merged.length > 0 && merged.length <= mostAlternatives ? merged : undefined;
}

class FilterReader {
  #at = 0;

  constructor(
    private readonly source: string,
    private readonly fieldOf: (column: string) => string | undefined,
  ) {}

  whole(): Alternatives {
    const read = this.#either();
    return this.#take(signs.end) ? read : undefined;
  }

  #take(sign: RegExp): RegExpExecArray | null {
    sign.lastIndex = this.#at;
    const found = sign.exec(this.source);
    if (found) this.#at = sign.lastIndex;
    return found;
  }

  #joined(sign: RegExp, read: () => Alternatives): Alternatives[] {
    const parts = [read()];
    while (this.#take(sign)) parts.push(read());
    return parts;
  }

  #either(): Alternatives {
    return anyOf(this.#joined(signs.or, () => allOf(this.#joined(signs.and, () => this.#one()))));
  }

  #one(): Alternatives {
    if (this.#take(signs.open)) {
      const inner = this.#either();
      return this.#take(signs.close) ? inner : undefined;
    }
    const [whole, called, quoted, ticked, bare = "", one, many, isNull] =
      this.#take(signs.comparison) ?? [];
    const field =
      whole === undefined ? undefined : this.fieldOf(called ?? quoted ?? ticked ?? bare);
    if (field === undefined) return undefined;
    const listed = many?.match(new RegExp(literal, "gi"))?.map(scalarOf);
    return [{ [field]: isNull ? null : (listed ?? scalarOf(one ?? "")) }];
  }
}

/**
 * The records that pass all of these filters. Each must be equalities, joined by `and` and `or`.
 * `fieldOf` gives the file's name for a column.
 */
export function alternativesOf(
  filters: readonly string[],
  fieldOf: (column: string) => string | undefined,
): Alternatives {
  const written = filters.filter((filter) => filter.trim() !== "");
  return allOf(written.map((filter) => new FilterReader(filter, fieldOf).whole()));
}

/** Whether a filter is one of the usual ways to switch a check off, such as `1 = 0`. */
export function neverHolds(filter: string): boolean {
  const [, left, right] = /^\s*(\d+)\s*==?\s*(\d+)\s*$/.exec(filter) ?? [];
  return Number(left ?? 0) !== Number(right ?? 0) || /^\s*false\s*$/i.test(filter);
}
