// The codes of Soda's blockers that are not written in the check. Any other is the check's metric or type.
export const codes = {
  schema: "schema",
  /** Soda 3: `values in … must exist in …`. */
  reference: "reference",
  /** Soda 3: `row_count same as …`. */
  sameRowCount: "row_count_comparison",
  /** Soda 4: a value outside those that the column allows. */
  invalid: "invalid",
};
