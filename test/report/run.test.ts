import { beforeAll, expect, test } from "vitest";
import { folder, read, run } from "../support/project.js";
import { parseXml } from "./read.js";

const names = ["Ada", "Grace", "Zoë", "Edsger", "Barbara", "Łukasz", "Alan"];
const statuses = ["placed", "shipped", "returned", "completed", "shipped"];
const rows = Array.from({ length: 3000 }, (_, at) => {
  const amount = ((at * 7919) % 401) - 100;
  return `${at + 1},${statuses[at % 5]},${amount},${names[at % 7]} ${at},sku${(at * 31) % 997}\n`;
});

const blindWhere = {
  head: "row > 1000",
  category: 'status === "returned"',
  negative: "amount < 0",
  script: "/[^ -~]/.test(name)",
};

const checks = `
import { readFileSync } from "node:fs";
export default (path) => readFileSync(path, "utf8").split("\\n").flatMap((line, row) => {
  if (!line.endsWith(",")) return [];
  const [, status, amount, name] = line.split(",");
  return [${Object.entries(blindWhere).map(([code, blind]) => `!(${blind}) && { code: "${code}", row }`)}].filter(Boolean);
});`;

const project = (settings = {}) =>
  folder({
    "orders.csv": `id,status,amount,name,sku\n${rows.join("")}`,
    "checks.mjs": checks,
    "gatespike.yaml": {
      version: 1,
      densities: [0.03],
      instances: 1,
      corpora: { shop: { path: "orders.csv" } },
      validators: { checks: { module: "./checks.mjs" } },
      gates: Object.keys(blindWhere).map((id) => ({
        id,
        corruptor: { use: "missing-value", field: "sku", expect: id },
      })),
      ...settings,
    },
  });

const files = ["report.html", "report.md", "junit.xml"];
let result: Awaited<ReturnType<typeof run>>;
beforeAll(async () => {
  result = await run(project(), ["--jobs", "2"]);
});

test.each([
  [
    "head",
    /^caught (\d+) of \1 in records 1 to (9\d\d|1,000), and 0 of \d+ (after|from record 1,[01]\d\d on)/,
  ],
  ["category", /^caught 0 of \d+ where status is "returned", and (\d+) of \1 elsewhere$/],
  ["negative", /^caught 0 of \d+ where amount is negative, and (\d+) of \1 elsewhere$/],
  ["script", /^caught 0 of \d+ where name has non-ASCII characters, and (\d+) of \1 elsewhere$/],
])("the validator that is blind by %s gets that region alone, in every report", (id, words) => {
  const descriptions = result.gate(id).blindRegions.map(({ description }) => description);
  expect(descriptions).toEqual([expect.stringMatching(words)]);
  const [page, markdown, junit] = files.map((name) => read(result.out, name));
  for (const text of [
    result.stdout.replace(/\s+/g, " "),
    page.replaceAll("&quot;", '"'),
    markdown,
    parseXml(junit).text,
  ])
    expect(text).toContain(descriptions[0]);
});

test("another folder and another number of jobs give the same bytes", async () => {
  const again = await run(project(), ["--jobs", "1"]);
  for (const name of files) expect(read(again.out, name)).toBe(read(result.out, name));
});

test("under redact the regions are still found, and neither the plan nor a report holds a value", async () => {
  const { out, gate } = await run(project({ redact: true }), ["--gate", "category"]);
  expect(gate("category").blindRegions[0].description).toMatch(
    /status is the value that record [\d,]+ has/,
  );
  for (const name of [...files, "plan.json"])
    expect(read(out, name)).not.toMatch(/returned|shipped|sku\d|Grace/);
});
