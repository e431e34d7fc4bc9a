// A corpus leaves out gatespike's output folders, so a file of the user's in one would go unseen.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { GatespikeError } from "../../../base/errors.js";
import { beginsAsOurs, isOutputFolder, outputNames } from "../../../base/output-names.js";
import { compareText } from "../../../base/text.js";
import { shown } from "../../../config/document.js";

const ourNames = new Set<string>(Object.values(outputNames));
const views = new Set<string>([
  outputNames.html,
  outputNames.markdown,
  outputNames.junit,
  outputNames.score,
]);
const cacheFile = /^[0-9a-f]{32}\.jsonl$/;
/** What people keep beside a run: hidden files, logs, signatures and notes. */
const keepsake =
  /^\.|\.(log|out|err|sig)$|^(readme|notes?|summary|log|output|std(out|err))(\.(md|txt))?$/i;

/** Whether a file that lies directly in an output folder is no data. */
function belongsToRun(folder: string, name: string): boolean {
  if (keepsake.test(name) || views.has(name) || cacheFile.test(name)) return true;
  if (!ourNames.has(name)) return false;
  // Another run may be clearing the folder just now.
  return (
    beginsAsOurs(folder, name) || !statSync(join(folder, name), { throwIfNoEntry: false })?.size
  );
}

function firstHidden(
  folder: string,
  prefix: string,
  isLeftOut: (name: string) => boolean,
): string | undefined {
  const isOurs = isOutputFolder(folder);
  const entries = readdirSync(folder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => compareText(a.name, b.name))) {
    const name = prefix + entry.name;
    if (isLeftOut(name)) continue;
    if (entry.isDirectory()) {
      const found = firstHidden(join(folder, entry.name), `${name}/`, isLeftOut);
      if (found) return found;
    } else if (isOurs ? !belongsToRun(folder, entry.name) : !entry.name.startsWith(".")) {
      return name;
    }
  }
  return undefined;
}

function refusal(folder: string, file: string): GatespikeError {
  return new GatespikeError(
    "invalid-corpus",
    `the output folder ${shown(folder)} holds ${file}, a part of the corpus that no check would see. ` +
      "Give the output a folder of its own, and delete what gatespike wrote in this one, hidden files too. " +
      "If that file is no data, list it under the corpus's `exclude`.",
  );
}

/** `name` is an output folder under the corpus's root. `isLeftOut` takes names from that root. */
export function refuseHiddenData(
  root: string,
  name: string,
  isLeftOut: (name: string) => boolean,
): void {
  const folder = join(root, name);
  const file = firstHidden(folder, "", (inner) => isLeftOut(`${name}/${inner}`));
  if (file) throw refusal(folder, file);
}

/** For a root that is itself an output folder, where only the files with our names are left out. */
export function refuseHiddenFile(root: string, name: string): void {
  if (!belongsToRun(root, name)) throw refusal(root, name);
}
