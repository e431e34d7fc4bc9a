import * as fs from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { loadConfig } from "../../src/config/load.js";
import { openPinned } from "../../src/scoring/load.js";
import { exportFixture } from "../../src/workflows/export.js";
import {
  filesOf,
  folder,
  gatespike,
  noSharedData,
  read,
  run,
  sharedData,
  write,
} from "../support/project.js";

const rows = Array.from({ length: 20 }, (_, at) => `${at + 1},name ${at + 1}\n`);
const people = `id,name\n${rows.join("")}`;
const missingName = { use: "missing-value", file: "people.csv", field: "name", expect: "NO_NAME" };

async function exporter(corruptor, { corpus = { path: "data" }, files = {}, others = {} } = {}) {
  const validators = { v: { command: ["not-installed", "{corpus}"] } };
  const config = {
    version: 1,
    replayLimit: 1,
    corpora: { c: corpus, ...others },
    validators,
    gates: [{ id: "g", corpus: "c", corruptor }],
  };
  const root = folder({
    "data/people.csv": people,
    "data/more/notes.txt": "notes",
    "gatespike.yaml": config,
    ...files,
  });
  const loaded = await loadConfig(join(root, "gatespike.yaml"));
  const exported = async (density, out = "out", seed = undefined) =>
    openPinned(
      (await exportFixture(loaded, { gate: "g", density, out: join(root, out), seed })).file,
    );
  return { root, exported };
}

const records = (corpus) => parse(corpus.bytes("people.csv"), { columns: true });
const rowOf = ({ location }) => Number(location.replace("row ", ""));

test("the labels are exactly the defects, the fixture is pinned, and no validator is needed", async () => {
  const corpus = {
    path: "data",
    class: "held-out",
    sourceUrl: "https://example.org/people",
    delimiter: ",",
  };
  const { root, exported } = await exporter(missingName, { corpus });
  const { fixture, corpus: dosed, hash } = await exported(0.25);
  const emptied = records(dosed).flatMap(({ name }, at) => (name ? [] : [at + 1]));
  expect(emptied).toHaveLength(5);
  expect(fixture.labels).toMatchObject(
    emptied.map((row) => ({ class: "NO_NAME", target: "people.csv", location: `row ${row}` })),
  );
  expect(fixture.corpus).toMatchObject({ ...corpus, path: "corpus/data" });
  expect([dosed.files, read(root, "data/people.csv")]).toEqual([
    ["more/notes.txt", "people.csv"],
    people,
  ]);
  expect((await exported(0.25, "again")).hash).toBe(hash);
  expect((await exported(0.25, "other", "another seed")).hash).not.toBe(hash);
});

test("another corpus, on Postgres, does not make the whole project a corpus", async () => {
  const others = {
    warehouse: { postgres: { source: "$UNSET_SOURCE", scratch: "$UNSET_SCRATCH" } },
  };
  const { exported } = await exporter(missingName, { others });
  expect((await exported(0.25)).fixture.labels).toHaveLength(5);
});

test("a duplicate is labelled at both of its rows, in a corpus of one file", async () => {
  const { exported } = await exporter(
    { use: "duplicate-key", field: "id", expect: "DUP" },
    { corpus: { path: "data/people.csv" } },
  );
  const { fixture, corpus } = await exported(0.25);
  const idAt = (place) => records(corpus)[rowOf(place) - 1].id;
  expect([corpus.isFile, fixture.labels.length]).toEqual([true, 5]);
  for (const label of fixture.labels) expect(label.alsoAt.map(idAt)).toEqual([idAt(label)]);
});

test("an exported fixture reads the same as plain YAML, and an edit to it is seen", async () => {
  const { root, exported } = await exporter({ ...missingName, expect: 'a: "b" #\u2028é' });
  const { fixture } = await exported(0.25);
  const text = read(root, "out/fixture.yaml");
  const reopened = (edited) => {
    write(root, { "out/fixture.yaml": edited });
    return openPinned(join(root, "out/fixture.yaml")).fixture;
  };
  expect(reopened(`${text}# A last comment needs the YAML reader.\n`)).toEqual(fixture);
  expect(() => reopened(text.replace('"row ', '"row 1'))).toThrow(/changed after it was pinned/);
  expect(() => reopened(`${text}threshold: 0.9\n`)).toThrow(/changed after it was pinned/);
  expect(() => reopened(text.replace('"planted"', '"plant"'))).toThrow(
    /fixture.yaml:10:\d+: labels\[0\].kind/,
  );
});

test.each([
  ["ORPHAN", ["a.csv", "b.csv"]],
  [{ code: "ORPHAN", file: "b.csv" }, ["b.csv"]],
])("a dropped record that expects %j may be missed from %j", async (expected, targets) => {
  const files = { "data/a.csv": people, "data/b.csv": people };
  const { exported } = await exporter(
    { use: "dropped-record", file: "people.csv", expect: expected },
    { files },
  );
  const { labels } = (await exported(0.05)).fixture;
  expect(labels).toMatchObject([
    { target: "people.csv", alsoAt: targets.map((target) => ({ target })) },
  ]);
});

