import { describe, expect, test } from "vitest";
import { digestOf } from "../../src/base/digest.js";
import { partDigests, withoutValues } from "../../src/plan/definition.js";
import { planDigest } from "../../src/plan/edition.js";
import { expectedWords, takesAny } from "../../src/plan/expectation.js";
import { refuseSetAside, setAsideIn, setsAside } from "../../src/plan/set-aside.js";
import { planned } from "../support/simulate.js";

test("under redact, a definition keeps its places and codes, and no other value", () => {
  const places = { file: "f", table: "t", field: "x", records: "r", references: { file: "g" } };
  const codes = { code: "A", any: true, file: "f", field: "x", sameRow: true };
  const definition = {
    corruptor: "c",
    options: { ...places, max: 5 },
    where: { field: "secret" },
    expect: { ...codes, message: "secret" },
  };
  expect(withoutValues(definition)).toEqual({
    corruptor: "c",
    options: { ...places, max: "(redacted)" },
    where: { field: "(redacted)" },
    expect: { ...codes, message: "(redacted)" },
  });
});

test("each part has a short digest, in which only a `where` list has no order", () => {
  const digests = (list, module = undefined) => {
    const definition = { corruptor: "c", options: { of: list }, where: { x: list }, expect: {} };
    return partDigests("g", definition, module);
  };
  expect(Object.keys(digests("a", "sum"))).toEqual(["use", "of", "where.x", "use.module"]);
  expect(digests("a").use).toMatch(/^[0-9a-f]{16}$/);
  expect(digests("a")).toEqual(digests(["a"]));
  const [one, other] = [digests(["a", "b"]), digests(["b", "a"])];
  expect([one.of === other.of, one["where.x"] === other["where.x"]]).toEqual([false, true]);
});

test("a plan's digest leaves out names and all that changes no answer", () => {
  const released = { id: "g", defects: [{ id: "d" }], traits: [{ kind: "value" }] };
  const later = {
    ...released,
    defects: [{ id: "d", record: "7", beforeType: "number", afterType: "null" }],
    nestedFields: ["a.*"],
    edition: 2,
    blockOn: [],
    definition: {},
    definitionDigests: {},
    toleranceDose: {},
    repeatsValue: true,
    rechecks: [],
    formerHits: [],
    formerlyUnnamed: {},
    identities: {},
    harmless: [],
  };
  const plan = { corpora: [{ id: "c", tables: ["t"] }], gates: [later], listed: [] };
  expect(planDigest({ ...plan, unchangedSince: "then" })).toBe(
    digestOf(JSON.stringify({ corpora: [{ id: "c" }], gates: [released] })),
  );
});

test("a worker's plan knows no defect by its record, and has the digest of the run's", async () => {
  const [whole, workers] = [await planned(), await planned({}, { forWorker: true })];
  expect([whole, workers].map(({ plan }) => "identities" in plan.gates[0])).toEqual([true, false]);
  expect(planDigest(workers.plan)).toBe(planDigest(whole.plan));
});

test.each([
  [{ code: "A", field: "x" }, "A"],
  [{ any: true, message: "z" }, "any complaint"],
  [{ message: "." }, "any complaint"],
  [{ sameRow: false, file: undefined }, "any complaint"],
  [{ message: "x" }, "a blocker matching /x/"],
  [{ message: "Q" }, "a blocker matching /Q/"],
  [{ message: "^$|x" }, "a blocker matching /^$|x/"],
  [{ message: "^$|Q" }, "a blocker matching /^$|Q/"],
  [{ field: "id", sameRow: false }, "a blocker on id"],
  [
    { file: "f", field: "id", sameRow: true, message: "." },
    "a blocker in f on id at the defect's row matching /./",
  ],
])("%j is expected as %s", (expected, words) => {
  expect(expectedWords(expected, false)).toBe(words);
  expect(takesAny(expected)).toBe(words === "any complaint");
});

test("under redact, an expected message is not quoted", () => {
  expect(expectedWords({ message: "Ada" }, true)).toBe("a blocker with the given message");
});

describe("a check that is set aside", () => {
  test.each([
    [{}, { field: "x", message: "m" }, true],
    [{ code: "B" }, {}, false],
    [{ field: "edited" }, {}, true],
    [{ field: "edited" }, { field: "x" }, false],
    [{ field: "x" }, { field: "x" }, true],
    [{ message: "m" }, { message: "m" }, true],
    [{ message: "m" }, {}, false],
  ])("by %j covers a gate that expects %j: %s", (line, expected, covers) => {
    expect(setsAside({ code: "A", ...line }, { code: "A", ...expected }, "edited")).toBe(covers);
  });

  const line = { code: "A", field: "x", message: "Ada", reason: "known" };
  const validators = { v: { setAside: [line] }, b: { setAside: [line] }, plain: {}, idle: {} };

  test("may be expected by no gate of its validator", () => {
    const refusing = (validator, expected) => () =>
      refuseSetAside({ validators }, { validator, corpus: "c", corruptor: {} }, expected);
    expect(refusing("v", line)).toThrow(
      expect.objectContaining({ path: ["expect"], message: expect.stringMatching(/sets A aside/) }),
    );
    expect(refusing("v", { code: "B" })).not.toThrow();
    expect(refusing("plain", line)).not.toThrow();
  });

  test("is listed once for each validator in use, and under redact without its message", () => {
    const gates = ["v", "plain", "b", "v"].map((validator) => ({ validator }));
    expect(setAsideIn({ validators }, gates)).toEqual([
      { validator: "b", ...line },
      { validator: "v", ...line },
    ]);
    expect(setAsideIn({ validators, redact: true }, gates)[0].message).toBeUndefined();
    expect(setAsideIn({ validators }, [gates[1]])).toBeUndefined();
  });
});
