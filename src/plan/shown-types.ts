// The types of a defect's two values, by which a report tells 0 from "0", and null from empty.
import * as z from "zod";
import type { Change, Json, NewValue } from "../data/change.js";
import type { Table, ValueType } from "../data/table.js";

const shownTypeSchema = z.enum(["number", "boolean", "list", "object", "null", "absent"]);

/** The keys that describe an edit's values, wherever one is stored. */
export const valuesShape = {
  before: z.string().optional(),
  after: z.string().optional(),
  beforeType: shownTypeSchema
    .optional()
    .describe("Absent for text, and in a format without types."),
  afterType: shownTypeSchema.optional(),
};

export type ShownType = z.infer<typeof shownTypeSchema>;
export type Values = z.infer<z.ZodObject<typeof valuesShape>>;
type CellChange = Extract<Change, { kind: "set" | "unset" }>;

export function valuesOf({ before, after, beforeType, afterType }: Values): Values {
  return { before, after, beforeType, afterType };
}

function typeOfJson(json: Json): ValueType {
  if (json === null) return "null";
  if (Array.isArray(json)) return "list";
  if (typeof json === "string") return "text";
  return typeof json as "number" | "boolean" | "object";
}

function typeOfValue(table: Table, value: NewValue): ValueType {
  if ("copyOf" in value) return table.column(value.copyOf.field).type(value.copyOf.row);
  if ("json" in value) return typeOfJson(value.json);
  return "number" in value ? "number" : "text";
}

/** The type of each value that these changes set, which its text does not tell: null and "" read alike. */
export function typesSet(table: Table | undefined, changes: readonly Change[]): ValueType[] {
  if (!table || table.capabilities.types === "none") return [];
  return changes.flatMap((change) =>
    change.kind === "set" ? typeOfValue(table, change.value) : [],
  );
}

function typeAfter(table: Table, change: CellChange): ValueType {
  if (change.kind === "unset") return "absent";
  const given = typeOfValue(table, change.value);
  if (given === "null") return table.capabilities.lacksNull ? "absent" : "null";
  if (table.capabilities.types === "cell") return given;
  // A column converts what it can to its own type.
  const column = table.column(change.field);
  const own = column.type(change.row);
  const text = column.preview(change.row, change.value);
  const isConverted =
    own === "text" ||
    (own === "number" && /^-?\d+(\.\d+)?$/.test(text)) ||
    (own === "boolean" && /^(true|false)$/.test(text));
  return isConverted ? own : given;
}

const shown = (type: ValueType): ShownType | undefined =>
  type === "text" || type === "date" ? undefined : type;

/** A corruptor may show words of its own in the place of a cell's text. Those have no type. */
export function shownTypes(
  table: Table,
  change: CellChange,
  { before, after }: Values,
): Pick<Values, "beforeType" | "afterType"> {
  if (table.capabilities.types === "none") return {};
  const column = table.column(change.field);
  const written = change.kind === "set" ? column.preview(change.row, change.value) : undefined;
  const beforeType = before === column.text(change.row) && shown(column.type(change.row));
  const afterType = after === written && shown(typeAfter(table, change));
  return { ...(beforeType && { beforeType }), ...(afterType && { afterType }) };
}