describe("with a user's corruptor", () => {
  const custom = (change, scope = "record") =>
    exporter(
      { use: "./spike.mjs", file: "people.csv", expect: "X" },
      {
        files: {
          "spike.mjs": `export default { name: "spike", summary: "", scope: "${scope}", prepare: () => ({ isSite: () => true, inject: (row) => ({ changes: [${change}] }) }) }`,
        },
      },
    );

  test("added records are labelled where each lands", async () => {
    const { fixture, corpus } = await (await custom('{ kind: "append-record", row }')).exported(
      0.2,
    );
    expect(fixture.labels.map(rowOf).sort()).toEqual([21, 22, 23, 24]);
    for (const label of fixture.labels)
      expect(records(corpus)[rowOf(label) - 1].id).toBe(String(rowOf(label.alsoAt[0])));
  });

  test.each([
    ['{ kind: "drop-record", row }', "record", 0.2, 4],
    ['{ kind: "drop-column", field: "name" }', "file", 1, 1],
    ['{ kind: "delete-file" }', "file", 1, 1],
  ])("%s has no row to name, and is matched by target", async (change, scope, density, count) => {
    const { fixture } = await (await custom(change, scope)).exported(density);
    expect([fixture.match, fixture.labels.map(({ location }) => location)]).toEqual([
      "target",
      Array(count).fill(undefined),
    ]);
  });

  test("an edit that changes nothing is never labelled", async () => {
    const { exported } = await custom(
      '{ kind: "set", row, field: "id", value: { text: row === 7 ? "7" : "x" } }',
    );
    await expect(exported(1)).rejects.toThrow(/changed nothing at record 7/);
  });
});

test.each([
  [missingName, 0.01, "out", /g@0.01: density-unrealisable: 0.01 of 20 sites/],
  [{ ...missingName, use: "duplicate-key" }, 1, "out", /g@1: dose-unrealisable/],
  [{ ...missingName, where: { id: "none" } }, 1, "out", /no-eligible-sites/],
  [{ ...missingName, expect: undefined }, 0.5, "out", /expect: is missing/],
  [missingName, 0.5, "data/new", /is inside a corpus/],
  [missingName, 0.5, "link/new", /is inside a corpus/],
  [missingName, 0.5, "full", /is not empty/],
  [missingName, 0.5, "full/mine.txt", /is a file/],
])(
  "%j at %d into %s is refused, and nothing is written",
  async (corruptor, density, out, message) => {
    const { root, exported } = await exporter(corruptor, { files: { "full/mine.txt": "mine" } });
    fs.symlinkSync(join(root, "data"), join(root, "link"));
    const before = fs.readdirSync(root, { recursive: true });
    await expect(exported(density, out)).rejects.toThrow(message);
    expect(fs.readdirSync(root, { recursive: true })).toEqual(before);
  },
);

// Blind in the second half of the orders, and it names only the later row of a duplicate.
const checks = `import { readFileSync } from "node:fs";
export default (path) => {
  const seen = new Set();
  return readFileSync(path + "/raw_orders.csv", "utf8").trim().split(/\\r?\\n/).slice(1).flatMap((line, at) => {
    const [id, , , status] = line.split(",");
    const codes = [seen.size === seen.add(id).size && "DUPLICATE", !status && at < 50 && "NO_STATUS"];
    return codes.filter(Boolean).map((code) => ({ code, file: "raw_orders.csv", row: at + 1 }));
  });
};`;

test.skipIf(noSharedData)(
  "an exported jaffle-shop fixture gives the recall that the sweep's hits predict",
  async () => {
    const root = folder(filesOf(join(sharedData, "jaffle-shop"), "data"));
    const gate = (id, use, field, code) => ({
      id,
      corruptor: { use, file: "raw_orders.csv", field, expect: code },
    });
    const gates = [
      gate("status", "missing-value", "status", "NO_STATUS"),
      gate("unique", "duplicate-key", "id", "DUPLICATE"),
    ];
    const config = {
      version: 1,
      densities: [0.2],
      instances: 1,
      corpora: { shop: { path: "data" } },
      validators: { checks: { module: "./checks.mjs" } },
      gates,
    };
    write(root, { "checks.mjs": checks, "gatespike.yaml": config });
    const { replays } = await run(root);
    const recalls = [];
    for (const { id } of gates) {
      expect(
        (await gatespike(root, ["export", "--gate", id, "--density", "0.20", "--out", id])).code,
      ).toBe(0);
      const { stdout } = await gatespike(root, [
        "score",
        `${id}/fixture.yaml`,
        "--validator",
        "checks",
        "--json",
      ]);
      const { discovery } = JSON.parse(stdout);
      const own = replays.filter((replay) => replay.gate === id);
      const misses = own.filter(({ outcome }) => outcome !== "hit").map(({ defect }) => defect);
      expect(discovery.missed.map((label) => label.id).sort()).toEqual(misses.sort());
      expect(discovery).toMatchObject({ recall: (20 - misses.length) / 20, precision: 1 });
      recalls.push(discovery.recall);
    }
    expect([recalls[0] > 0 && recalls[0] < 1, recalls[1]]).toEqual([true, 1]);
  },
);

test("the defects in the items of one record are one label", async () => {
  const corruptor = { use: "missing-value", file: "t.jsonl", field: "tags.*", expect: "NO_TAG" };
  const files = { "data/t.jsonl": '{"tags":["a","b"]}\n{"tags":[]}\n{"tags":["c"]}\n' };
  const { root, exported } = await exporter(corruptor, { files });
  await exported(1);
  expect(read(root, "out/fixture.yaml").match(/row \d/g)).toEqual(["row 1", "row 3"]);
});
