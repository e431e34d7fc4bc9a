import { blocker, read } from "../readings.mjs";

// NaN is neither below nor above anything.
export default (path) =>
  read(path)
    .rows.filter((row) => row.celsius < -50 || row.celsius > 60)
    .map((row) => blocker("BAD_READING", row));
