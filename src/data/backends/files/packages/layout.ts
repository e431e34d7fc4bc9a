// What stands in a copy for a folder of installed packages, described before anything is written.
import { type Dirent, readdirSync, readlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

export type Layout =
  /** A folder of the copy's own, so that what a check adds to it stays in the copy. */
  | { kind: "folder"; entries: Map<string, Layout> }
  /** A link to the user's own file or folder. */
  | { kind: "shared"; source: string }
  /** A link that the user has. If it leads into the project, ours leads into the copy. */
  | { kind: "link"; target: string }
  /** A file of the copy's own. The project's paths in it lead into the copy. */
  | { kind: "file"; source: string }
  /** A package in folders of the copy's own, so that Node resolves its imports in the copy. */
  | { kind: "tree"; source: string };

/** `path` has no link above it. */
export function targetOf(path: string): string {
  return resolve(dirname(path), readlinkSync(path));
}

/** A real folder, entry by entry. `choose` is asked about each file and folder, and may leave it out. */
export function folderLayout(
  folder: string,
  choose: (path: string, entry: Dirent) => Layout | undefined,
): Layout {
  const layoutOf = (entry: Dirent): Layout | undefined => {
    const path = join(folder, entry.name);
    if (entry.isSymbolicLink()) return { kind: "link", target: targetOf(path) };
    return entry.isFile() || entry.isDirectory() ? choose(path, entry) : undefined;
  };
  const entries = new Map<string, Layout>();
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const layout = layoutOf(entry);
    if (layout) entries.set(entry.name, layout);
  }
  return { kind: "folder", entries };
}

/** A file or a folder of which the copy shares nothing. */
export function privateLayout(path: string, entry: Dirent): Layout {
  return entry.isDirectory() ? folderLayout(path, privateLayout) : { kind: "file", source: path };
}

/** Both in one. Where they have the same name, `near` wins. */
export function merged(near: Layout, far: Layout): Layout {
  if (near.kind !== "folder" || far.kind !== "folder") return near;
  const entries = new Map(far.entries);
  for (const [name, layout] of near.entries) {
    const other = entries.get(name);
    entries.set(name, other ? merged(layout, other) : layout);
  }
  return { kind: "folder", entries };
}
