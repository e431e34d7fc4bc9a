// The temporary folder that holds a dataset's snapshots. Its name says whose it is, so a killed run's can be removed.
import { lstatSync, mkdtempSync, readdirSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { digestOf } from "../../../base/digest.js";
import { codeOf } from "../../../base/errors.js";
import { removeTree } from "../../../base/files.js";
import { processNamespace } from "../../../base/proc.js";

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

export function snapshotFolder(): string {
  // A process id means something only on one machine, and in one container.
  const prefix = `gatespike-snapshot-${digestOf(hostname() + processNamespace()).slice(-8)}-`;
  for (const name of readdirSync(tmpdir())) {
    const pid = name.startsWith(prefix) ? Number.parseInt(name.slice(prefix.length), 10) : 0;
    if (!(pid > 0) || !hasEnded(pid)) continue;
    const path = join(tmpdir(), name);
    const owner = lstatSync(path, { throwIfNoEntry: false })?.uid;
    if (owner === (process.getuid?.() ?? 0)) removeTree(path);
  }
  return mkdtempSync(join(tmpdir(), `${prefix}${process.pid}-`));
}
