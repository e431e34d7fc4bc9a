// The codes of the blockers that are no dbt test's. A test's code is its own name. Python is handed this table.
export const codes = {
  notNull: "not_null",
  unique: "unique",
  check: "check",
  foreignKey: "foreign_key",
  columnTypes: "column_types",
};
