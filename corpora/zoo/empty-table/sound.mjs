import { read } from "../readings.mjs";

// No row at all is stale too.
export default (path) => {
  const newest = read(path)
    .rows.map((row) => row.taken_on)
    .sort()
    .at(-1);
  return newest === undefined || newest < "2025-01-01" ? [{ code: "STALE" }] : [];
};
