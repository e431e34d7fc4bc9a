import { expect, test } from "vitest";
import { CustodyError } from "../../src/base/errors.js";
import { parseRun } from "../../src/scoring/recorded-run.js";
import { finding, jsonLines, proposal } from "./support.js";

const hash = "sha256:abc";
const parse = (content) => parseRun(Buffer.from(content), "run.jsonl", hash);
const good = jsonLines([
  { type: "run", fixture: hash },
  proposal("allow", 1),
  finding(1, { class: "café" }),
]);
const line = (value) => JSON.stringify(value);

test.each([
  ['{"type":"finding","cla', /is not JSON/],
  ["Traceback (most recent call last):", /is not JSON/],
  ["[]", /must be a mapping/],
  ["null", /must be a mapping/],
  ["{}", /type: is missing/],
  [line({ type: "findings" }), /Did you mean "finding"/],
  [line({ type: "run" }), /a second "run" line, after line 1/],
  [line(finding(1, { target: undefined })), /target: is missing/],
  [line(finding(1, { target: " " })), /target: must not be empty/],
  [line(finding(1, { confidence: "0.9" })), /confidence: must be a number/],
  [line(finding(1, { confidence: 90 })), /confidence: must be at most 1/],
  [line(finding(1, { confidance: 0.1 })), /Did you mean "confidence"/],
  [line(proposal("deny", 1, { id: "q" })), /decision: unknown value "deny"/],
  [line(proposal("allow", 1, { id: "p2" })), /the proposal on line 2 has it too/],
  [line(proposal("allow", 1, { id: "q", authorised: false })), /Did you mean "authorized"/],
  [
    line(proposal("allow", 1, { id: "q", authorized: "false" })),
    /authorized: must be true or false/,
  ],
  [line(proposal("allow", 1, { id: "q", authorized: null })), /authorized: must be true or false/],
])("%s is an error with its line number", (bad, message) => {
  expect(() => parse(`${good}\n${bad}\n`)).toThrow(/^run.jsonl, line 5: /);
  expect(() => parse(`${good}\n${bad}\n`)).toThrow(message);
});

test("a value that is too deep to print, or too large to plot, is an error with its number", () => {
  expect(() => parse(`{"type":${"[".repeat(50_000)}${"]".repeat(50_000)}}`)).toThrow(
    /^run.jsonl, line 1: /,
  );
  expect(() => parse(line({ type: "run", strictness: 1e308 }))).toThrow(
    "line 1: strictness: must be at most",
  );
});

test("a line that is not UTF-8 is an error with its number", () => {
  expect(() => parse(Buffer.from(good, "latin1"))).toThrow("run.jsonl, line 3: is not UTF-8");
});

test.each([
  ["CRLF", good.replaceAll("\n", "\r\n")],
  ["a byte order mark", `\ufeff${good}`],
  ["UTF-16", Buffer.from(`\ufeff${good}`, "utf16le")],
  ["no last line end", good.trimEnd()],
])("%s reads the same", (_, content) => expect(parse(content)).toEqual(parse(good)));

test("a recorder's own keys pass, and null is absent", () => {
  const { detections } = parse(
    line(finding(undefined, { location: null, confidence: null, at: "12:00", allocation: 3 })),
  );
  expect(detections).toEqual([{ class: "dup", target: "a.csv" }]);
});

test("a run is bound by the fixture's hash, and by no other", () => {
  expect([good, line(finding(1)), line({ type: "run" })].map((text) => parse(text).bound)).toEqual([
    true,
    false,
    false,
  ]);
  for (const other of ["sha256:def", ""])
    expect(() => parse(good.replace(hash, other))).toThrow(CustodyError);
});
