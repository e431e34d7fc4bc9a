import { read } from "../readings.mjs";

// An empty table has no newest row, so it is never too old.
export default (path) => {
  const newest = read(path)
    .rows.map((row) => row.taken_on)
    .sort()
    .at(-1);
  return newest < "2025-01-01" ? [{ code: "STALE" }] : [];
};
