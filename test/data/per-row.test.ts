import { expect, test, vi } from "vitest";
import { perRow } from "../../src/data/per-row.js";

test("a row is worked out once, until other tables need the room", () => {
  const work = vi.fn((row) => `row ${row}`);
  const textOf = perRow(3, work);
  expect([textOf(2), textOf(3), textOf(2)]).toEqual(["row 2", "row 3", "row 2"]);
  expect(work).toHaveBeenCalledTimes(2);

  for (let table = 0; table < 6; table++) perRow(100_000, String)(1);
  expect([textOf(2), textOf(2)]).toEqual(["row 2", "row 2"]);
  expect(work).toHaveBeenCalledTimes(3);
});
