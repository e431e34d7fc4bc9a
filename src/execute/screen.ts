// The parts of screening that need the corpus: which records of a dose were named, and how the leaks differ from those.
import type { Blocker } from "../base/blocker.js";
import type { Place, Table } from "../data/table.js";
import type { PlannedGate } from "../plan/gate.js";
import { groupingsOf } from "../plan/groupings/groupings.js";
import type { Defect } from "../plan/schema.js";
import { redacted, withGateField } from "../plan/shown-fields.js";
import {
  type Answers,
  type Screen,
  screenSchema,
  type Trace,
  traceSchema,
} from "../results/answers.js";
import { namesFile } from "../results/outcome.js";
import { tracedReplays } from "../results/regions/leak-regions.js";
import { sampleOf } from "../results/sample.js";
import {
  mostSuspects,
  namedTest,
  packed,
  screenedDoses,
  spreadSuspects,
} from "../results/screening.js";

/** Enough for two leaks that share a rare value to stand out. */
const mostNamed = 400;

function placeTest(complaints: readonly Blocker[]): (place: Place) => boolean {
  const filesByRow = new Map<number | undefined, Set<string | undefined>>();
  for (const { file, row } of complaints)
    filesByRow.set(row, (filesByRow.get(row) ?? new Set<string>()).add(file));
  return ({ file, row }) => {
    const files = filesByRow.get(row);
    if (!files) return false;
    return files.has(file) || [...files].some((named) => !named || namesFile(named, file));
  };
}

/**
 * A complaint with a row and no file could mean that row of any part, which would hide a leak behind its namesakes.
 * A row that no part has shows that the validator counts through the whole table.
 */
function withTableName(complaints: Blocker[], table: Table | undefined): Blocker[] {
  if (!table?.parts) return complaints;
  const longest = table.parts.reduce((most, part) => Math.max(most, part.table.rows), 0);
  const countsThrough = complaints.some(({ file, row = 0 }) => !file && row > longest);
  if (!countsThrough) return complaints;
  return complaints.map((one) => (one.file ? one : { ...one, file: table.name }));
}

/** What the expected complaints about a dose say of its records. Undefined when they name none of them. */
export function screenOf(
  { maker }: PlannedGate,
  dose: { seed: string; count: number },
  expected: readonly Blocker[],
  redact: boolean,
): Screen | undefined {
  // A document is one record, so its file names it.
  const isDocuments = maker.opened.table?.documents === true;
  const complaints = expected
    .map((one) => (isDocuments && one.file ? { ...one, row: 1 } : one))
    .filter(({ row, severity }) => row !== undefined && severity !== "warning");
  if (complaints.length === 0) return undefined;

  const isNamed = placeTest(withTableName(complaints, maker.opened.table));
  const unnamed: { site: number; position: number }[] = [];
  let lastNamed = 0;
  for (const { site, position, places } of maker.members(dose.seed, dose.count)) {
    if (places.some(isNamed)) lastNamed = Math.max(lastNamed, site);
    else unnamed.push({ site, position });
  }
  if (unnamed.length === dose.count) return undefined;

  const inOrder = unnamed
    .map((one) => ({ ...one, passedOver: one.site < lastNamed }))
    .sort((a, b) => a.site - b.site);
  const chosen = spreadSuspects(inOrder, mostSuspects).sort((a, b) => a.position - b.position);
  const positions = chosen.map(({ position }) => position);
  const suspects = maker.pick(dose.seed, dose.count, positions).map(({ defect }, index) => ({
    ...chosen[index],
    defect: redact ? redacted(maker, defect) : defect,
  }));
  // Parsed, so that its keys have the order that a resumed run reads back.
  return screenSchema.parse({
    named: dose.count - unnamed.length,
    unnamed: packed(unnamed.map(({ position }) => position)),
    suspects,
  });
}

/** The groupings of a gate's replays and leaks, and of records that its doses named. Only a gate with leaks has them. */
export function traceOf(gate: PlannedGate, answers: Answers, redact: boolean): Trace | undefined {
  const { maker, drawn } = gate;
  const sample = sampleOf(gate.plan, answers);
  const replays = tracedReplays(sample, answers);
  if (!replays) return undefined;

  const sites = new Set(replays.map(({ defect }) => defect.site));
  const named: Defect[] = [];
  const whole = new Map<string, Defect>();
  for (const { seed, count, screen } of screenedDoses(sample, answers)) {
    // What is stored of a suspect may be redacted.
    const suspects = screen.suspects.map(({ position }) => position);
    for (const { defect } of maker.pick(seed, count, suspects)) whole.set(defect.id, defect);
    const first = Array.from({ length: Math.min(count, mostNamed - named.length) }, (_, at) => at);
    for (const { defect } of maker.pick(seed, count, first.filter(namedTest(screen)))) {
      if (!sites.has(defect.site)) named.push(defect);
      sites.add(defect.site);
    }
  }
  const alone = replays.map(
    ({ defect }) => drawn.get(defect.id)?.defect ?? whole.get(defect.id) ?? defect,
  );
  const defects = [...alone, ...named].map((defect) => withGateField(maker, defect));
  const traits = groupingsOf(maker.siteTable, defects, redact);
  return traceSchema.parse({ traced: sample.id, named: named.length, traits });
}
