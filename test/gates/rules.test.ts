import { join } from "node:path";
import { describe, expect, it } from "vitest";
import checkRules, { ruleOptions } from "../../gates/rules/check.js";
import { folder, read, readLines, repository } from "../support/project.js";

const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const rule = (id, more = {}) => ({
  id,
  text: "A reader may use ink.",
  subject: "readers",
  effect: "permit",
  action: "use-ink",
  effectiveFrom: "2020-01-01",
  supersedes: [],
  citations: [{ document: "policy.md" }],
  ...more,
});
const sound = {
  "corpus.json": '{ "horizon": "2026-12-31" }',
  "policy.md": "Ink is allowed.",
  "rules.jsonl": lines(rule("R1")),
  "assertions.jsonl": lines({ id: "A1", rule: "R1", statement: "There is ink." }),
  "attestations.jsonl": lines({ assertion: "A1", by: "Audit", on: "2025-01-01" }),
};
const check = (files, options = {}) =>
  checkRules(folder({ ...sound, ...files }), ruleOptions.parse(options));
const codes = (files) => check(files).map(({ code }) => code);
const withRules = (...rules) => ({ "rules.jsonl": lines(...rules) });

describe("citations", () => {
  it.each([
    ["empty", " \n"],
    ["binary", Buffer.from([0x25, 0x50, 0xc3, 0x28])],
    ["full of zeros", Buffer.alloc(8)],
  ])("cannot read a document that is %s", (_, content) => {
    expect(codes({ "policy.md": content })).toEqual(["UNREADABLE_CITATION"]);
  });

  it("cannot read an absent document, a folder, or a file outside the corpus", () => {
    const outside = join(folder({ "real.md": "Text." }), "real.md");
    for (const document of [
      "absent.md",
      ".",
      outside,
      join("..", ...outside.split("/").slice(-2)),
    ]) {
      const citations = [{ document: "policy.md" }, { document }];
      expect(codes(withRules(rule("R1", { citations }))), document).toEqual([
        "UNREADABLE_CITATION",
      ]);
    }
  });
});

describe("contradictions", () => {
  const ban = (more) => rule("R2", { effect: "forbid", effectiveFrom: "2022-01-01", ...more });
  const successor = (effectiveFrom) =>
    rule("R3", { action: "use-pencil", supersedes: ["R1"], effectiveFrom });

  it.each([
    ["a ban beside a permission", true, [rule("R1"), ban()]],
    ["a ban beside a duty", true, [ban(), rule("R1", { effect: "require" })]],
    ["a duty beside a permission", false, [rule("R1"), ban({ effect: "require" })]],
    [
      "one accent spelled two ways",
      true,
      [rule("R1", { action: "caf\u00e9" }), ban({ action: "cafe\u0301" })],
    ],
    ["a ban on others", false, [rule("R1"), ban({ subject: "staff" })]],
    ["a ban on something else", false, [rule("R1"), ban({ action: "eat" })]],
    ["a ban that supersedes", false, [rule("R1"), ban({ supersedes: ["R1"] })]],
    ["a ban from the last day", true, [rule("R1", { effectiveUntil: "2022-01-01" }), ban()]],
    ["a ban from the day after", false, [rule("R1", { effectiveUntil: "2021-12-31" }), ban()]],
    ["a ban from the day of a supersession", false, [rule("R1"), ban(), successor("2022-01-01")]],
    ["a ban from the day before it", true, [rule("R1"), ban(), successor("2022-01-02")]],
  ])("%s: %s", (_, contradicts, rules) => {
    expect(codes(withRules(...rules))).toEqual(contradicts ? ["CONTRADICTING_RULES"] : []);
  });
});

it("lets a rule start on the horizon, and not after", () => {
  expect(codes(withRules(rule("R1", { effectiveFrom: "2026-12-31" })))).toEqual([]);
  expect(codes(withRules(rule("R1", { effectiveFrom: "2027-01-01" })))).toEqual(["PAST_HORIZON"]);
});

