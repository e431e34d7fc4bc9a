import { blocker, read } from "../readings.mjs";

// Null is asked about by name.
export default (path) =>
  read(path)
    .rows.filter((row) => row.celsius === null || row.celsius > 60)
    .map((row) => blocker("BAD_READING", row));
