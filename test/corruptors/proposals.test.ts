// What corruptors propose to a survey, on awkward data.
import { expect, it } from "vitest";
import repeatedItem from "../../corruptors/list/repeated-item.js";
import outOfRange from "../../corruptors/value/out-of-range.js";
import { openDataset } from "../../src/data/backends/open.js";
import { profiled } from "../../src/survey/cells.js";
import { findTables } from "../../src/survey/find-tables.js";
import { folder } from "../support/project.js";

/** The options of each proposal for six records of YAML. `spell` gives the value of `v` in each. */
async function proposed(corruptor, spell) {
  const content = [1, 2, 3, 4, 5, 6].map((n) => `- v: ${spell(n)}\n`).join("");
  const dataset = await openDataset({ path: "." }, folder({ "t.yaml": content }));
  const { tables } = await findTables(dataset, { named: [], folders: [""] });
  const [{ profile }] = profiled("data", tables);
  return corruptor.survey(profile).map(({ options }) => options);
}

it("out-of-range proposes no maximum that the data is already past", async () => {
  const least = { field: "v", min: 0 };
  expect(await proposed(outOfRange, (n) => 10 ** n)).toEqual([least, { field: "v", max: 1e9 }]);
  expect(await proposed(outOfRange, (n) => `1${"0".repeat(4 * n)}`)).toEqual([least]);
});

it("repeated-item reads lists that hold NaN", async () => {
  expect(await proposed(repeatedItem, (n) => `[${n}, .nan]`)).toEqual([]);
  expect(await proposed(repeatedItem, (n) => `[${n}, 0]`)).toEqual([{ field: "v" }]);
});