it("names the problem and not the rule, unless asked to locate it", () => {
  const files = withRules(
    rule("R1"),
    rule("R2", { supersedes: ["R8"] }),
    rule("R3", { supersedes: ["R9"] }),
  );
  expect(check(files)).toEqual([
    {
      code: "DANGLING_SUPERSESSION",
      message: "A rule supersedes one that does not exist. The option `locate: true` says which.",
    },
  ]);
  expect(check(files, { locate: true })).toMatchObject([
    {
      file: "rules.jsonl",
      row: 2,
      field: "supersedes",
      message: expect.stringContaining("R2 supersedes R8"),
    },
    { row: 3 },
  ]);
});

describe("the format", () => {
  it.each([
    [{ "corpus.json": "{}" }, "corpus.json", undefined, "horizon is missing"],
    [{ "corpus.json": "horizon: 2026" }, "corpus.json", undefined, "not JSON"],
    [{ "rules.jsonl": `${lines(rule("R1"))}\n{"id":` }, "rules.jsonl", 2, "not JSON"],
    [{ "rules.jsonl": "null" }, "rules.jsonl", 1, "the record must be an object"],
    [{ "rules.jsonl": Buffer.from([0x7b, 0xe9]) }, "rules.jsonl", undefined, "not UTF-8"],
    [
      { "rules.jsonl": "", "assertions.jsonl": "", "attestations.jsonl": "" },
      "rules.jsonl",
      undefined,
      "no rule",
    ],
    [
      withRules(rule("R1", { effectiveFrom: "2021-02-30" })),
      "rules.jsonl",
      1,
      "effectiveFrom must be a date",
    ],
    [
      withRules(rule("R1", { subject: "Readers " })),
      "rules.jsonl",
      1,
      "subject must be lower-case",
    ],
    [withRules(rule("R1", { supersedes: undefined })), "rules.jsonl", 1, "supersedes is missing"],
    [withRules(rule("R1", { supersedes: ["R1"] })), "rules.jsonl", 1, "must take effect after R1"],
    [
      withRules(rule("R1", { effectiveUntil: "2019-01-01" })),
      "rules.jsonl",
      1,
      "must not be before",
    ],
    [withRules(rule("R1"), rule("R1")), "rules.jsonl", 2, "row 1 has the id R1 too"],
    [withRules(rule("R2")), "assertions.jsonl", 1, "no rule R1"],
    [{ "assertions.jsonl": "" }, "attestations.jsonl", 1, "no assertion A1"],
  ])("complains of case %#, with the place", (files, file, row, words) => {
    const message = expect.stringContaining(words);
    expect(check(files).map((found) => [found.code, found.file, found.row, found.message])).toEqual(
      [["MALFORMED_RULE_CORPUS", file, row, message]],
    );
  });

  it("names each file that is absent", () => {
    expect(checkRules(folder(), ruleOptions.parse({})).map(({ file }) => file)).toEqual(
      Object.keys(sound).filter((file) => file !== "policy.md"),
    );
  });

  it.each(["utf8", "utf16le"])(
    "reads %s with a byte order mark, CRLF and blank lines",
    (encoding) => {
      const text = `\ufeff${lines(rule("R1"), rule("R2", { effect: "forbid" })).replaceAll("\n", "\r\n\r\n")}`;
      expect(codes({ "rules.jsonl": Buffer.from(text, encoding) })).toEqual([
        "CONTRADICTING_RULES",
      ]);
    },
  );
});

it("ships at least 40 rules, each in the section that it cites first", () => {
  const data = join(repository, "corpora/rules/data");
  const rules = readLines(data, "rules.jsonl");
  expect(rules.length).toBeGreaterThanOrEqual(40);
  for (const { text, citations } of rules) {
    const sections = read(data, citations[0].document).split("\n## ");
    expect(sections.find((section) => section.startsWith(citations[0].section))).toContain(text);
  }
});
