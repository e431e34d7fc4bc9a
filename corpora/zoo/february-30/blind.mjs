import { blocker, read } from "../readings.mjs";

// It checks the shape of a date, and not the calendar.
export default (path) =>
  read(path)
    .rows.filter((row) => !/^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$/.test(row.taken_on))
    .map((row) => blocker("BAD_DATE", row));
