import { expect, test } from "vitest";
import { parse } from "yaml";
import { folder, gatespike, read } from "../support/project.js";
import { orders, promoteAndWeaken } from "../support/promotion.js";

const checks = `import { readFileSync } from "node:fs";
export default (file) => readFileSync(file, "utf8").split("\\n").slice(1, -1).flatMap((line, at) => {
  const [id, total] = line.split(",");
  const blockers = [];
  if (id === "") blockers.push({ code: "BAD", row: at + 1, message: "the id is empty" });
  if (total < 0) blockers.push({ code: "BAD", row: at + 1, message: id + " has a negative total" });
  return blockers;
});`;

test("after survey --write and a baseline, a deleted check blocks the run by name", async () => {
  const root = folder({
    "orders.csv": orders,
    "checks.mjs": checks,
    "gatespike.yaml": {
      version: 2,
      corpora: { orders: { path: "orders.csv" } },
      validators: { checks: { module: "./checks.mjs" } },
      gates: [{ id: "has-id", corruptor: { use: "missing-value", field: "id", expect: "BAD" } }],
    },
  });
  const blocking = await promoteAndWeaken(root, gatespike, [], "checks.mjs", /.*total < 0.*/);
  expect(blocking).toEqual(["orders-total-out-of-range"]);
});

test("keeps another record's name and file out of a gate that rests on one example", async () => {
  const files = {
    "check.sh": `awk -F'"' 'FNR > 1 && seen[$4]++ { n = split(FILENAME, p, "/"); print p[n] " > " $8 ": repeated slug"; bad = 1 } !/^[{[]/ { bad = 1 } END { exit bad }' towns/*.json`,
  };
  for (const region of "abcde") {
    const towns = [..."fghijklm"].map((one) =>
      JSON.stringify({ slug: `${one}-${region}`, name: `Up${one}${region}` }),
    );
    files[`towns/${region}.json`] = `{"towns": [\n${towns.join(",\n")}]}\n`;
  }
  const root = folder(files);
  await gatespike(root, ["survey", "--write", "--budget", "14", "--", "sh", "check.sh"]);
  const gate = parse(read(root, "gatespike.yaml")).gates.find(({ id }) => id.includes("slug-dup"));
  expect(gate.corruptor.expect).toEqual({ message: "\\brepeated slug\\b" });
});

test.each([
  ["12", true],
  ["500", false],
])("says which gates rest on one defect, after a budget of %s", async (budget, isCutShort) => {
  const root = folder({
    "orders.csv": orders,
    "check.sh": `awk -F, 'NF != 2 || $1 == "" { print "row " NR ": no id"; bad = 1 } END { exit bad }' orders.csv`,
  });
  const args = ["survey", "--write", "--budget", budget, "--", "sh", "check.sh"];
  const { stderr } = await gatespike(root, args);
  const said = Number(/The budget left (\d+) gates? with only one defect/.exec(stderr)?.[1] ?? 0);
  const comments = read(root, "gatespike.yaml").replace(/\n *# /g, " ");
  expect(stderr).toMatch(/Wrote \d+ gates?/);
  expect(said > 0).toBe(isCutShort);
  expect(comments.split("rests on one defect").length - 1).toBe(said);
});
