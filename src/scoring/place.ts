// How the places that labels, detections and proposals name are compared and excluded.
import { posix } from "node:path";
import picomatch from "picomatch";
import type { Label, Scope } from "./schema.js";

export interface Place {
  target: string;
  location?: string | undefined;
}

/** One spelling for each target: ./a/x, /a/x, a\x, a//x and b/../a/x are all a/x. */
export function canonical(target: string): string {
  const relative = target.normalize("NFC").replaceAll("\\", "/").replace(/^\/+/, "");
  return posix.normalize(relative).replace(/\/$/, "");
}

export function placeKey({ target, location }: Place): string {
  return JSON.stringify([canonical(target), location?.normalize("NFC")]);
}

/** A label's own place, then the others that name the same fault. */
export function placesOf(label: Label): Place[] {
  return [
    label,
    ...(label.alsoAt ?? []).map(({ target = label.target, location }) => ({ target, location })),
  ];
}

/** How `export` and `score --validator` both spell a record. */
export const rowLocation = (row: number): string => `row ${row}`;

export function placeInWords({ target, location }: Place): string {
  return location === undefined ? target : `${target}, ${location}`;
}

export type IsExcluded = (place: Place) => boolean;

/** A glob excludes what it matches and all that lies under it. A target that climbs out of the corpus is excluded too. */
export function exclusionOf(scope: Scope): IsExcluded {
  // To picomatch these are parts of a regular expression, so "old (2019)/**" would miss its own folder.
  const globs = scope.exclude.map((glob) => canonical(glob).replace(/[()|"]/g, "\\$&"));
  const matches = picomatch(globs, {
    dot: true,
    windows: false,
    noextglob: true,
    nonegate: true,
    flags: "s",
  });
  const known = new Map<string, boolean>();
  const excludes = (target: string): boolean => {
    if (target === ".." || target.startsWith("../") || globs.includes(".")) return true;
    for (let end = target.length; end > 0; end = target.lastIndexOf("/", end - 1)) {
      if (matches(target.slice(0, end))) return true;
    }
    return false;
  };
  return ({ target }) => {
    if (!known.has(target)) known.set(target, excludes(canonical(target)));
    return known.get(target) === true;
  };
}
