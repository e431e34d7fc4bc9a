// Follows and lists the dotted paths in a nested record.
import { childOf } from "./children.js";
import { type Finder, type Held, isContainer, type Node } from "./syntax.js";

/** A value that a path led to, with what holds it. */
export interface Found {
  parent: Node;
  node: Node;
  keys: string[];
}

/** Follows a dotted path. At each level a key that holds a dot wins over a longer way round. */
export function follow(syntax: Finder, parent: Node, path: string, depth = 0): Found | undefined {
  if (!isContainer(parent)) return undefined;
  for (let end = path.length; end >= 0; end = end === 0 ? -1 : path.lastIndexOf(".", end - 1)) {
    const key = path.slice(0, end);
    const node = childOf(syntax, parent, key, depth);
    if (!node) continue;
    if (end === path.length) return { parent, node, keys: [key] };
    const found = follow(syntax, node, path.slice(end + 1), depth + 1);
    if (found) return { ...found, keys: [key, ...found.keys] };
  }
  return undefined;
}

/** Adds the dotted path of each leaf of a record to `leaves`. */
export function addLeaves({ syntax, node }: Held, leaves: Set<string>, prefix = ""): void {
  if (!isContainer(node)) return;
  let empty = true;
  for (const { key, value } of syntax.entries(node)) {
    empty = false;
    if (value.type === "object") addLeaves({ syntax, node: value }, leaves, `${prefix}${key}.`);
    else leaves.add(prefix + key);
  }
  if (empty && prefix !== "") leaves.add(prefix.slice(0, -1));
}
