import { posix } from "node:path";
import type { Folder } from "../../folder.js";

function modulesIn(source: string): string[] {
  const plain = [...source.matchAll(/^\s*import ([\w., ]+)/gm)].flatMap(([, names = ""]) => names.split(","));
  // What is imported from a package may be a module of it.
  const named = [...source.matchAll(/^\s*from ([\w.]+) import (\([^)]*|.*)/gm)].flatMap(([, from = "", names = ""]) => [
    from,
    ...(names.match(/\w+/g) ?? []).map((name) => `${from}.${name}`),
  ]);
  return [...plain, ...named].map((name) => name.trim().split(" ")[0]?.replace(/^\.+/, "") ?? "");
}

/** The project's own Python files that a file imports, and that those do. A change in one changes the check. */
export function localImports(folder: Folder, start: string): string[] {
  const found = new Set([start]);
  for (const file of found) {
    for (const module of modulesIn(folder.text(file))) {
      const paths = [posix.dirname(file), posix.dirname(start), "."].map((base) =>
        posix.join(base, ...module.split(".")),
      );
      for (const path of paths.flatMap((stem) => [`${stem}.py`, `${stem}/__init__.py`]))
        if (folder.has(path)) found.add(path);
    }
  }
  return [...found].slice(1).sort();
}
