import { blocker, isInRange, read } from "../readings.mjs";

// An absent column is a fault.
export default (path) => {
  const { fields, rows } = read(path);
  if (!fields.includes("celsius")) return [{ code: "BAD_READING" }];
  return rows.filter((row) => !isInRange(row.celsius)).map((row) => blocker("BAD_READING", row));
};
