// How a Python virtual environment is laid out in a copy.
import { type Dirent, existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { folderLayout, type Layout, privateLayout } from "./layout.js";

/** A larger file in bin is a program, and has no path of the project to change. */
const largestScript = 1 << 16;
const towardsPackages = /^(lib(64)?|(python|pypy)[\d.]+t?)$/i;
/** What an editable install leaves: paths, or a module that finds them. Also its bytecode. */
const pointsAtSource = /\.(pth|egg-link)$|^_+editable/;

function scriptLayout(source: string, entry: Dirent): Layout {
  const isScript = entry.isFile() && statSync(source).size <= largestScript;
  return { kind: isScript ? "file" : "shared", source };
}

// `uv run` installs the project again when it has moved, and would delete these files through a link.
function describesLocalInstall(folder: string): boolean {
  const origin = join(folder, "direct_url.json");
  return existsSync(origin) && readFileSync(origin, "utf8").includes('"dir_info"');
}

function installedLayout(source: string, entry: Dirent): Layout {
  const { name } = entry;
  if (name === "__pycache__") return folderLayout(source, installedLayout);
  if (pointsAtSource.test(name)) return privateLayout(source, entry);
  if (!entry.isDirectory() || !/\.(dist|egg)-info$/.test(name)) return { kind: "shared", source };
  if (describesLocalInstall(source)) return privateLayout(source, entry);
  // uv overlooks a record that is a link, and would install its package again, into the user's own.
  return folderLayout(source, (file) => ({ kind: "shared", source: file }));
}

/** Python finds pyvenv.cfg beside the link that started it, so the copy is an environment of its own. */
export function environmentLayout(folder: string): Layout {
  return folderLayout(folder, (source, entry) => {
    const { name } = entry;
    if (entry.isFile()) return { kind: "file", source };
    if (name === "bin" || name === "Scripts") return folderLayout(source, scriptLayout);
    if (name === "site-packages") return folderLayout(source, installedLayout);
    return towardsPackages.test(name) ? environmentLayout(source) : { kind: "shared", source };
  });
}
