// Finds a member of a list or object, without walking a large one again for each of its items.
import type { Finder, Node } from "./syntax.js";

interface Asked {
  parent: Node;
  times: number;
  index?: Map<string, Node>;
}

const largeSize = 512;
const asksBeforeIndex = 8;

/** The last large container that was asked about, at each depth of a path. */
const asked = new WeakMap<Finder, Asked[]>();

export function childOf(
  syntax: Finder,
  parent: Node,
  key: string,
  depth: number,
): Node | undefined {
  if (parent.end - parent.start < largeSize) return syntax.child(parent, key);
  const byDepth = asked.get(syntax) ?? [];
  asked.set(syntax, byDepth);
  const last = byDepth[depth];
  if (last?.parent.start !== parent.start || last.parent.end !== parent.end) {
    byDepth[depth] = { parent, times: 1 };
    return syntax.child(parent, key);
  }
  last.times++;
  if (last.times < asksBeforeIndex) return syntax.child(parent, key);
  last.index ??= new Map(Array.from(syntax.entries(parent), (entry) => [entry.key, entry.value]));
  return last.index.get(key);
}
