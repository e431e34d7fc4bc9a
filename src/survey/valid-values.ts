// Edits that change a value and keep every rule that was found. They show what any change of it draws.
import type { CorruptorConfig } from "../config/schema.js";
import type { Change, Json } from "../data/change.js";
import type { FieldProfile } from "../data/profile.js";
import type { SurveyedTable } from "./cells.js";

function valueAt({ column }: FieldProfile, row: number): Json {
  const type = column.type(row);
  return type === "text" || type === "date" ? column.text(row) : JSON.parse(column.text(row));
}

/** Another row's value. Of numbers it is the least, which is the likeliest to upset a sum or an order. */
function donorFor(field: FieldProfile, site: number): number | undefined {
  const { column, range } = field;
  const own = column.text(site);
  const goal = range && (Number(column.number(site)) === range.min ? range.max : range.min);
  let donor: number | undefined;
  field.every((text, row) => {
    if (text !== own && (!range || Number(column.number(row)) === goal)) donor = row;
    return donor === undefined;
  });
  return donor;
}

/** The corruptor that gives this site a valid value: a new key, or else what another record has. */
export function validValue(
  { name }: SurveyedTable,
  profile: FieldProfile,
  site: number,
): CorruptorConfig | undefined {
  const { field, unique, range, column } = profile;
  const isScalar = !["list", "object"].includes(column.type(site));
  if (unique && isScalar && range?.whole !== false)
    return { use: "dangling-reference", ...name, field, references: { field } };
  // A flag that is only ever written as true has no donor.
  if (column.type(site) === "boolean")
    return { use: "set-value", ...name, field, value: !/^true$/i.test(column.text(site)) };
  const donor = donorFor(profile, site);
  if (donor === undefined) return undefined;
  try {
    return { use: "set-value", ...name, field, value: valueAt(profile, donor) };
  } catch (error) {
    // A number in a spelling that JSON lacks, such as 0x1F.
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** A change that copies another record's value, with the one that copies it the other way. */
export function exchanging(changes: Iterable<Change>): Change[] | undefined {
  const [change] = changes;
  if (change?.kind !== "set" || !("copyOf" in change.value)) return undefined;
  const { row, field, value } = change;
  if (value.copyOf.row === row) return undefined;
  return [change, { kind: "set", ...value.copyOf, value: { copyOf: { row, field } } }];
}

/** The fields in which another valid value is least likely to matter, first. */
export function freestFields({ profile }: SurveyedTable): FieldProfile[] {
  const risk = ({ unique, range, values }: FieldProfile): number =>
    (unique ? 3 : 0) + (range ? 1 : 0) + (values && values.size < 10 ? 0.5 : 0);
  return profile.fields
    .filter(({ filled, values }) => filled > 1 && values?.size !== 1)
    .sort((a, b) => risk(a) - risk(b));
}
