import { folder } from "./project.js";

export const ordersCsv = (rows = 40) =>
  `id,status,amount\n${Array.from({ length: rows }, (_, i) => `${i + 1},${["new", "paid", "sent"][i % 3]},${10 + i}\n`).join("")}`;

/** A module validator. `body` sees `rows` ({ row, id, status, amount }), `empty` (those without a status) and `fs`. */
export const checks = (body = "return empty.map(({ row }) => ({ code: 'EMPTY', row }));") => `
import * as fs from "node:fs";
export default async function check(corpus) {
  if (!fs.existsSync(corpus + "/orders.csv")) return [{ code: "NO_FILE" }];
  const lines = fs.readFileSync(corpus + "/orders.csv", "utf8").trimEnd().split("\\n").slice(1);
  const rows = lines.map((line, i) => {
    const [id, status, amount] = line.split(",");
    return { row: i + 1, id, status, amount };
  });
  const empty = rows.filter(({ status }) => status === "");
  ${body}
}
`;

/** Catches an empty status only in the records for which `condition` holds. */
export const checksWhere = (condition) =>
  checks(
    `return empty.filter(({ row }) => ${condition}).map(({ row }) => ({ code: "EMPTY", row }));`,
  );

export const statusGate = (settings = {}, corruptor = {}) => ({
  id: "status",
  corruptor: {
    use: "missing-value",
    file: "orders.csv",
    field: "status",
    expect: "EMPTY",
    ...corruptor,
  },
  ...settings,
});

export const ordersConfig = (settings = {}) => ({
  version: 1,
  densities: [0.1, 0.25],
  instances: 2,
  corpora: { shop: { path: "data" } },
  validators: { checks: { module: "./checks.mjs" } },
  gates: [statusGate()],
  ...settings,
});

/** A project with 40 orders and one gate, which its validator catches. */
export const ordersProject = (settings = {}, files = {}) =>
  folder({
    "data/orders.csv": ordersCsv(),
    "checks.mjs": checks(),
    "gatespike.yaml": ordersConfig(settings),
    ...files,
  });

export async function until(condition, what = "a condition") {
  for (let waited = 0; waited < 60_000; waited += 20) {
    if (await condition()) return;
    await new Promise((resume) => setTimeout(resume, 20));
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** Under `staged`, its gate "status" stops early with a leak, and "amount" goes through every stage. */
export const stagedProject = () =>
  ordersProject(
    {
      version: 2,
      densities: [0.1, 1],
      instances: 1,
      replayLimit: 8,
      gates: [statusGate(), statusGate({ id: "amount" }, { field: "amount" })],
    },
    {
      "data/orders.csv": ordersCsv(300),
      "checks.mjs": checks(`return rows
    .filter(({ row, status, amount }) => (status === "" && row !== 77) || (amount === "" && row % 3))
    .map(({ row }) => ({ code: "EMPTY", row }));`),
    },
  );
