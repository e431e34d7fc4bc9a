// Rejects every copy that is not one of the folders beside this file. The blocker's code is the copy's digest.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

function filesUnder(root, prefix = "") {
  return readdirSync(`${root}/${prefix}`, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(root, `${prefix}${entry.name}/`) : [prefix + entry.name],
  );
}

function digestOf(root) {
  const hash = createHash("sha256");
  for (const name of filesUnder(root).sort()) {
    const bytes = readFileSync(`${root}/${name}`);
    hash.update(`${name}\0${bytes.length}\0`).update(bytes);
  }
  return hash.digest("hex").slice(0, 12);
}

const here = fileURLToPath(new URL(".", import.meta.url));
const folders = readdirSync(here, { withFileTypes: true }).filter(
  (entry) => entry.isDirectory() && !/^(shard|out)-/.test(entry.name),
);
const originals = new Set(folders.map(({ name }) => digestOf(here + name)));

export default function check(corpus) {
  const digest = digestOf(corpus);
  return originals.has(digest) ? [] : [{ code: digest }];
}
