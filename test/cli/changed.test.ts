import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { callCommandLine } from "../support/command-line.js";
import { ordersCsv } from "../support/orders.js";
import {
  filesOf,
  folder,
  gatespike,
  read,
  repository,
  run,
  runProcess,
  write,
} from "../support/project.js";

const people = (count = 8) =>
  `id,name\n${Array.from({ length: count }, (_, i) => `${i + 1},n${i}\n`).join("")}`;
const pets = `id,owner\n${[1, 2, 3, 4, 5, 6].map((id) => `${id},${id}\n`).join("")}`;

const script = `
import { readFileSync } from "node:fs";
import { skipped } from "./skipped.mjs";
export default function check(corpus) {
  const rows = (name) => readFileSync(corpus + "/" + name, "utf8").trimEnd().split("\\n").slice(1).map((line) => line.split(","));
  const ids = rows("people.csv").map(([id]) => id);
  return [
    ...rows("orders.csv").filter((row) => row[1] === "").map(() => ({ code: "status" })),
    ...rows("people.csv").filter((row) => row[1] === "").map(() => ({ code: "name" })),
    ...rows("pets.csv").filter((row) => !ids.includes(row[1])).map(() => ({ code: "owner" })),
  ].filter(({ code }) => code !== skipped);
}`;
const gate = (id, file, corruptor = {}) => ({
  id,
  corruptor: { use: "missing-value", file, field: id, expect: id, ...corruptor },
});
const references = { file: "people.csv", field: "id" };
const gates = [
  gate("name", "people.csv"),
  gate("owner", "pets.csv", { use: "dangling-reference", references }),
  gate("status", "orders.csv"),
];
const config = (settings = {}) => ({
  "gatespike.yaml": {
    version: 1,
    densities: [0.2],
    instances: 1,
    corpora: { all: { path: "data" } },
    validators: { checks: { module: "./checks.mjs" } },
    gates,
    ...settings,
  },
});
const files = {
  ...config(),
  "checks.mjs": script,
  "skipped.mjs": "export const skipped = '';",
  "data/orders.csv": ordersCsv(10),
  "data/people.csv": people(),
  "data/pets.csv": pets,
  "data/lookup.txt": "a",
};

async function stored(start) {
  const root = folder(start);
  await run(root, ["--out", "main"]);
  /** Runs with these files in the place of the stored run's. */
  const changed = (edits = {}, args = []) => {
    write(root, { ...start, ...edits });
    return run(root, ["--changed", "main", ...args]);
  };
  return { root, changed };
}
const measured = ({ report }) => report.gates.map(({ id }) => id);

