import { blocker, read } from "../readings.mjs";

// A real date comes back from the calendar as it went in.
export default (path) =>
  read(path)
    .rows.filter((row) => new Date(row.taken_on).toJSON()?.slice(0, 10) !== row.taken_on)
    .map((row) => blocker("BAD_DATE", row));
