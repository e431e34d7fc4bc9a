import { compareText } from "../base/text.js";
import type { GatePlan, Plan } from "../plan/schema.js";
import type { Report } from "./schema.js";

/** "messages.0.role" touches the field "messages", and "address" touches "address.city". */
function overlaps(a: string, b: string): boolean {
  return a.startsWith(`${b}.`) || b.startsWith(`${a}.`);
}

/** What the measured gates touch in each corpus. A withheld or unmeasured gate touches nothing. */
export function coverageOf(corpora: Plan["corpora"], measured: readonly GatePlan[]): Report["coverage"] {
  return corpora.map(({ id, files }) => {
    const gates = measured.filter(({ corpus }) => corpus === id);
    const touchedFiles = new Set(gates.flatMap((gate) => gate.documents ?? gate.file));
    return {
      corpus: id,
      untouchedFiles: files.filter((file) => !touchedFiles.has(file)),
      files: [...new Set(gates.map(({ file }) => file))].sort(compareText).map((file) => {
        const here = gates.filter((gate) => gate.file === file);
        const fields = [...new Set(here.flatMap((gate) => gate.fields))];
        const named = here.flatMap((gate) => gate.touchedFields);
        // A name that is a field by itself, dot and all, touches no other.
        const isTouched = (field: string): boolean =>
          named.some((name) => (fields.includes(name) ? name === field : overlaps(name, field)));
        return {
          file,
          touchedFields: fields.filter(isTouched),
          untouchedFields: fields.filter((field) => !isTouched(field)),
        };
      }),
    };
  });
}
