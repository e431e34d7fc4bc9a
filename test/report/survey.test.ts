import { describe, expect, test } from "vitest";
import { renderSurveyHtml } from "../../src/report/html/survey/render.js";
import { renderSurveyTerminal } from "../../src/report/survey/terminal.js";
import { renderSurveyMarkdown } from "../../src/report/survey-markdown.js";
import { hostile } from "./sample.js";
import { cell, surveyOf, surveySaying, wideSurvey } from "./survey-sample.js";

const cells = [
  cell("total", "out-of-range", "partly"),
  cell("id", "missing-value", "through"),
  cell("id", "out-of-range", "caught"),
];

describe.each([renderSurveyHtml, renderSurveyMarkdown])("$name", (render) => {
  test("shows faults, unguarded rules, the grid and the tool's checks, in that order", () => {
    const shown = render(
      surveyOf(cells, { neverFired: ["test-idle"], firedTogether: [["one", "two"]] }),
    );
    const parts = [
      "missed in the last record",
      "-1 got through",
      "Fields by defects",
      "test-idle",
      "one, two",
    ];
    const places = parts.map((part) => shown.indexOf(part));
    expect(places).not.toContain(-1);
    expect(places).toEqual(places.toSorted((a, b) => a - b));
  });

  test("says what was not looked at, before an empty list of findings", () => {
    const tables = [
      { corpus: "data", file: "old.csv", records: 3, fields: [], defects: [], unread: true },
    ];
    expect(render(surveyOf([], { complete: false, tables }))).toMatch(
      /budget ended.*old\.csv.*None among/s,
    );
    expect(render(surveyOf(cells))).not.toMatch(/budget ended|Never read|own checks/);
  });

  test("calls no check idle while rules are left to try", () => {
    const early = [...cells, cell("status", "unknown-category", "not-tried")];
    const shown = render(surveyOf(early, { complete: false, neverFired: ["test-idle"] }));
    expect(shown).toContain("1 rule left to try");
    expect(shown).not.toContain("test-idle");
  });

  test("users' text stays text", () => {
    const shown = render(surveySaying(hostile));
    expect(shown).toContain("&lt;img src=x");
    for (const raw of ["<img", "\u001b", "\u202e", "\n# heading"]) expect(shown).not.toContain(raw);
  });
});

test("survey.md puts each mark under its defect, and a bar in a name makes no column", () => {
  const shown = renderSurveyMarkdown(surveyOf([...cells, cell("a|b", "missing-value", "caught")]));
  expect(shown).toContain(
    "| Field | out-of-range | missing-value |\n| --- | :-: | :-: |\n| total | ◐ |  |\n| id | ✓ | ✗ |\n| a\\|b |  | ✓ |\n",
  );
});

test("survey.md of 500 fields fits a pull request comment, and says what it left out", () => {
  const shown = renderSurveyMarkdown(wideSurvey(500));
  expect(shown.length).toBeLessThan(65_536);
  expect(shown).toMatch(/\d+ more fields: see survey\.html/);
});

describe("the terminal", () => {
  const printed = (survey) => renderSurveyTerminal(survey, { color: false, width: 200 });

  test("says that a check accepts garbled data only where it did", () => {
    const table = { corpus: "data", file: "old.csv", records: 3, fields: [], defects: [] };
    const unread = { ...table, file: "older.csv", unread: true };
    expect(printed(surveyOf([], { tables: [unread] }))).toContain("accepts garbled data");
    expect(printed(surveyOf([], { tables: [table, unread] }))).toContain("No rule was tried");
  });

  test("shows a miss that shares its place with catches, and says that the grid is cut", () => {
    const crowded = ["caught", "caught", "through"].map((result, at) =>
      cell("start", "broken-order", result, { id: `order-${at}` }),
    );
    expect(printed(surveyOf(crowded))).toMatch(/start +✓✗\n +survey.html has the rest/);
    expect(printed(surveyOf(crowded.slice(1)))).toMatch(/start +✓✗\n +1 broken-order/);
  });
});
