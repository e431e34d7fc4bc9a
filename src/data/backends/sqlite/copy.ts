// Copies a SQLite file that others may be writing to, as it stood at one moment.
import { chmodSync, constants, copyFileSync, realpathSync, rmSync, statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { codeOf, GatespikeError } from "../../../base/errors.js";
import { shown } from "../../../config/document.js";
import { headOf } from "../sql/file-engine.js";

const patienceMs = 3000;

/** A journal starts so once its writer may have changed the file itself. */
const journalMark = "d9d505f920a163d7";

/** Undefined in the middle of a write. A log may grow meanwhile, but its head changes when it starts over. */
function stateOf(source: string): string | undefined {
  if (headOf(`${source}-journal`, 8).toString("hex") === journalMark) return undefined;
  const { ino, size, mtimeNs } = statSync(source, { bigint: true });
  const heads = [headOf(source, 100), headOf(`${source}-wal`, 32)];
  return [ino, size, mtimeNs, ...heads.map((head) => head.toString("hex"))].join();
}

function copyOnce(source: string, copy: string): boolean {
  const before = stateOf(source);
  if (before === undefined) return false;
  for (const ending of ["", "-wal"]) {
    rmSync(copy + ending, { force: true });
    try {
      copyFileSync(source + ending, copy + ending, constants.COPYFILE_FICLONE);
      chmodSync(copy + ending, 0o600);
    } catch (error) {
      if (ending === "" || codeOf(error) !== "ENOENT") throw error;
    }
  }
  return stateOf(source) === before;
}

/** A log that ends in the middle of a transaction is whole up to the last commit, as after a crash. */
export async function copyAtRest(source: string, copy: string): Promise<void> {
  const deadline = performance.now() + patienceMs;
  // The log lies beside the file itself, and not beside a link to it.
  const real = realpathSync(source);
  while (!copyOnce(real, copy)) {
    if (performance.now() > deadline) {
      throw new GatespikeError(
        "database-locked",
        `${shown(source)} is locked: a write to it does not end. Run again when it has. If its writer was killed, open the file once with sqlite3, which rolls that write back.`,
      );
    }
    await setTimeout(25);
  }
}
