// The codes of pandera's own checks. Any other code is the name of a check. Python is handed this table.
export const codes = {
  type: "dtype",
  coerceType: "coerce_dtype",
  notNullable: "not_nullable",
  unique: "field_uniqueness",
  uniqueTogether: "multiple_fields_uniqueness",
  missingColumn: "column_in_dataframe",
  otherColumn: "column_in_schema",
  columnOrder: "column_ordered",
};
