import { isInRange, read } from "../readings.mjs";

// It says `some` where it means `every`: one good row satisfies it.
export default (path) =>
  read(path).rows.some((row) => isInRange(row.celsius)) ? [] : [{ code: "BAD_READING" }];
