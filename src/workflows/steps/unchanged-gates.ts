// For `run --changed`: the gates that a stored run already speaks for.
import { fingerprintOf, requirePinned } from "../../plan/fingerprint.js";
import { planRun, type Selection } from "../../plan/plan.js";
import type { Project } from "../../plan/project.js";
import { resultsAt } from "../../results/run-record.js";
import type { Stored } from "../../store/read.js";
import { changedAmong } from "../../validators/loaded.js";

/** A gate that blocked there, or would today, is measured again, so that leaving gates out turns no block into a pass. */
export async function unchangedGates(
  project: Project,
  stored: Stored,
  selection: Pick<Selection, "seed" | "signal">,
): Promise<Selection["unchanged"]> {
  const record = stored.record();
  const then = record.fingerprint;
  const today = await fingerprintOf(await planRun(project, selection));
  requirePinned(today, "--changed");
  const importsChanged = Object.entries(then.validators).flatMap(([id, { loaded = {} }]) =>
    changedAmong(loaded, project.directory).length > 0 ? id : [],
  );
  const hasSameSchema = (corpus: string): boolean =>
    then.corpora[corpus]?.schema === today.corpora[corpus]?.schema;
  const gates = resultsAt(record, new Date())
    .report.gates.filter(({ blocking }) => !blocking)
    .filter(({ validator }) => !importsChanged.includes(validator))
    // The constraint that refused its defects may be gone.
    .filter((gate) => !("prevented" in gate) || hasSameSchema(gate.corpus))
    .map(({ id }) => id)
    .filter((id) => then.gates?.[id] !== undefined && then.gates[id] === today.gates?.[id]);
  return { gates: new Set(gates), since: stored.manifest.finished };
}