describe("run --changed", () => {
  it("measures the gates whose settings, check or data differ, and no other", async () => {
    const { changed } = await stored(files);
    const all = ["name", "owner", "status"];
    const cases = [
      [{ "data/orders.csv": ordersCsv(11) }, ["status"]],
      [{ "data/people.csv": people(9) }, ["name", "owner"]],
      [config({ gates: gates.with(0, { ...gates[0], floor: 0.9 }) }), ["name"]],
      [{ "data/lookup.txt": "b" }, all],
      [{ "checks.mjs": `${script}\n` }, all],
      [config({ seed: "another" }), all],
    ];
    for (const [edits, expected] of cases) {
      const result = await changed(edits);
      expect([result.code, measured(result)], Object.keys(edits)[0]).toEqual([0, expected]);
      expect(result.report.skippedGates ?? []).toEqual(all.filter((id) => !expected.includes(id)));
    }
  });

  it("sees a change in what the validator imports", async () => {
    const root = folder(files);
    await runProcess(root, ["--out", "main"]);
    write(root, { "skipped.mjs": "export const skipped = 'name';" });
    const result = await runProcess(root, ["--changed", "main"]);
    expect([result.code, result.gate("name").status]).toEqual([1, "not-sensitive"]);
  });

  it("passes when nothing differs, says what it left out, and is no pass for a promotion", async () => {
    const { root, changed } = await stored(files);
    const { code, report, stdout, out } = await changed();
    const { finished } = JSON.parse(read(root, "main/manifest.json"));
    expect([code, report.gates, report.unchangedSince]).toEqual([0, [], finished]);
    expect(stdout.replace(/\s+/g, " ")).toContain("3 gates skipped as unchanged");
    expect(read(out, "junit.xml")).toContain("left out by --changed");
    expect((await gatespike(root, ["verify", out])).code).toBe(0);
    const promoted = await gatespike(root, ["check", out]);
    expect([promoted.code, promoted.stderr]).toEqual([4, expect.stringContaining("--changed")]);
    expect((await run(root, ["--baseline", out, "--out", "next"])).code).toBe(0);
  });

  const blind = { ...files, "skipped.mjs": "export const skipped = 'name';" };

  it("measures a gate that blocked there", async () => {
    const result = await (await stored(blind)).changed();
    expect([result.code, measured(result)]).toEqual([1, ["name"]]);
  });

  it("measures a gate whose waiver has ended since", async () => {
    const day = 864e5;
    const until = new Date(Date.now() + 2 * day).toISOString().slice(0, 10);
    const waived = gates.with(0, { ...gates[0], waiver: { reason: "known", until } });
    const { root, changed } = await stored({ ...blind, ...config({ gates: waived }) });
    expect(measured(await changed())).toEqual([]);
    vi.setSystemTime(Date.now() + 4 * day);
    onTestFinished(() => vi.useRealTimers());
    const later = await run(root, ["--changed", "main"], {}, callCommandLine);
    expect([later.code, measured(later)]).toEqual([1, ["name"]]);
  });

  it("holds the run against the stored one, also in shards", async () => {
    const { root, changed } = await stored(files);
    const edits = { ...config({ gates: gates.slice(1) }), "data/orders.csv": ordersCsv(11) };
    const { code, report, out } = await changed(edits);
    expect([code, report.findings[0].code]).toEqual([1, "gate-removed"]);
    for (const part of [1, 2]) await changed(edits, ["--shard", `${part}/2`, "--out", `s${part}`]);
    await gatespike(root, ["merge", "s1", "s2", "--out", "merged"]);
    expect(read(root, "merged/report.json")).toBe(read(out, "report.json"));
  });

  it("refuses flags that contradict it, and leaves the stored run alone", async () => {
    const { root, changed } = await stored(files);
    for (const [args, words] of [
      [["--gate", "name"], "Give one of them"],
      [["--baseline", "other"], "is the baseline too"],
      [["--out", "main"], "--changed"],
    ]) {
      const { code, stderr } = await changed({}, args);
      expect([code, stderr]).toEqual([2, expect.stringContaining(words)]);
    }
    expect((await changed()).code).toBe(0);
    rmSync(join(root, "main/answers.jsonl"));
    expect((await changed()).code).toBe(4);
  });

  it("tells checks apart where their preset gives each a digest, and blocks on one without a gate", async () => {
    const preset = `
export default {
  name: "rules",
  summary: "Each line of rules.txt names a field that is required.",
  install: "nothing",
  runtime: "node",
  prepare: (options, context) => ({ module: "./checks.mjs", options: { rules: context.file("rules", options.rules) } }),
  claims: {
    extensions: [".txt"],
    suspects: () => false,
    async read(definition, { folder }) {
      const lines = folder.text(definition).split("\\n").map((line) => [line, ...line.split(" ")]);
      const claims = lines.filter(([, file]) => file !== "?").map(([digest, file, field]) =>
        ({ kind: "required", file: "data/" + file, field, written: field, expect: { code: field }, digest }));
      const leftOut = lines.filter(([, file]) => file === "?").map(([written]) => ({ written, reason: "it is odd" }));
      return [{ name: "rules", options: { rules: definition }, corpus: "data", claims, leftOut }];
    },
  },
};`;
    const validators = { rules: { preset: "./preset.mjs", rules: "rules.txt", derive: true } };
    const { changed } = await stored({
      ...files,
      ...config({ version: 2, validators, gates: undefined }),
      "preset.mjs": preset,
      "rules.txt": "people.csv name\norders.csv status",
    });
    const edited = await changed({
      "rules.txt": "people.csv name anew\norders.csv status",
      "data/lookup.txt": "b",
    });
    expect([edited.code, measured(edited)]).toEqual([0, ["people-name-required"]]);
    const added = await changed({ "rules.txt": "people.csv name\norders.csv status\n? odd" });
    expect([added.code, measured(added)]).toEqual([1, []]);
    expect(added.report.findings).toMatchObject([{ code: "unmeasured-check", blocking: true }]);
  });
});

it("takes a built-in preset that names no file, since gatespike's version stands for its code", async () => {
  const root = folder(filesOf(join(repository, "corpora/rules")));
  const config = read(root, "gatespike.yaml");
  write(root, { "gatespike.yaml": `densities: [0.1]\ninstances: 1\nblockOn: []\n${config}` });
  await run(root, ["--out", "main"]);
  expect((await gatespike(root, ["check", "main"])).code).toBe(0);
  const result = await run(root, ["--changed", "main"]);
  expect([result.code, measured(result)]).toEqual([0, []]);
});
