// Two gates share a call only if their copies are the same, and not when their edits merely read alike.
import { expect, test } from "vitest";
import { folder, run } from "../support/project.js";
import { workbook } from "../support/workbook.js";

/** Each gate's recall, under a check of `file` that complains where `isBad`, an expression of `bytes`, holds. */
async function recalls(file, content, isBad, corruptors) {
  const root = folder({
    [file]: content,
    "check.mjs": `import { readFileSync } from "node:fs";
      import { unzipSync } from ${JSON.stringify(import.meta.resolve("fflate"))};
      export default (path) => ((bytes) => ${isBad})(readFileSync(path)) ? [{ code: "BAD" }] : [];`,
    "gatespike.yaml": {
      version: 2,
      densities: [1],
      instances: 1,
      corpora: { piers: { path: file } },
      validators: { check: { module: "./check.mjs" } },
      gates: corruptors.map((corruptor, at) => ({
        id: `gate-${at}`,
        corruptor: { use: "set-value", field: "name", expect: "BAD", ...corruptor },
      })),
    },
  });
  const { report } = await run(root, ["--jobs", "1"]);
  return report.gates.map(({ recall }) => recall);
}

test.each([
  [null, ""],
  [0, "0"],
  [true, "true"],
])("a check that catches %j gets no credit for %j", async (caught, missed) => {
  const piers = JSON.stringify([{ name: "north" }, { name: "south" }]);
  const isBad = `JSON.parse(bytes).some(({ name }) => name === ${caught})`;
  const corruptors = [{ value: caught }, { value: missed }];
  expect(await recalls("piers.json", piers, isBad, corruptors)).toEqual([1, 0]);
});

test("a check of one sheet gets no credit for the same edit of another", async () => {
  const rows = [["name"], ["north"], ["south"]];
  const isBad = `Buffer.from(unzipSync(bytes)["xl/May.xml"]).includes("lost")`;
  const corruptors = ["May", "June"].map((sheet) => ({ sheet, value: "lost" }));
  const book = workbook({ May: rows, June: rows });
  expect(await recalls("piers.xlsx", book, isBad, corruptors)).toEqual([1, 0]);
});
