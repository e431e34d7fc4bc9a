// Which files, tables and fields the measured gates touch.
import { compareText } from "../base/text.js";
import { isWithin, pathTest } from "../data/items/pattern.js";
import { follows } from "../plan/edition.js";
import type { GatePlan, Plan } from "../plan/schema.js";
import { dataTest } from "./data-files.js";
import type { Report } from "./schema.js";

type Coverage = Report["coverage"][number];

/** "messages.0.role" touches the field "messages", and "address" touches "address.city". */
function overlaps(a: string, b: string): boolean {
  return a.startsWith(`${b}.`) || b.startsWith(`${a}.`);
}

/** A gate on the list "choices" touches "choices.*" if its defects are in the items. */
function editedItems(gate: GatePlan): string[] {
  if (!follows(gate, "data-coverage")) return [];
  return (gate.nestedFields ?? []).filter((nested) => {
    const isMatch = pathTest(nested);
    return (
      gate.touchedFields.some((name) => isWithin(nested, name)) &&
      gate.defects.some(({ field }) => field !== undefined && isMatch(field))
    );
  });
}

function fieldsOf(file: string, gates: readonly GatePlan[]): Coverage["files"][number] {
  const fields = [...new Set(gates.flatMap((gate) => gate.fields.concat(gate.nestedFields ?? [])))];
  const named = gates.flatMap((gate) => [...gate.touchedFields, ...editedItems(gate)]);
  // A name that is a field by itself, dot and all, touches no other.
  const isTouched = (field: string): boolean =>
    named.some((name) => (fields.includes(name) ? name === field : overlaps(name, field)));
  return {
    file,
    touchedFields: fields.filter(isTouched),
    untouchedFields: fields.filter((field) => !isTouched(field)),
  };
}

const targetsOf = (gates: readonly GatePlan[]): Set<string> =>
  new Set(gates.flatMap((gate) => gate.documents ?? gate.file));

/** The parts of a corpus that hold data. Whatever a gate is aimed at does. */
function dataOf({ files, tables }: Plan["corpora"][number], gates: readonly GatePlan[]): string[] {
  if (!gates.every((gate) => follows(gate, "data-coverage"))) return files;
  const targets = targetsOf(gates);
  const known = new Set([...targets, ...(tables ?? [])]);
  const isData = dataTest(targets);
  return files.filter((file) => known.has(file) || isData(file));
}

/** What the measured gates touch in each corpus. A withheld or unmeasured gate touches nothing. */
export function coverageOf(
  plan: Pick<Plan, "corpora" | "gates">,
  measured: readonly GatePlan[],
): Report["coverage"] {
  return plan.corpora.map((corpus) => {
    const isHere = (gate: GatePlan): boolean => gate.corpus === corpus.id;
    const gates = measured.filter(isHere);
    const touched = targetsOf(gates);
    const untouchedFiles = dataOf(corpus, plan.gates.filter(isHere)).filter(
      (file) => !touched.has(file),
    );
    const untouchedTables = corpus.tables?.filter((table) => !touched.has(table));
    const names = [...new Set(gates.map(({ file }) => file))].sort(compareText);
    return {
      corpus: corpus.id,
      untouchedFiles,
      untouchedTables: untouchedTables?.length ? untouchedTables : undefined,
      files: names.map((name) =>
        fieldsOf(
          name,
          gates.filter(({ file }) => file === name),
        ),
      ),
    };
  });
}
