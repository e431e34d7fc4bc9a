import { expect, it } from "vitest";
import { aim, lines, spiked } from "./harness.js";

it("repeats an item only in a list whose items all differ", async () => {
  const file = lines({ a: [1, 2] }, { a: [3, 3, 4] }, { a: [5] }, { a: null }, { a: [6, null] });
  const { sites } = await aim(
    { "t.jsonl": file },
    { use: "repeated-item", file: "t.jsonl", field: "a" },
  );
  expect(sites).toEqual([1]);
});

it("repeats one field of an item, in each inner list", async () => {
  const file = lines({
    days: [
      {
        stops: [
          { id: 1, n: "a" },
          { id: 2, n: "b" },
        ],
      },
      { stops: [] },
    ],
  });
  const settings = { use: "repeated-item", field: "days.*.stops", key: "id" };
  const [only, ...others] = await spiked("t.jsonl", file, settings);
  const [first, second] = JSON.parse(only).days[0].stops;
  expect([first.id === second.id, first.n, second.n, others]).toEqual([true, "a", "b", []]);
});

it("shortens a list, and leaves the bytes of the other items", async () => {
  const settings = { use: "too-few-items", field: "a", min: 3 };
  expect(
    await spiked("t.yaml", "- a:\n  - 1.50 # kept\n  - 2\n  - 3\n  - 4\n- a: [1]\n", settings),
  ).toEqual(["- a:\n  - 1.50 # kept\n  - 2\n- a: [1]\n"]);
  expect(await spiked("t.yaml", "- a:\n  - 1\n", { ...settings, min: 1 })).toEqual(["- a: []\n"]);
});

it("lengthens a list without a repeat where it can, and keeps every digit", async () => {
  const file = '{"a":[1.0,12345678901234567890]}\n{"a":[1.0,7.50]}\n';
  const first = async (max) =>
    (await spiked("t.jsonl", file, { use: "too-many-items", field: "a", max }))[0].split("\n")[0];
  expect(await first(2)).toBe('{"a":[1.0,12345678901234567890,7.50]}');
  expect(await first(3)).toBe('{"a":[1.0,12345678901234567890,7.50,12345678901234567890]}');
});

it("changes the lists of a table in parts", async () => {
  const files = {
    "p/1.jsonl": lines({ a: [{ b: [1] }] }),
    "p/2.jsonl": lines({ a: [{ b: [2] }] }),
  };
  const { draw, alone } = await aim(files, {
    use: "too-many-items",
    file: "p/*.jsonl",
    field: "a.*.b",
    max: 1,
  });
  const [, second] = draw();
  expect(second.defect).toMatchObject({ file: "p/2.jsonl", row: 1, field: "a.0.b" });
  expect(alone(second)["p/2.jsonl"].toString()).toBe(lines({ a: [{ b: [2, 1] }] }));
});

it.each([
  [{ field: "a.*" }, /holds no lists. Name the list itself/],
  [{ field: "a", key: "idd" }, /no item of "a" has a value at "idd"/],
])("refuses %j", async (settings, message) => {
  const file = lines({ a: [{ id: 1 }, { id: 2 }] });
  await expect(spiked("t.jsonl", file, { use: "repeated-item", ...settings })).rejects.toThrow(
    message,
  );
});

it("works on the lists and items of TOML", async () => {
  const turn = (text) => `[[chat.turn]]\ntext = "${text}"\n`;
  const head = "[[chat]]\ntags = [1, 2]\n";
  const first = async (settings) =>
    (await spiked("c.toml", head + turn("a") + turn("b"), settings))[0];
  expect(await first({ use: "absent-key", field: "turn.*.text" })).toBe(
    `${head}[[chat.turn]]\n${turn("b")}`,
  );
  expect(await first({ use: "too-few-items", field: "turn", min: 2 })).toBe(head + turn("a"));
  expect(await first({ use: "too-many-items", field: "tags", max: 2 })).toContain(
    "tags = [1, 2, 1]",
  );
  expect(await first({ use: "too-many-items", field: "turn", max: 2 })).toMatch(/"a".*"b".*"a"/s);
  expect(await first({ use: "repeated-item", field: "turn" })).toMatch(/"(a|b)".*"\1"/s);
});
