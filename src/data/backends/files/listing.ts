// Lists the files of a corpus.
import { existsSync, readdirSync, readlinkSync, realpathSync, type Stats, statSync } from "node:fs";
import { join, posix } from "node:path";
import { codeOf, GatespikeError } from "../../../base/errors.js";
import { isOutputFolder, outputNames } from "../../../base/output-names.js";
import { compareText } from "../../../base/text.js";
import { shown } from "../../../config/document.js";
import { type Exclusion, exclusionOf } from "./exclude.js";
import { refuseHiddenData, refuseHiddenFile } from "./hidden-data.js";

/** What a folder holds. Names are from its root, with "/" between the parts, and sorted. */
export interface Listing {
  files: Map<string, Stats>;
  folders: string[];
  /** Installed packages: no part of the data, but a script inside the corpus needs them. */
  packages: string[];
  /** Links that lead nowhere, with their targets as written. They have no content to digest. */
  danglingLinks: Map<string, string>;
}

const leftOut = new Set([".git", "__pycache__"]);

function holdsPackages(path: string, name: string): boolean {
  return (
    name === "node_modules" ||
    existsSync(join(path, "pyvenv.cfg")) ||
    existsSync(join(path, "conda-meta"))
  );
}

/** Undefined for a link that leads nowhere. */
function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "ELOOP"].includes(codeOf(error) ?? "")) return undefined;
    throw error;
  }
}

export function emptyListing(): Listing {
  return { files: new Map(), folders: [], packages: [], danglingLinks: new Map() };
}

/** Lists a folder, following links. It leaves out .git, gatespike's own output and what is excluded. */
export function listFolder(root: string, excludedBy: Exclusion = exclusionOf()): Listing {
  const listing = emptyListing();
  const ours = new Set<string>(isOutputFolder(root) ? Object.values(outputNames) : []);
  const isLeftOut = (name: string): boolean =>
    leftOut.has(posix.basename(name)) || excludedBy(name) !== undefined;
  const visit = (prefix: string, above: readonly string[]): void => {
    const real = realpathSync(join(root, prefix));
    if (above.includes(real)) {
      const path = shown(join(root, prefix));
      throw new GatespikeError(
        "invalid-corpus",
        `${path} links to a folder that holds it. Remove the link, or list it under the corpus's \`exclude\`.`,
      );
    }
    for (const entry of readdirSync(real).sort(compareText)) {
      const name = prefix + entry;
      if (isLeftOut(name)) continue;
      if (ours.has(name)) {
        refuseHiddenFile(root, name);
        continue;
      }
      const path = join(root, name);
      const stats = statOf(path);
      if (!stats) listing.danglingLinks.set(name, readlinkSync(path));
      else if (stats.isFile()) listing.files.set(name, stats);
      else if (!stats.isDirectory()) continue;
      else if (isOutputFolder(path)) refuseHiddenData(root, name, isLeftOut);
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
