import { blocker, isInRange, read } from "../readings.mjs";

// Every row is checked.
export default (path) =>
  read(path)
    .rows.filter((row) => !isInRange(row.celsius))
    .map((row) => blocker("BAD_READING", row));
