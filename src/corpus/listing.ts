import { existsSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { codeOf, GatespikeError } from "../base/errors.js";
import { isOutputFolder, outputNames } from "../base/output-names.js";
import { compareText } from "../base/text.js";
import { shown } from "../config/document.js";

/** What a folder holds. Names are from its root, with "/" between the parts, and sorted. */
export interface Listing {
  files: Map<string, Stats>;
  folders: string[];
  /** Installed packages: a copy links to them, so that a script inside the corpus still runs. */
  packages: string[];
}

const leftOut = new Set([".git", "__pycache__"]);

function holdsPackages(path: string, name: string): boolean {
  return name === "node_modules" || existsSync(join(path, "pyvenv.cfg")) || existsSync(join(path, "conda-meta"));
}

function statOf(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    const broken = ["ENOENT", "ELOOP"].includes(codeOf(error) ?? "");
    if (!broken) throw error;
    throw new GatespikeError("invalid-corpus", `${shown(path)} is a link that leads nowhere. Mend it or remove it.`);
  }
}

/** Lists a folder, following links. It leaves out .git and gatespike's own output. */
export function listFolder(root: string): Listing {
  const listing: Listing = { files: new Map(), folders: [], packages: [] };
  const ours = new Set<string>(isOutputFolder(root) ? Object.values(outputNames) : []);
  const visit = (prefix: string, above: readonly string[]): void => {
    const real = realpathSync(join(root, prefix));
    if (above.includes(real)) {
      const path = shown(join(root, prefix));
      throw new GatespikeError("invalid-corpus", `${path} links to a folder that holds it. Remove the link.`);
    }
    for (const entry of readdirSync(real).sort(compareText)) {
      const name = prefix + entry;
      if (leftOut.has(entry) || ours.has(name)) continue;
      const path = join(root, name);
      const stats = statOf(path);
      if (stats.isFile()) listing.files.set(name, stats);
      else if (!stats.isDirectory() || isOutputFolder(path)) continue;
      else if (holdsPackages(path, entry)) listing.packages.push(name);
      else {
        listing.folders.push(name);
        visit(`${name}/`, [...above, real]);
      }
    }
  };
  visit("", []);
  return listing;
}
