import { expect, test } from "vitest";
import { judge, keptBlockers, matcher } from "../../src/results/outcome.js";
import { statusGate } from "../support/orders.js";
import { accept, crash, reject, simulate } from "../support/simulate.js";

const places = () => [{ file: "sub/orders.csv", row: 7 }];
const judged = (answer, expected = {}) =>
  judge(answer, matcher({ code: "A", ...expected }, places));
const [a, b, warning] = [{ code: "A" }, { code: "B" }, { code: "A", severity: "warning" }];

test.each([
  [reject(a), "hit", undefined, []],
  [reject(warning, a, b, b), "hit", undefined, ["B"]],
  [reject(warning, b), "miss", "unenforced", ["B"]],
  [accept(a), "miss", "unenforced", []],
  [reject({ code: "C" }, b), "miss", "off-target", ["B", "C"]],
  [accept(b), "miss", "off-target", ["B"]],
  [accept(), "miss", "silent", []],
  [reject(), "error", "unreadable-output", []],
  [crash("timeout"), "error", "timeout", []],
])("%j is %s %s", (answer, outcome, reason, offTarget) => {
  const judgement = judged(answer);
  expect([judgement.outcome, judgement.reason, judgement.offTarget]).toEqual([
    outcome,
    reason,
    offTarget,
  ]);
  expect([judgement.accepted, judgement.blockers]).toEqual([
    answer.rejected === false,
    answer.blockers ?? [],
  ]);
});

test.each([
  [{ file: "x.csv" }, { file: "x.csv" }, { file: "y.csv" }],
  [{ field: "id" }, { field: "id" }, {}],
  [{ message: "^dup" }, { message: "duplicate" }, { message: "no duplicate" }],
  [{ field: "id" }, { field: "id", file: "any.csv" }, { field: "other" }],
  [{ file: "x.csv" }, { file: "x.csv", field: "any" }, {}],
  [{ message: "." }, { message: "any" }, {}],
  [{ sameRow: true }, { row: 7 }, { row: 8 }],
  [{ sameRow: true }, { row: 7, file: "sub/orders.csv" }, { row: 7, file: "payments.csv" }],
  [{ sameRow: true }, { row: 7, file: "orders.csv" }, { row: 7, file: "ders.csv" }],
  [{ sameRow: true }, { row: 7, file: "data/sub/orders.csv" }, { file: "sub/orders.csv" }],
])("every part of %j must match", (expected, matching, other) => {
  expect(judged(reject({ ...a, ...matching }), expected).outcome).toBe("hit");
  expect(judged(reject({ ...a, ...other }), expected)).toMatchObject({
    reason: "off-target",
    offTarget: ["A"],
  });
});

test("under sameRow, a row of either file counts", () => {
  const matches = matcher({ code: "A", sameRow: true }, () => [
    ...places(),
    { file: "test.csv", row: 1 },
  ]);
  expect([1, 7].map((row) => matches({ ...a, file: "test.csv", row }))).toEqual([true, false]);
});

test("a flood of blockers is judged whole, and kept in part", () => {
  const flood = (code) => Array.from({ length: keptBlockers + 5 }, (_, row) => ({ code, row }));
  const { outcome, offTarget, blockers, moreBlockers } = judged(
    reject(...flood("B"), { code: "C" }, ...flood("A")),
  );
  expect([outcome, offTarget, blockers.length, moreBlockers]).toEqual([
    "hit",
    ["B", "C"],
    2 * keptBlockers,
    11,
  ]);
  expect(judged(reject(a))).not.toHaveProperty("moreBlockers");
});

test.each([
  ["duplicate-key", { field: "id" }],
  ["duplicate-record", { field: undefined }],
])("under sameRow, either row of a %s counts, and no other", async (use, options) => {
  const gates = [statusGate({}, { use, ...options, expect: { code: "DUP", sameRow: true } })];
  const naming = (pick) => async () => {
    const validator = ({ rows = [] }) => {
      const twins = rows.flatMap(([id], index) =>
        rows.filter(([other]) => other === id).length > 1 ? index + 1 : [],
      );
      return twins.length > 0 ? reject({ code: "DUP", row: pick(twins) }) : accept();
    };
    return (await simulate(validator, { gates })).gate.recall;
  };
  const recalls = await Promise.all(
    [(twins) => twins[0], (twins) => twins.at(-1), () => 99].map((pick) => naming(pick)()),
  );
  expect(recalls).toEqual([1, 1, 0]);
});

test("`expect.file` may start with ./, as a corruptor's file may", async () => {
  const gates = [statusGate({}, { expect: { code: "EMPTY", file: "./orders.csv" } })];
  const validator = ({ empty }) =>
    empty.length > 0 ? reject({ code: "EMPTY", file: "orders.csv" }) : accept();
  expect((await simulate(validator, { gates })).gate.recall).toBe(1);
});
