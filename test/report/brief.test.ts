import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { describe, expect, test } from "vitest";
import { renderTerminal } from "../../src/report/terminal/render.js";
import { provenanceOf } from "../../src/results/provenance.js";
import { folder, gatespike, read, repository, run } from "../support/project.js";
import { brief } from "./read.js";
import {
  blind,
  finding,
  hostile,
  measured,
  resultsOf,
  resultsSaying,
  unmeasured,
  withheld,
} from "./sample.js";

/** The rows that a text takes on a screen of 80 columns. */
const rowsOf = (text: string): number =>
  text
    .trimEnd()
    .split("\n")
    .reduce((rows, line) => rows + Math.max(1, Math.ceil(line.length / 80)), 0);

const words = (gates, rest?): string => brief(resultsOf(gates, rest)).replace(/\s+/g, " ");
const many = (count: number, make) => Array.from({ length: count }, (_, at) => make(at));
const jargon = /\b(dosed?s?|realised|arms?|instances?|rails?)\b/i;

test("corpora/shop prints at most 20 lines, and --verbose the rest", async () => {
  const root = folder();
  const config = join(repository, "corpora/shop/gatespike.yaml");
  const { stdout, stderr } = await run(root, ["-c", config]);
  expect(rowsOf(stderr + stdout.replace(config, "gatespike.yaml"))).toBeLessThanOrEqual(20);
  expect(stdout.match(/^✓ .* caught 12 of 12 defects/gm)).toHaveLength(3);
  expect(stdout.match(/the gate is blind here/g)).toHaveLength(1);
  expect(stdout).toMatch(/where channel is "app".*\n.*\(key 1083\).*\n.*\$ gatespike replay \w+/);
  expect(stdout).toMatch(/Measured with: module .*\nScope: .*1 file, 6 fields.*\nBLOCKED: .*\n$/);
  expect(stdout).not.toMatch(jargon);
  const asInManual = stdout.replace(config, "corpora/shop/gatespike.yaml");
  expect(read(repository, "docs/reports.md")).toContain(asInManual);

  const verbose = (await gatespike(root, ["report", "--verbose"])).stdout;
  expect(verbose).toMatch(/density +actual +caught[\s\S]*Columns: [\s\S]*customers\.csv/);
  expect(verbose).not.toMatch(jargon);
});

describe("200 passing gates with one blind take at most 40 lines", () => {
  const warnings = ["gate-leaks", "thin-evidence", "tolerance", "dose-accepted", "unconfirmed"];
  const warned = (at: number) => ({ findings: [finding(warnings[at % 5], false)] });
  test.each([
    ["in one table", () => ({})],
    ["in a table each", (at) => ({ file: `table-${at}.csv` })],
    ["of which two warn", (at) => ({ file: `table-${at}.csv`, ...(at < 2 && warned(at)) })],
    ["of which half warn", (at) => ({ file: `table-${at}.csv`, ...(at < 100 && warned(at)) })],
  ])("%s", (_, settings) => {
    const passing = many(200, (at) => measured(`a-rather-long-gate-id-${at}`, settings(at)));
    const validators = [{ id: "checks", tool: "dbt", version: "1.9.0", engine: "DuckDB" }];
    const corpora = [{ id: "shop", ...provenanceOf({ digest: "" }) }];
    const text = brief(resultsOf([...passing, blind("the-blind-one")], { validators, corpora }));
    expect(rowsOf(text)).toBeLessThanOrEqual(40);
    expect(text).toMatch(/✗ the-blind-one .*[\s\S]*the gate is blind here[\s\S]*gatespike replay/);
    // No gate is lost in the folding.
    const folded = [...text.matchAll(/^[✓!] .*?(\d+) gates?\b/gm)].map(([, count]) => +count);
    const single = text.match(/^! a-rather/gm) ?? [];
    expect(folded.reduce((sum, count) => sum + count) + single.length).toBe(200);
  });
});

test("every gate and check that blocks is named", () => {
  const gates = [...many(30, (at) => blind(`blind-${at}-`)), unmeasured("no-site")];
  const findings = many(30, (at) => ({
    ...finding("unmeasured-check", true, `check-${at}- is not measured.`),
    check: `check-${at}-`,
  }));
  const text = words(gates, { findings });
  for (const name of [...gates.map(({ gate }) => gate.id), ...findings.map(({ check }) => check)])
    expect(text).toContain(name);
});

