// Chooses the narrowest `expect` that fits all that a check said of a cell's defects.
import type { Expect } from "../../config/schema.js";
import { pathTest } from "../../data/items/pattern.js";
import { matcher } from "../../results/outcome.js";
import type { Complaint, SurveyCell } from "../../survey/schema.js";
import { codeOf } from "../../validators/output/text/mask.js";
import { likeness, mentions, sharedPattern, withoutValues } from "./wording.js";

/** What one validator said of one defect. */
export interface Said {
  file: string;
  complaints: Complaint[];
  /** The record's row number and values, and what the defect wrote. None may go into `expect`. */
  values: string[];
}

/** One complaint for each defect, all taken to be from the same check. */
type Strand = (Omit<Said, "complaints"> & { complaint: Complaint })[];

type CellPlace = Pick<SurveyCell, "file" | "field">;

/** What a check may call the field and the file. */
function namesOf({ field, file }: CellPlace): string[] {
  const lastKey = field?.split(".").findLast((key) => key !== "*");
  return [field, lastKey, file].flatMap((name) => name || []);
}

function nearest(wanted: Complaint, complaints: readonly Complaint[]): Complaint {
  const score = ({ code, field, message = "" }: Complaint): number =>
    (code === wanted.code ? 10_000 : 0) +
    (field === wanted.field ? 1000 : 0) +
    likeness(message, wanted.message ?? "");
  return complaints.reduce((best, one) => (score(one) > score(best) ? one : best));
}

function shared(strand: Strand, part: "code" | "file" | "field"): string | undefined {
  const [first, ...others] = strand.map(({ complaint }) => complaint[part]);
  return others.every((other) => other === first) ? first : undefined;
}

function placeOf(strand: Strand, { file, field }: CellPlace): Expect {
  const isOfField = ({ complaint }: Strand[number]): boolean =>
    field !== undefined && complaint.field !== undefined && pathTest(field)(complaint.field);
  const namedField = shared(strand, "field");
  const isPositioned = namedField !== undefined && /(^|\W)\d+(\W|$)/.test(namedField);
  const otherField = isPositioned ? undefined : namedField;
  return {
    // In a table of many files, the next defect may lie in another.
    file: strand.every((one) => one.file === file) ? shared(strand, "file") : undefined,
    field: strand.every(isOfField) ? field : otherField,
    sameRow: strand.every(({ complaint }) => complaint.sameRow) || undefined,
  };
}

function countMatched(expect: Expect, complaints: readonly Complaint[]): number {
  return complaints.filter(matcher({ ...expect, sameRow: undefined }, () => [])).length;
}

/** Whether a code that these defects share may be theirs alone. */
function isOfRecords(strand: Strand, names: readonly string[]): boolean {
  return strand.every(({ complaint: { code, message = "" }, values }) => {
    // A name that several defects drew is the check's own, even if a word of it is in the data too.
    if (code !== codeOf(message) && strand.length > 1) return false;
    // The code of a line masks digits, and so keeps the "A#" of an id.
    const masked = values.map(codeOf).filter((value) => /\p{L}/u.test(value));
    return mentions(
      code,
      [...values, ...masked].filter((value) => !names.includes(value)),
    );
  });
}

function fitted(strand: Strand, cell: CellPlace, others: readonly Complaint[]): Expect | undefined {
  const names = namesOf(cell);
  const { file, field, sameRow } = placeOf(strand, cell);
  const code = shared(strand, "code");
  const message = sharedPattern(
    strand.map(({ complaint, values }) => withoutValues(complaint.message ?? "", values, names)),
    names,
  );
  if (code === undefined || isOfRecords(strand, names))
    return message || field ? { file, field, message, sameRow } : undefined;
  const byCode = { code, file, field, sameRow };
  // A check's wording changes more often than its code, so it is held only where it tells two rules apart.
  const withMessage = { code, file, field, message, sameRow };
  return countMatched(withMessage, others) < countMatched(byCode, others) ? withMessage : byCode;
}

/** `others` are the complaints that other cells drew: the fewer of them it takes, the narrower it is. */
export function expectationFor(
  cell: CellPlace,
  said: readonly Said[],
  others: readonly Complaint[],
): Expect {
  const candidates = (said[0]?.complaints ?? []).flatMap((wanted) => {
    const strand = said.map(({ complaints, ...one }) => ({
      ...one,
      complaint: nearest(wanted, complaints),
    }));
    const expect = fitted(strand, cell, others);
    if (!expect) return [];
    const isNamed = mentions(Object.values(expect).join(" "), namesOf(cell));
    return [{ expect, taken: countMatched(expect, others), isNamed }];
  });
  candidates.sort((a, b) => a.taken - b.taken || Number(b.isNamed) - Number(a.isNamed));
  return candidates[0]?.expect ?? { any: true };
}
