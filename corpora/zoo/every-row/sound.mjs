import { isInRange, read } from "../readings.mjs";

// Every row must be good.
export default (path) =>
  read(path).rows.every((row) => isInRange(row.celsius)) ? [] : [{ code: "BAD_READING" }];
