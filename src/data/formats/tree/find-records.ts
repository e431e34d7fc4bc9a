// Finds the records in a file of nested text.
import { suggestion } from "../../../base/nearest.js";
import { invalid } from "../faults.js";
import type { TextFile } from "../text-file.js";
import { follow } from "./paths.js";
import { type Finder, isContainer, type Node } from "./syntax.js";

const sampleSize = 20;

function firstValues(syntax: Finder, node: Node): Node[] {
  const values: Node[] = [];
  for (const { value } of syntax.entries(node)) {
    values.push(value);
    if (values.length === sampleSize) break;
  }
  return values;
}

/** An object's values are records when they are all objects, with a key in common. */
function isKeyed(syntax: Finder, values: readonly Node[]): boolean {
  const [first] = values;
  if (!first || values.length < 2 || values.some(({ type }) => type !== "object")) return false;
  for (const { key } of syntax.entries(first))
    if (values.every((value) => syntax.child(value, key))) return true;
  return false;
}

function candidatesIn(syntax: Finder, node: Node, path: string): { path: string; node: Node }[] {
  if (!isContainer(node)) return [];
  const values = firstValues(syntax, node);
  if (node.type === "list")
    return values.length > 0 && values.every(({ type }) => type === "object")
      ? [{ path, node }]
      : [];
  if (isKeyed(syntax, values)) return [{ path, node }];
  return [...syntax.entries(node)].flatMap(({ key, value }) =>
    candidatesIn(syntax, value, path === "." ? key : `${path}.${key}`),
  );
}

/** As `isKeyed`, once scalars such as `$schema` are set aside. They must not outnumber the records. */
function isKeyedBesideScalars(syntax: Finder, node: Node): boolean {
  const values = firstValues(syntax, node);
  const containers = values.filter(isContainer);
  return containers.length * 2 >= values.length && isKeyed(syntax, containers);
}

function keyedIn(syntax: Finder, node: Node): Node[] {
  if (node.type !== "object") return [];
  if (isKeyedBesideScalars(syntax, node)) return [node];
  return [...syntax.entries(node)].flatMap(({ value }) => keyedIn(syntax, value));
}

const foundBesideScalars = new WeakSet<TextFile>();

/** Whether the file would have been one record, but for looking past its scalars. */
export const isFoundBesideScalars = (file: TextFile): boolean => foundBesideScalars.has(file);

/** The list or object that holds a file's records. Undefined if there is none: then the file is one record. */
export function findRecords<N extends Node>(syntax: Finder<N>, root: N): N | undefined {
  const { shownAs, reading } = syntax.file;
  const path = reading.records;
  if (!isContainer(root))
    throw invalid(shownAs, "it holds no list and no object, so no records. Name another file.");
  if (path === "." || path === "" || (path === undefined && root.type === "list")) return root;
  const named = path === undefined ? undefined : follow(syntax, root, path)?.node;
  if (named && isContainer(named)) return named as N;
  const candidates = candidatesIn(syntax, root, ".");
  const paths = candidates.map((candidate) => candidate.path);
  if (path !== undefined) {
    const remedy = `${suggestion(path, paths)} Under \`files\`, \`records\` can be set for one file alone.`;
    throw invalid(shownAs, `there is no list or object at \`records: ${path}\`. ${remedy}`);
  }
  const lists = candidates.filter(({ node }) => node.type === "list");
  const best = lists.length === 1 ? lists : candidates;
  if (best.length === 1) return best[0]?.node as N;
  const [keyed, rival] = keyedIn(syntax, root);
  const holdsAll = (outer: Node): boolean =>
    outer === root || best.every(({ node }) => node.start > outer.start && node.end <= outer.end);
  if (keyed && !rival && holdsAll(keyed)) {
    foundBesideScalars.add(syntax.file);
    return keyed as N;
  }
  if (best.length === 0) return undefined;
  const choices = paths
    .slice(0, 8)
    .map((choice) => `"${choice}"`)
    .join(" or ");
  throw invalid(
    shownAs,
    `its records may be at ${choices}. Set \`records\` to the one that you mean.`,
  );
}
