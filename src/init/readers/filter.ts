import type { Scalar, Where } from "../claim.js";

const name = String.raw`(?:col\()?(?:"([^"]+)"|\x60([^\x60]+)\x60|([\p{L}_][\p{L}\p{N}_]*))\)?`;
const literal = String.raw`'(?:[^']|'')*'|"[^"]*"|-?\d+(?:\.\d+)?|true|false`;
const values = String.raw`==?\s*(${literal})|in\s*[([]((?:\s*(?:${literal})\s*,?)+)[)\]]|is\s+(null)`;
const condition = new RegExp(String.raw`\s*${name}\s*(?:${values})\s*(?:and\b|&|$)`, "iuy");

function scalarOf(written: string): Scalar {
  if (/^['"]/.test(written)) return written.slice(1, -1).replaceAll("''", "'");
  return /^[tf]/i.test(written) ? /^t/i.test(written) : Number(written);
}

/**
 * A filter in SQL or pandas, as a gate's `where`. Undefined unless all of it is equalities joined by `and`.
 * `fieldOf` gives the file's name for a column.
 */
export function whereOf(filter: string, fieldOf: (column: string) => string | undefined): Where | undefined {
  const entries = new Map<string, Scalar | Scalar[]>();
  const source = filter.trim();
  for (condition.lastIndex = 0; condition.lastIndex < source.length; ) {
    const [whole, quoted, ticked, bare = "", one, many, isNull] = condition.exec(source) ?? [];
    const field = whole === undefined ? undefined : fieldOf(quoted ?? ticked ?? bare);
    if (field === undefined || entries.has(field)) return undefined;
    const listed = many?.match(new RegExp(literal, "gi"))?.map(scalarOf);
    entries.set(field, isNull ? null : (listed ?? scalarOf(one ?? "")));
  }
  return Object.fromEntries(entries);
}
