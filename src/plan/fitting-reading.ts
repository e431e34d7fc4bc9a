// Chooses how a gate reads a file in which scalars stand beside keyed records.
import { GatespikeError } from "../base/errors.js";
import type { Table } from "../data/table.js";
import type { DefectMaker } from "./defect-maker.js";

/** Dropping a file's only record is not the drop of a record that such a gate means. */
function makesDefects(maker: DefectMaker): boolean {
  if (maker.sites.length === 0) return false;
  const drops = ["drop-record", ...(maker.opened.table?.documents ? ["drop-all-records"] : [])];
  return maker.draw("trial", 1).every((drawn) => {
    maker.alone(drawn);
    return drawn.injection.changes.every(({ kind }) => !drops.includes(kind));
  });
}

/**
 * Such a file may as well be one record of settings, and a gate on "pond1.depth" or "version" must keep its defects.
 * So a gate that works with the scalars taken in reads it that way, and any other gets the keyed records.
 */
export async function inFittingReading(
  make: (choose?: (table: Table) => Table) => Promise<DefectMaker>,
): Promise<DefectMaker> {
  let hasChoice = false;
  let first: DefectMaker | undefined;
  try {
    first = await make((table) => {
      hasChoice ||= table.withScalars !== undefined;
      return table.withScalars?.() ?? table;
    });
    if (!hasChoice || makesDefects(first)) return first;
  } catch (error) {
    if (!hasChoice || !(error instanceof GatespikeError)) throw error;
  }
  try {
    return await make();
  } catch (error) {
    // Its fields are those of the first reading, whose own fault is then the one to tell.
    if (first) return first;
    throw error;
  }
}
