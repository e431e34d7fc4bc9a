// How a node_modules is laid out in a copy.
import { existsSync, lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import { folderLayout, type Layout, privateLayout, targetOf } from "./layout.js";

/** What these hold was made from the user's own data, so each call starts without them. */
const caches = /^\.(.*cache|vite.*|te?mp|astro|mf)$/;
/** Where pnpm, Bun, Yarn, npm and Deno keep the packages that the top level links to. */
const stores = new Set([".pnpm", ".bun", ".store", ".deno"]);

/** Every node_modules above a folder, the nearest first. */
export function modulesAbove(folder: string): string[] {
  const parent = dirname(folder);
  if (parent === folder) return [];
  const here = join(parent, "node_modules");
  return [...(existsSync(join(here, "/")) ? [here] : []), ...modulesAbove(parent)];
}

/** `kind` is how each installed package is held. */
export function modulesLayout(folder: string, kind: "shared" | "tree"): Layout {
  return folderLayout(folder, (source, entry) => {
    const { name } = entry;
    if (caches.test(name)) return undefined;
    if (entry.isFile() || (name.startsWith(".") && !stores.has(name))) {
      return privateLayout(source, entry);
    }
    return name.startsWith("@") ? modulesLayout(source, kind) : { kind, source };
  });
}

/** Whether a package here is the project's own: a member of its workspace, or a `file:` dependency. */
export function holdsOwnPackage(layout: Layout, isOwn: (path: string) => boolean): boolean {
  switch (layout.kind) {
    case "folder":
      return [...layout.entries.values()].some((entry) => holdsOwnPackage(entry, isOwn));
    case "link":
      // pnpm and Bun install a `file:` dependency into their store, under such a name.
      return isOwn(layout.target) || layout.target.includes("@file+");
    case "shared": {
      // Bun may link such a package file by file.
      const manifest = join(layout.source, "package.json");
      const isLink = lstatSync(manifest, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
      return isLink && isOwn(targetOf(manifest));
    }
    default:
      return false;
  }
}
