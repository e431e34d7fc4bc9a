import { blocker, read } from "../readings.mjs";

// As in SQL, a comparison with null is not true, so the row is not picked out.
export default (path) =>
  read(path)
    .rows.filter((row) => row.celsius > 60)
    .map((row) => blocker("BAD_READING", row));
