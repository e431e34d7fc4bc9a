import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Unreadable } from "../../src/validators/output/parts.js";
import { readOutput } from "../../src/validators/output/read.js";

function read(content, settings = {}) {
  const bytes = Buffer.from(
    typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
  );
  return readOutput(
    { size: bytes.length, bytes: (start, length) => bytes.subarray(start, start + length) },
    settings,
  );
}

describe("jsonl", () => {
  test("passes over noise, and drops null and unknown parts", async () => {
    const lines = [
      '\ufeff{"code":7,"row":"3","file":null,"x":1}',
      "done",
      '{"level":"info"}',
      '50%\r{"code":"B","severity":"WARN"}',
    ];
    expect(await read(lines.join("\r\n"))).toEqual([
      { code: "7", row: 3 },
      { code: "B", severity: "warning" },
    ]);
  });

  test.each([
    '{"code":"A"',
    '{"code":{}}',
    '{"code":"A","row":"x"}',
    '{"code":"A","row":1.5}',
    '{"code":"A","severity":"low"}',
  ])("%s is unreadable", (line) => expect(read(line)).rejects.toThrow(Unreadable));

  test("a blocker is whole wherever a piece of the output ends", () =>
    fc.assert(
      fc.asyncProperty(fc.integer({ min: 0, max: 24 }), async (before) => {
        const text = `${"x".repeat(2 ** 20 - before)}\n{"code":"é😀"}\n{"code":"B"}`;
        expect(await read(text)).toEqual([{ code: "é😀" }, { code: "B" }]);
      }),
    ));

  test("a blocker past the limit is not passed over, and noise past it is", async () => {
    const long = "x".repeat(18 * 2 ** 20);
    await expect(read(`{"code":"${long}"}`)).rejects.toThrow("16 MiB");
    expect(await read(`${long}{"code":"A"}\n{"code":"B"}`)).toEqual([{ code: "B" }]);
  });

  test("UTF-16, as PowerShell writes it, is read", async () => {
    expect(await read(Buffer.from('\ufeff{"code":"é"}\r\n', "utf16le"))).toEqual([{ code: "é" }]);
  });
});

test("regex reads named groups, through colours", async () => {
  const settings = {
    format: "regex",
    pattern: "^(?P<code>[A-Z]+)(?: line (?<row>\\d+))?: (?<message>.*)$",
    rowOffset: -1,
  };
  const blockers = [
    { code: "DUP", row: 2, message: "twice" },
    { code: "EMPTY", message: "no rows" },
  ];
  expect(await read("start\n\x1b[31mDUP\x1b[0m line 3: twice\r\nEMPTY: no rows", settings)).toEqual(
    blockers,
  );
});

describe("json", () => {
  const json = (document, settings = {}) => read(document, { format: "json", ...settings });

  test("reads a list at the top, after log lines", async () => {
    expect(await json('a.json invalid\n[\n{"code":"A"}]')).toEqual([{ code: "A" }]);
  });

  test("follows a mapping through nested lists, and back up", async () => {
    const errors = [
      { type: "A", at: { row: 2 }, ok: false },
      { type: "B", ok: true },
    ];
    const settings = {
      blockers: "tasks.*.errors",
      parts: { code: "type", row: "at.row", file: "^^name" },
      where: { ok: false },
    };
    const tasks = [{ name: "a.csv", errors }, { name: "b.csv" }, { errors: null }];
    expect(await json({ tasks }, settings)).toEqual([{ code: "A", row: 2, file: "a.csv" }]);
  });

  test("takes parts from keys", async () => {
    const settings = { blockers: "*.*", parts: { code: "^$key", row: "$value" } };
    expect(await json({ DUP: [4] }, settings)).toEqual([{ code: "DUP", row: 4 }]);
  });

  test.each([
    "[{]",
    '[{"code":"A"}',
    '[{"code":"A"}]\n[]',
    '{"code":"A"}',
    '[{"type":"A"}]',
    "[1]",
    "valid",
  ])("%s is unreadable", (text) => expect(json(text)).rejects.toThrow(Unreadable));
});

describe("junit", () => {
  const junit = (cases) =>
    read(`<?xml version="1.0"?><testsuites><testsuite>${cases}</testsuite></testsuites>`, {
      format: "junit",
    });
  const failed = '<testcase name="unique"><failure message="a &lt; b">long</failure></testcase>';
  const broken = '<testcase name="dates"><error><![CDATA[ KeyError\nmore]]></error></testcase>';

  test("a failed case is a blocker, and one that could not run has another code", async () => {
    const others = '<testcase name="ok"/><testcase name="no"><skipped/></testcase>';
    const blockers = [
      { code: "unique", message: "a < b" },
      { code: "error:dates", message: "KeyError" },
    ];
    expect(await junit(failed + others + broken)).toEqual(blockers);
  });

  test("properties name the parts", async () => {
    const properties =
      '<properties><property name="row" value="4"/><property name="code" value="DUP"/></properties>';
    expect(await junit(`<testcase name="t">${properties}<failure/></testcase>`)).toEqual([
      { code: "DUP", row: 4 },
    ]);
  });

  test.each([broken, failed.slice(0, -5), "<testcase><failure/></testcase>"])(
    "%s is unreadable",
    (cases) => expect(junit(cases)).rejects.toThrow(Unreadable),
  );

  test("other XML is unreadable", () =>
    expect(read("<html/>", { format: "junit" })).rejects.toThrow(Unreadable));
});

describe("sarif", () => {
  const tool = {
    driver: { rules: [{ id: "A", defaultConfiguration: { level: "error" } }, { id: "B" }] },
  };
  const sarif = (run) =>
    read({ version: "2.1.0", runs: [{ tool, ...run }] }, { format: "sarif", rowOffset: -1 });

  test("reads results, with their rule's level or else SARIF's default", async () => {
    const physicalLocation = {
      artifactLocation: { uri: "my%20data.csv" },
      region: { startLine: 3 },
    };
    const results = [
      {
        ruleIndex: 0,
        message: { text: "m" },
        locations: [{ physicalLocation, logicalLocations: [{ name: "id" }] }],
      },
      { ruleId: "B" },
      { ruleId: "A", level: "note" },
      { ruleId: "A", kind: "pass" },
      { ruleId: "A", suppressions: [{ kind: "inSource" }] },
    ];
    expect(await sarif({ results })).toEqual([
      { code: "A", message: "m", file: "my data.csv", row: 2, field: "id", severity: "error" },
      { code: "B", severity: "warning" },
      { code: "A", severity: "warning" },
    ]);
  });

  test.each([
    {},
    { results: [], invocations: [{ executionSuccessful: false }] },
    { results: [{}] },
  ])("%j is unreadable", (run) => expect(sarif(run)).rejects.toThrow(Unreadable));
});
