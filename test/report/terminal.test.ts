import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { renderTerminal } from "../../src/report/terminal/render.js";
import { excerpts } from "../../src/report/words/defects.js";
import { terminal } from "./read.js";
import {
  blind,
  finding,
  hostile,
  largeResults,
  measured,
  resultsOf,
  resultsSaying,
  withheld,
} from "./sample.js";

test("an arm is one line, under its headings", () => {
  const gate = blind("ids");
  Object.assign(gate.gate.arms[0], { offTarget: { OTHER: 4 }, errors: 1 });
  expect(
    terminal(resultsOf([gate]))
      .split("\n")
      .slice(0, 3),
  ).toEqual([
    "✗ ids  not-sensitive, recall 30% (24–44%), 9 of 30",
    "  density  actual  caught  recall  95% interval  off-target  errors  together",
    "▼      5%    5.1%    3/10     30%        24–44%           4       1       2/3",
  ]);
});

test("the verdict is last, after the gates that caused it", () => {
  const lines = terminal(resultsOf([measured("a"), blind("b"), withheld("c")])).split("\n");
  expect(lines.slice(-5).join("\n")).toMatch(
    /c: the validator complains.*\n.*b: the gate is blind here\nWITHHELD: /,
  );
  expect(terminal(resultsOf([measured("a")]))).toMatch(/\nPASS: [^\n]*\n$/);
});

test("a validator that does not read the copy opens the report", () => {
  const findings = [finding("corpus-not-read", true), finding("gate-blind", true)];
  expect(terminal(resultsOf([measured("a"), withheld("b"), blind("c", { findings })]))).toMatch(
    /^✗ c .*\n {2}corpus-not-read: /,
  );
});

test("50 gates fit 80 columns, and the readings are given once", () => {
  const text = terminal(largeResults());
  expect(text.split("\n").filter((line) => line.length > 80)).toEqual([]);
  expect(text.match(/build another channel/g)).toHaveLength(1);
});

test("a suggested command has the paths that the run was given", () => {
  const gate = blind("my ids", {
    misses: { silent: 0, "off-target": 21, unenforced: 0 },
    offTarget: { OTHER: 21 },
  });
  const text = renderTerminal(resultsOf([gate]), {
    color: false,
    width: 80,
    verbose: true,
    config: "a b.yaml",
    out: "o",
  });
  expect(text.match(/(?<=\$ gatespike ).*/g)).toEqual([
    "probe 'my ids' -c 'a b.yaml'",
    "replay d000000013 -c 'a b.yaml' --out o",
  ]);
});

test("colour changes no word", () => {
  const results = resultsOf([measured("a"), blind("b"), withheld("c")]);
  const coloured = renderTerminal(results, { color: true, width: 80, verbose: true });
  expect(coloured).toContain("\u001b[31m");
  expect(stripVTControlCharacters(coloured)).toBe(terminal(results));
});

test("users' text cannot steer the terminal", () => {
  const text = terminal(resultsSaying(hostile));
  expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cs}\u202e]/u);
  expect(text).toContain("\\u001b[2J");
});

test("long values are cut around their difference", () => {
  const same = "x".repeat(500);
  expect(excerpts(`${same}A${same}`, `${same}B${same}`, 12)).toEqual([
    "…xxxAxxxxxx…",
    "…xxxBxxxxxx…",
  ]);
});

test("a failed control is told once, for all the gates that it withholds", () => {
  const text = terminal(resultsOf([withheld("a"), withheld("b")]));
  expect([text.match(/STALE/g).length, text]).toEqual([
    1,
    expect.stringContaining("exceeded: as for a"),
  ]);
});

test.each([
  [
    { hits: 0, errors: { crash: 0, timeout: 0, "unreadable-output": 30 } },
    /Unreadable output:[\s\S]*format:\s+regex/,
  ],
  [
    { misses: { silent: 0, "off-target": 0, unenforced: 21 } },
    /Unenforced: The check sees these defects/,
  ],
  [
    { expect: "X", offTarget: { X: 21 }, misses: { silent: 0, "off-target": 21, unenforced: 0 } },
    /X is the expected code, but/,
  ],
])("a validator that spoke in vain gets its remedy: %j", (figures, remedy) => {
  expect(terminal(resultsOf([blind("a", figures)]))).toMatch(remedy);
  expect(terminal(resultsOf([blind("a")]))).not.toMatch(remedy);
});
