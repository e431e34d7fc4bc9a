// The codes of Frictionless's blockers that claims expect. A constraint's code is its keyword.
export const codes = {
  type: "type-error",
  unique: "unique-error",
  primaryKey: "primary-key",
  foreignKey: "foreign-key",
  missingLabel: "missing-label",
  rowCount: "row-count",
  byteCount: "byte-count",
  hashCount: "hash-count",
};
