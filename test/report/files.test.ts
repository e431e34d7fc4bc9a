import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { visible } from "../../src/base/text.js";
import { renderHtml } from "../../src/report/html/render.js";
import { renderJunit } from "../../src/report/junit.js";
import { renderMarkdown } from "../../src/report/markdown.js";
import { parseXml } from "./read.js";
import * as sample from "./sample.js";

const {
  blind,
  hostile,
  largeResults,
  manyGates,
  measured,
  resultsOf,
  resultsSaying,
  unmeasured,
  withheld,
} = sample;
const anyText = fc.oneof(
  fc.constant(hostile),
  fc.string({ minLength: 1 }),
  fc.string({ unit: "binary", minLength: 1 }),
);
const large = largeResults({
  before: "<".repeat(300),
  after: "語".repeat(300),
  blockers: [{ code: '"'.repeat(300) }],
});

describe("junit.xml", () => {
  test("withheld is an error, any other blocking gate a failure, and a waived one neither", () => {
    const gates = [
      measured("a"),
      blind("b"),
      withheld("c"),
      unmeasured("d"),
      blind("e", { blocking: false }),
    ];
    const findings = [{ ...sample.finding("gate-removed", true), gate: "f" }];
    const { elements } = parseXml(renderJunit(resultsOf(gates, { findings, skippedGates: ["g"] })));
    const cases = elements.flatMap(({ name, attributes }, at) =>
      name === "testcase" ? [`${attributes.name} ${elements[at + 1].name}`] : [],
    );
    expect(cases).toEqual([
      "a system-out",
      "b failure",
      "c error",
      "d failure",
      "e system-out",
      "f failure",
      "g skipped",
    ]);
    expect(elements[1].attributes).toMatchObject({
      tests: "7",
      failures: "3",
      errors: "1",
      skipped: "1",
    });
  });

  test("stays well-formed whatever the text", () => {
    fc.assert(
      fc.property(anyText, (text) => {
        const { elements } = parseXml(renderJunit(resultsSaying(text)));
        expect(elements).toHaveLength(11);
        expect(elements[2].attributes.name).toBe(visible(`a${text}`));
      }),
    );
  });
});

describe("report.md", () => {
  test("users' text makes no markup, cell, line, link or mention", () => {
    const shape = (text) =>
      renderMarkdown(resultsSaying(text))
        .replace(/`gatespike [^`]*`|\\./g, "")
        .replace(/[^\n|`*<>[\]]/g, "");
    expect(shape(hostile)).toBe(shape("plain"));
    expect(renderMarkdown(resultsSaying(hostile))).not.toMatch(/@team|https:\/\/|[^\P{Cc}\n]/u);
  });

  test("fits a pull request comment, and says what was cut", () => {
    const many = resultsOf(Array.from({ length: 600 }, (_, at) => blind(`gate-${at}`)));
    for (const results of [large, many])
      expect(Buffer.byteLength(renderMarkdown(results))).toBeLessThan(65_536);
    expect(renderMarkdown(many)).toMatch(/\d+ more gates: see report.html/);
  });
});

describe("report.html", () => {
  test("users' text makes no element or attribute", () => {
    const elements = (text) => new Set(renderHtml(resultsSaying(text)).match(/<\/?\w+| [\w-]+="/g));
    expect(elements(hostile)).toEqual(elements("plain"));
    expect(renderHtml(resultsSaying(hostile)).match(/<\/script>/g)).toHaveLength(1);
  });

  test("one density makes a table, and no curve", () => {
    const gate = blind("a");
    expect(renderHtml(resultsOf([gate]))).toContain("Detection curve");
    gate.gate.arms.length = 1;
    const page = renderHtml(resultsOf([gate]));
    expect(page).toContain("At each density");
    expect(page).not.toMatch(/Detection curve|class="plot"/);
  });

  test("1,000 gates stay under 2 MB, with every gate, and what blocks first", () => {
    const page = renderHtml(manyGates());
    const ids = page.match(/(?<=id="gate-)gate-\d+/g);
    expect(Buffer.byteLength(page)).toBeLessThan(2_000_000);
    expect([new Set(ids).size, ids.slice(0, 3)]).toEqual([
      1000,
      ["gate-39", "gate-439", "gate-839"],
    ]);
  });

  test("a withheld gate has no chart", () => {
    expect(renderHtml(resultsOf([withheld("a")])).split("<main>")[1]).not.toContain("<svg");
  });

  test("100,000 replays of long values stay under 5 MB, and a cut list says so", () => {
    const page = renderHtml(large);
    expect(Buffer.byteLength(page)).toBeLessThan(5_000_000);
    expect(page).toMatch(/have \d+ of the 2,000, taken evenly/);
    expect(renderHtml(resultsOf([blind("a")]))).not.toContain("taken evenly");
  });
});
