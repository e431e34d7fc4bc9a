// The installed packages of a copy: others' are shared, and the project's own resolve inside the copy.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { realPath } from "../../../../base/files.js";
import type { Move } from "../../../dataset.js";
import type { Corpus } from "../corpus.js";
import { movedPath } from "../relocation.js";
import { type Layout, merged } from "./layout.js";
import { Mirror } from "./mirror.js";
import { holdsOwnPackage, modulesAbove, modulesLayout } from "./node-modules.js";
import { environmentLayout } from "./virtual-environment.js";

/** The folders that a copy at `root` stands for, under each of their spellings. */
function movesTo(corpus: Corpus, root: string): Move[] {
  const installed = corpus.listing.packages.map((name) => ({
    from: realPath(join(corpus.root, name)),
    to: join(root, name),
  }));
  const spellings = new Set([corpus.root, realPath(corpus.root)]);
  const own = [...spellings].map((from) => ({ from, to: root }));
  return [...own, ...installed.filter(({ from }) => movedPath(from, own) === undefined)];
}

function layoutsOf(corpus: Corpus, moves: readonly Move[]): Map<string, Layout> {
  const { packages } = corpus.listing;
  const sourceOf = (name: string): string => realPath(join(corpus.root, name));
  const layouts = new Map<string, Layout>();
  const modules = packages.filter((name) => basename(name) === "node_modules");
  for (const name of modules) layouts.set(name, modulesLayout(sourceOf(name), "shared"));

  // Node follows a link before it resolves a package's imports. A linked tool that loads one of the
  // project's packages by name would so get the user's own, and the data beside it.
  const isOwn = (path: string): boolean =>
    !/[\\/]node_modules[\\/]/.test(path) && movedPath(path, moves) !== undefined;
  if ([...layouts.values()].some((layout) => holdsOwnPackage(layout, isOwn))) {
    for (const name of modules) layouts.set(name, modulesLayout(sourceOf(name), "tree"));
  }

  for (const name of packages.filter((one) => !layouts.has(one))) {
    const source = sourceOf(name);
    // A conda environment works only where it was made.
    const isVirtual = existsSync(join(source, "pyvenv.cfg"));
    layouts.set(name, isVirtual ? environmentLayout(source) : { kind: "shared", source });
  }
  return layouts;
}

export interface Packages {
  /** By their paths in the copy. */
  mirrors: Map<string, Mirror>;
  moves: Move[];
}

/** For a copy of a corpus at `root`. The packages above the corpus go into `home`, a folder above the copy. */
export function packagesFor(corpus: Corpus, root: string, home?: string): Packages {
  const mirrors = new Map<string, Mirror>();
  if (corpus.isFile) return { mirrors, moves: [] };
  const moves = movesTo(corpus, root);
  const add = (path: string, layout: Layout): void => {
    mirrors.set(path, new Mirror(layout, path, moves));
  };
  for (const [name, layout] of layoutsOf(corpus, moves)) add(join(root, name), layout);

  const above = modulesAbove(corpus.root);
  if (home === undefined || above.length === 0) return { mirrors, moves };
  const layouts = above.map((folder) => modulesLayout(realPath(folder), "shared"));
  add(join(home, "node_modules"), layouts.reduce(merged));
  const programs = above.map((folder) => ({
    from: join(folder, ".bin"),
    to: join(home, "node_modules", ".bin"),
  }));
  return { mirrors, moves: [...moves, ...programs] };
}
