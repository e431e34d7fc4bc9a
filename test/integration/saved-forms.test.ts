import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "csv-parse/sync";
import { beforeAll, describe, expect, it } from "vitest";
import { runInProcess } from "../support/in-process.js";
import { folder, noSharedData, read, repository, run, sharedData } from "../support/project.js";

const importParser = `import { parse } from "${pathToFileURL(join(repository, "node_modules/csv-parse/lib/sync.js"))}";`;

// It reads only the first 30 orders, so that which defects it catches shows which records were changed.
const checks = ({
  encoding = "utf-8",
  delimiter = ",",
  skip = 0,
  date = "^(?<y>\\d+)-(?<m>\\d+)-(?<d>\\d+)$",
  mark = ".",
}) => `
import { readFileSync } from "node:fs";
${importParser}
export default function (path) {
  const options = { delimiter: ${JSON.stringify(delimiter)}, record_delimiter: ["\\r\\n", "\\n"], columns: true, from_line: ${skip + 1}, skip_empty_lines: true, skip_records_with_empty_values: true };
  const orders = parse(new TextDecoder("${encoding}").decode(readFileSync(path)), options).slice(0, 30);
  const found = [];
  if (new Set(orders.map(({ id }) => id)).size < orders.length) found.push("duplicate-key");
  for (const { order_date, total } of orders) {
    const { y, m, d } = /${date}/.exec(order_date).groups;
    if (new Date(Date.UTC(y, m - 1, d)).getUTCDate() !== Number(d)) found.push("invalid-date");
    if (!/^\\d+[${mark}]\\d\\d$/.test(total)) throw new Error(total);
    if (Number(total.replace(",", ".")) > 500) found.push("out-of-range");
  }
  return found.map((code) => ({ code }));
}`;

const dayFirst = (text) => text.replace(/(\d{4})-(\d\d)-(\d\d)/g, "$3.$2.$1");
const forms = {
  semicolons: { delimiter: ";" },
  tabs: { delimiter: "\t", name: "orders.tsv" },
  bars: { delimiter: "|" },
  "decimal-commas": {
    delimiter: ";",
    mark: ",",
    save: (text) => text.replace(/(\d)\.(\d)/g, "$1,$2"),
  },
  bom: { save: (text) => `\ufeff${text}` },
  crlf: { save: (text) => text.replaceAll("\n", "\r\n") },
  "mixed-line-ends": { save: (text) => text.replace(/\n(?=\d*[05],)/g, "\r\n") },
  "no-last-newline": { save: (text) => text.trimEnd() },
  "utf-16": { encoding: "utf-16le", save: (text) => Buffer.from(`\ufeff${text}`, "utf16le") },
  "windows-1252": { encoding: "windows-1252", save: (text) => Buffer.from(text, "latin1") },
  "quoted-newlines": { save: (text) => text.replaceAll("café", '"a ""café"",\nnearby"') },
  "empty-rows": { save: (text) => text.replace(/\n(?=\d*5,)/g, "\n\n,,,,,\n") },
  "title-rows": { skip: 3, save: (text) => `Orders,,,,,\nSpring 2018\n\n${text}` },
  "day-first-dates": { date: "^(?<d>\\d+)[.](?<m>\\d+)[.](?<y>\\d+)$", save: dayFirst },
  "month-first-dates": {
    date: "^(?<m>\\d+)[/](?<d>\\d+)[/](?<y>\\d+)$",
    save: (text) => text.replace(/(\d{4})-0?(\d+)-0?(\d+)/g, "$2/$3/$1"),
  },
  "odd-path": { name: "mes données/Commandes été.CSV" },
};
const corruptors = [
  { use: "duplicate-key", field: "id" },
  { use: "invalid-date", field: "order_date" },
  { use: "out-of-range", field: "total", max: 500 },
];

async function replaysOf(form, measure) {
  const { delimiter = ",", name = "orders.csv", save = (text) => text } = form;
  const [header, ...orders] = parse(read(sharedData, "jaffle-shop/raw_orders.csv"));
  const rows = [
    [...header, "total", "note"],
    ...orders.map((order) => [...order, `${order[0]}.25`, "café"]),
  ];
  const { report, replays, stderr } = await measure(
    folder({
      [name]: save(rows.map((cells) => `${cells.join(delimiter)}\n`).join("")),
      "checks.mjs": checks(form),
      "gatespike.yaml": {
        version: 1,
        densities: [0.25],
        instances: 1,
        corpora: { orders: { path: name } },
        validators: { checks: { module: "./checks.mjs" } },
        gates: corruptors.map((corruptor) => ({
          id: corruptor.use,
          corruptor: { ...corruptor, expect: corruptor.use },
        })),
      },
    }),
  );
  expect(
    report?.gates.map(({ sites }) => sites),
    stderr,
  ).toEqual([99, 99, 99]);
  return replays.map(({ gate, row, outcome }) => ({ gate, row, outcome }));
}

describe.skipIf(noSharedData)("jaffle-shop's orders", () => {
  let plain: { gate: string; row: number; outcome: string }[];

  beforeAll(async () => {
    plain = await replaysOf({}, run);
  });

  it("have hits and misses under each gate", () => {
    expect(new Set(plain.map(({ gate, outcome }) => gate + outcome)).size).toBe(6);
    for (const { row, outcome } of plain) expect(row <= 30 || outcome === "miss").toBe(true);
  });

  it.each(Object.entries(forms))(
    "give the same sites and hits when saved as: %s",
    async (_, form) => {
      // Only a path reaches the validator's process, so only an odd path needs one.
      expect(await replaysOf(form, form === forms["odd-path"] ? run : runInProcess)).toEqual(plain);
    },
  );
});

it.skipIf(noSharedData)("changes one cell alone in each copy of country-codes", async () => {
  const original = join(sharedData, "country-codes/data/country-codes.csv");
  const gate = (use, field) => ({
    id: use,
    corruptor: { use, field, expect: { code: "differs", field, sameRow: true } },
  });
  const { replays } = await runInProcess(
    folder({
      "diff.mjs": `import { readFileSync } from "node:fs";
        ${importParser}
        const before = parse(readFileSync(${JSON.stringify(original)}));
        export default function (path) {
          const after = parse(readFileSync(path));
          if (after.length !== before.length) throw new Error("rows came or went");
          return after.flatMap((cells, row) =>
            cells.flatMap((cell, at) => (cell === before[row][at] ? [] : { code: "differs", row, field: before[0][at] })));
        }`,
      "gatespike.yaml": {
        version: 1,
        densities: [0.05],
        instances: 1,
        corpora: { countries: { path: original } },
        validators: { diff: { module: "./diff.mjs" } },
        gates: [
          gate("missing-value", "Languages"),
          gate("duplicate-key", "official_name_ar"),
          gate("wrong-type", "M49"),
        ],
      },
    }),
  );
  expect(replays.length).toBeGreaterThan(30);
  for (const { row, field, blockers } of replays)
    expect(blockers).toEqual([expect.objectContaining({ row, field })]);
});
