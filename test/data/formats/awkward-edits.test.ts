import { expect, test } from "vitest";
import { ConflictingChanges } from "../../../src/data/change.js";
import { open, set } from "./support.js";

test("a key that a record has twice counts once, as the last", async () => {
  const { table } = await open("t.jsonl", '{"a":{"b":1},"a":2}\n');
  expect(table.fields()).toEqual(["a"]);
});

test.each([
  ["t.csv", "a,b\n1,\n", { json: "x" }, { json: "" }],
  ["t.toml", "[[t]]\na = 1\nb.c = 2\n", { json: [] }, { json: null }],
])(
  "two values for one cell of %s conflict, and the same one is written once",
  async (name, text, one, other) => {
    const { edited } = await open(name, text);
    expect(() => edited(set(1, "b", one), set(1, "b", other))).toThrow(ConflictingChanges);
    expect(edited(set(1, "b", one), set(1, "b", one))).toBe(edited(set(1, "b", one)));
  },
);

test("a row does not become a comment when its first column goes", async () => {
  const { edited } = await open("t.csv", "a,b,c\n1,#2,3\n", { comment: "#" });
  expect(edited({ kind: "drop-column", field: "a" })).toBe('b,c\n"#2",3\n');
});
