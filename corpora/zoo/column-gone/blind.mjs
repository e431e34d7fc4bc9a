import { blocker, isInRange, read } from "../readings.mjs";

// A check is skipped where its column is absent.
export default (path) => {
  const { fields, rows } = read(path);
  if (!fields.includes("celsius")) return [];
  return rows.filter((row) => !isInRange(row.celsius)).map((row) => blocker("BAD_READING", row));
};
