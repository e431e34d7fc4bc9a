import { gatespike, read } from "./project.js";

/** A survey with its survey.json, and a way to a cell by its field and defect. */
export async function survey(cwd, args = [], env = {}) {
  const result = await gatespike(cwd, ["survey", ...args], env);
  if (result.code !== 0) return result;
  const out = args.includes("--out") ? args[args.indexOf("--out") + 1] : "gatespike-out";
  const text = read(cwd, out, "survey.json");
  const json = JSON.parse(text);
  const cell = (field, defect) =>
    json.cells.find((one) => one.field === field && one.defect === defect);
  return { ...result, text, json, cell };
}

/** The files of a project whose module validator yields these blockers for `rows` of data.csv. */
export function checked(csv, body, more = {}) {
  return {
    "data/data.csv": csv,
    "check.mjs": `import { existsSync, readFileSync } from "node:fs";
export default function check(root) {
  if (!existsSync(root + "/data.csv")) return [{ code: "GONE" }];
  const text = readFileSync(root + "/data.csv", "utf8");
  const [fields, ...lines] = text.trim().split("\\n").map((line) => line.split(","));
  const rows = lines.map((cells, at) => ({ n: at + 1, ...Object.fromEntries(fields.map((field, i) => [field, cells[i]])) }));
  const found = [];
  const flag = (code, test, more) => rows.filter(test).forEach((row) => found.push({ code, row: row.n, ...more }));
  ${body}
  return found;
}`,
    "gatespike.yaml": {
      version: 1,
      corpora: { data: { path: "data" } },
      validators: { check: { module: "./check.mjs" } },
      gates: [{ id: "one", corruptor: { use: "header-only", file: "data.csv", expect: "NONE" } }],
    },
    ...more,
  };
}

export const table = (header, rows, line) =>
  `${[header, ...Array.from({ length: rows }, (_, at) => line(at + 1))].join("\n")}\n`;
