import { expect, test } from "vitest";
import { corpusPartOf } from "../../src/plan/definition.js";
import { corpusChanges } from "../../src/results/baseline/narrowing.js";
import { redactedBaseline } from "../../src/results/baseline/outcomes.js";
import { redefinition } from "../../src/results/baseline/redefinition.js";

const gate = (corpus, more = {}) => ({
  gate: "g",
  edition: 3,
  terms: { definitionDigests: {}, definition: { corpus } },
  ...more,
});
const documents = ["a/1.json", "b/1.json", "b/2.json"];

test("a definition takes from its corpus only what chooses its records", () => {
  const corpus = { delimiter: ";", footerRows: 1, exclude: ["b"], files: { f: { footerRows: 2 } } };
  expect(corpusPartOf(corpus, "f")).toEqual({ footerRows: 2 });
  expect(corpusPartOf(corpus, "*", ["e"])).toEqual({ footerRows: 1, exclude: ["b"] });
  expect(corpusPartOf(corpus, "*", ["e", "f"]).files).toEqual({ f: { footerRows: 2 } });
  expect(corpusPartOf({ exclude: [] }, "*", ["e"])).toBeUndefined();
});

test.each(["records", "sheet", "comment", "commentRows", "headerRow", "footerRows"])(
  "another %s changes a gate",
  (name) => {
    const set = gate(corpusPartOf({ [name]: 2 }, "f"));
    expect([corpusChanges(set, gate()), corpusChanges(set, set)]).toEqual([
      [`the corpus's ${name} was 2, and is not set`],
      [],
    ]);
  },
);

test("a part's own settings count while the gate has that part in both runs", () => {
  const plain = (...documents) => gate(undefined, { documents });
  const cut = gate({ files: { b: { footerRows: 2 } } }, { documents: ["a", "b"] });
  expect(corpusChanges(plain("a", "b"), cut)).toEqual(["footerRows of b was not set, and is 2"]);
  expect([corpusChanges(plain("a"), cut), corpusChanges(cut, plain("a"))]).toEqual([[], []]);
});

test("an older baseline tells of excluded files alone, and an older run keeps its findings", () => {
  const old = gate(undefined, { edition: 2, documents });
  const settings = { footerRows: 1, exclude: ["b"] };
  expect(corpusChanges(old, gate(settings))).toEqual([
    "`exclude` now leaves out 2 files that it edited, such as b/1.json",
  ]);
  expect(corpusChanges(old, gate(settings, { edition: 2 }))).toEqual([]);
});

test("an entry of accepted admits one narrowing, and is told from another gate's", () => {
  const held = (footerRows, accepted) => redefinition(gate(), gate({ footerRows }), accepted);
  const { accept } = held(1);
  expect([held(1, [accept]).accepted, held(2, [accept]).accepted]).toEqual([true, false]);
  const isStale = (entry) => held(2, ["x", entry]).message.includes("does not admit this");
  expect([accept, "g", "g2@0"].map(isStale)).toEqual([true, true, false]);
});

test("a redacted baseline has no key of a record and no value of a definition", () => {
  const defects = [{ id: "d", record: "Hopper" }];
  const definition = { corruptor: "c", options: { max: 5 }, expect: {} };
  const baseline = [{ defects, leaks: defects, terms: { definition } }, { defects }];
  const kept = [{ id: "d" }];
  expect(redactedBaseline(baseline)).toEqual([
    {
      defects: kept,
      leaks: kept,
      terms: { definition: { ...definition, options: { max: "(redacted)" } } },
    },
    { defects: kept },
  ]);
});
