// Reads blockers from one JSON document.
import type { Blocker } from "../../base/blocker.js";
import { isMapping } from "../../base/mapping.js";
import type { JsonOutputConfig } from "../../config/output-schema.js";
import { blockerOf, partNames, Unreadable } from "./parts.js";

/** A value, with the way back up to the document. */
interface Found {
  value: unknown;
  key?: string;
  above?: Found;
}

/** One JSON document. Log lines before it are passed over. */
export function parseDocument(text: string): unknown {
  const start = /^[ \t]*[[{]/m.exec(text)?.index;
  if (start === undefined) throw new Unreadable("The output holds no JSON document.");
  try {
    return JSON.parse(text.slice(start));
  } catch (error) {
    throw new Unreadable("The output is not one whole JSON document.", { cause: error });
  }
}

/** The value at a dotted path. A key may hold dots itself. */
export function valueAt(value: unknown, path: string): unknown {
  if (path === "") return value;
  if (typeof value !== "object" || value === null) return undefined;
  const child = (key: string): unknown =>
    Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
  const dot = path.indexOf(".");
  return (
    child(path) ?? (dot < 0 ? undefined : valueAt(child(path.slice(0, dot)), path.slice(dot + 1)))
  );
}

const childrenOf = (above: Found): Found[] =>
  Object.entries(above.value ?? {}).map(([key, value]) => ({ value, key, above }));

function itemsAt(document: unknown, path: string): Found[] {
  const steps = path === "" ? [] : path.split(".");
  const absent = (): Unreadable =>
    new Unreadable(`The JSON has no list at ${path ? `"${path}"` : "its top"}.`);
  let found: Found[] = [{ value: document }];
  for (const key of steps.at(-1) === "*" ? steps : [...steps, "[]"]) {
    // A null stands for an empty list, as Go writes one.
    found = found.filter(({ value }) => value !== null);
    const canBeEntered = ({ value }: Found): boolean =>
      key === "[]" ? Array.isArray(value) : typeof value === "object";
    if (!found.every(canBeEntered)) throw absent();
    if (key === "*" || key === "[]") found = found.flatMap(childrenOf);
    else {
      // Tools leave an empty list out, so an absent one is no fault. A rejection without a blocker still is.
      const next = found.map((above) => ({ value: valueAt(above.value, key), key, above }));
      found = next.filter(({ value }) => value !== undefined);
    }
  }
  return found;
}

function partOf(item: Found | undefined, path: string): unknown {
  if (path.startsWith("^")) return partOf(item?.above, path.replace(/^\^\.?/, ""));
  return path === "$key" ? item?.key : valueAt(item?.value, path === "$value" ? "" : path);
}

export function readJson(
  text: string,
  { blockers = "", parts = {}, where = {} }: JsonOutputConfig,
): Blocker[] {
  const conditions = Object.entries(where);
  return itemsAt(parseDocument(text), blockers)
    .filter((item) => conditions.every(([path, wanted]) => partOf(item, path) === wanted))
    .map((item) => {
      if (!isMapping(item.value) && !parts.code)
        throw new Unreadable("An item of the JSON list is not an object.");
      return blockerOf(
        Object.fromEntries(partNames.map((name) => [name, partOf(item, parts[name] ?? name)])),
      );
    });
}
