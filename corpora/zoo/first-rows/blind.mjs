import { blocker, isInRange, read } from "../readings.mjs";

// A limit meant for previews is also applied to the check.
export default (path) =>
  read(path)
    .rows.slice(0, 1000)
    .filter((row) => !isInRange(row.celsius))
    .map((row) => blocker("BAD_READING", row));
