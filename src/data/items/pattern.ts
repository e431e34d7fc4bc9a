// Fields in which `*` stands for each item of a list or each key of an object.
import type { Json } from "../change.js";

/** The field that is a record's key in its object, or, after a `*`, an item's key. */
export const keyField = "$key";

/** A place in a list, from 0, or a key in an object. */
export type Step = number | string;

/** A value that a pattern led to. */
export interface Match {
  /** What each `*` stood for. */
  steps: Step[];
  value: Json;
}

export const hasStar = (field: string): boolean => field.split(".").includes("*");

/** A field up to its last `*`: "turns.*" of "turns.*.text". Empty if it has none. */
export function itemsPart(field: string): string {
  const parts = field.split(".");
  return parts.slice(0, parts.lastIndexOf("*") + 1).join(".");
}

/** Whether `field` is `outer`, or lies within it. Everything lies within "". */
export function isWithin(field: string, outer: string): boolean {
  return outer === "" || field === outer || field.startsWith(`${outer}.`);
}

/** What stands before each `*`: "models" and "models.*.prices". */
export function containersOf(field: string): string[] {
  const parts = field.split(".");
  return parts.flatMap((part, at) => (part === "*" ? [parts.slice(0, at).join(".")] : []));
}

/** The field with a step in the place of each `*`. */
export function filled(field: string, steps: readonly Step[]): string {
  let next = 0;
  return field
    .split(".")
    .map((part) => (part === "*" ? (steps[next++] ?? part) : part))
    .join(".");
}

/** Tells the concrete paths that a field stands for. A key may hold dots, so a `*` may span them. */
export function pathTest(field: string): (path: string) => boolean {
  if (!hasStar(field)) return (path) => path === field;
  const wanted = field.split(".");
  return (path) => {
    // How many of the wanted parts the path's parts so far can have used up.
    let reached = new Set([0]);
    for (const part of path.split(".")) {
      const next = new Set<number>();
      for (const at of reached) {
        if (wanted[at] === "*" || wanted[at] === part) next.add(at + 1);
        if (wanted[at - 1] === "*") next.add(at);
      }
      reached = next;
    }
    return reached.has(wanted.length);
  };
}

export function entriesOf(value: Json): Iterable<[Step, Json]> {
  if (value === null || typeof value !== "object") return [];
  return Array.isArray(value) ? value.entries() : Object.entries(value);
}

function childOf(value: Json, key: string): Json | undefined {
  if (value === null || typeof value !== "object") return undefined;
  if (Array.isArray(value)) return /^\d+$/.test(key) ? value[Number(key)] : undefined;
  return Object.hasOwn(value, key) ? value[key] : undefined;
}

/** All that these parts of a field lead to. As in a table, a key that holds a dot wins over a longer way round. */
export function matchesIn(value: Json, parts: readonly string[], steps: Step[] = []): Match[] {
  if (parts.length === 0) return [{ steps, value }];
  if (parts[0] === "*") {
    const rest = parts.slice(1);
    return [...entriesOf(value)].flatMap(([step, item]) => matchesIn(item, rest, [...steps, step]));
  }
  const plain = parts.includes("*") ? parts.indexOf("*") : parts.length;
  for (let taken = plain; taken > 0; taken--) {
    const child = childOf(value, parts.slice(0, taken).join("."));
    const matches = child === undefined ? [] : matchesIn(child, parts.slice(taken), steps);
    if (matches.length > 0) return matches;
  }
  return [];
}
