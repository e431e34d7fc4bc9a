import { blocker, read } from "../readings.mjs";

// It asks that a reading be inside the range, which NaN is not.
export default (path) =>
  read(path)
    .rows.filter((row) => !(row.celsius >= -50 && row.celsius <= 60))
    .map((row) => blocker("BAD_READING", row));