test("a failed control is told once, with no figure", () => {
  const text = words([withheld("a"), withheld("b")]);
  expect(text.match(/STALE at orders.csv row 12: too old/g)).toHaveLength(1);
  expect(text).toMatch(/2 gates no figure: .* a, b .*gatespike probe a .*WITHHELD: 2 of 2 gates/);
  expect(text).not.toMatch(/\d%|caught/);
});

test.each([
  [
    "off-target",
    { blockers: [{ code: "OTHER", message: "not a number" }] },
    /Not caught: .* Another check fired: OTHER: not a number .*gatespike probe ids/,
  ],
  [
    "unenforced",
    { blockers: [{ code: "MISSING", severity: "warning" }] },
    /did not reject: MISSING \(warning\) \$ gatespike replay/,
  ],
  ["crash", { outcome: "error", detail: "KeyError: 'a'" }, /It crashed: KeyError: 'a' \$ gate/],
])("a miss that is %s has what the validator said", (reason, replay, said) => {
  const { gate, replays } = blind("ids", { miss: { reason, ...replay } });
  gate.misses.silent = 0;
  (reason === "crash" ? gate.errors : gate.misses)[reason] = 21;
  gate.offTarget = reason === "off-target" ? { OTHER: 21 } : {};
  expect(words([{ gate, replays }])).toMatch(said);
});

test("a gate that got worse shows a defect that it no longer catches", () => {
  const findings = [finding("regressed", true)];
  const gate = measured("ids", { caught: (row) => row > 3, blocking: true, findings });
  const defects = [{ defect: "d000000003", file: "orders.csv", was: "hit", now: "miss" }];
  const baseline = [{ gate: "ids", change: "regressed", message: "", defects }];
  expect(words([gate], { baseline })).toMatch(
    /regressed: .* No longer caught: orders.csv row 3, .* replay d000000003 .*1 gate regressed/,
  );
});

test.each([
  [{ replayLimit: 100 }, "replayLimit: left defects out of 1 gate"],
  [{ findings: [finding("unattributed", false)] }, "a crash would count too"],
  [{ prevented: { defects: 4, by: { pk: 4 } } }, "the database refused 4 more"],
])("a passing gate with %j says so", (extra, said) => {
  expect(words([measured("ids", extra)])).toContain(said);
  expect(words([measured("ids")])).not.toContain(said);
});

test("data is not called synthetic by assumption without the way to declare it", () => {
  const corpora = [{ id: "own", ...provenanceOf({ digest: "" }) }];
  expect(words([measured("a")], { corpora })).toMatch(/assumed synthetic.*`sourceUrl`.*corpus own/);
  expect(words([measured("a")])).not.toContain("sourceUrl");
});

test("a run in which no gate has changed is its verdict alone", () => {
  const rest = { corpora: [], skippedGates: ["a"], unchangedSince: "2024-05-06T07:08:09Z" };
  expect(brief(resultsOf([], rest))).toMatch(/^PASS: No gate has changed\. .*1 gate skipped.*\n$/);
});

test("the last line of a pass counts its checks and its warnings", () => {
  const gate = measured("a", { findings: [finding("thin-evidence", false)] });
  const validators = [{ id: "checks", checks: { total: 12, measured: 11, unmeasured: [] } }];
  const lines = brief(resultsOf([gate, measured("b")], { validators })).split("\n");
  expect(lines.at(-2)).toBe(
    "PASS: None of the 2 gates blocks. 11 of 12 checks measured. Warnings: 1 thin-evidence.",
  );
});

test("users' text cannot steer the terminal, and colour changes no word", () => {
  const { report, replays } = resultsSaying(hostile);
  const more = (at) => ({
    file: hostile,
    ...(at % 2 && { findings: [finding("tolerance", false)] }),
  });
  report.gates.push(...many(30, (at) => measured(hostile + at, more(at)).gate));
  const text = brief({ report, replays });
  expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cs}\u202e]/u);
  const coloured = renderTerminal({ report, replays }, { color: true, width: 80 });
  expect(coloured).toContain("\u001b[31m");
  expect(stripVTControlCharacters(coloured)).toBe(text);
});
