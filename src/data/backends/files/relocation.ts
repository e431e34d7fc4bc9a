// Turns paths in the user's project into the same paths in a copy.

import { sep } from "node:path";
import { pathToFileURL } from "node:url";
import { literalPattern } from "../../../base/text.js";
import type { Move } from "../../dataset.js";

/** Where a path lies in the copy, if the copy has a place for it. The first move that fits decides. */
export function movedPath(path: string, moves: readonly Move[]): string | undefined {
  const move = moves.find(({ from }) => path === from || path.startsWith(from + sep));
  return move && move.to + path.slice(move.from.length);
}

/** A script or a settings file, with each whole path and file URL of the project leading into the copy. */
export function movedText(text: string, moves: readonly Move[]): string {
  const urls = moves.map(({ from, to }) => ({
    from: pathToFileURL(from).href,
    to: pathToFileURL(to).href,
  }));
  const all = [...urls, ...moves];
  const choices = all.map(({ from }) => literalPattern(from)).join("|");
  const pattern = new RegExp(`(?<![\\w.-])(?:${choices})(?=[/\\\\'":;]|$)`, "gm");
  return text.replace(pattern, (path) => all.find(({ from }) => from === path)?.to ?? path);
}
