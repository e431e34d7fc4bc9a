import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Corpus } from "../../src/data/backends/files/corpus.js";
import { nestedFields } from "../../src/data/items/fields.js";
import { records } from "../corruptors/cases.js";
import { formats } from "../corruptors/formats.js";
import { aim, lines } from "../corruptors/harness.js";
import { runInProcess } from "../support/in-process.js";
import { folder } from "../support/project.js";

const nesting = Object.entries(formats).filter(([, { kind }]) => kind !== "csv");

async function defectsOf(files, settings) {
  const { draw } = await aim(files, { file: Object.keys(files)[0], ...settings });
  return draw().map(({ defect }) => defect);
}

async function placesOf(files, settings) {
  const defects = await defectsOf(files, { use: "missing-value", ...settings });
  return defects.map(({ row, field }) => `${row} ${field}`);
}

describe.each(nesting)("`*` in %s", (_, format) => {
  it("makes each item a site, and changes that item alone or the drawn ones together", () => {
    const property = fc.asyncProperty(records, fc.string(), async (orders, seed) => {
      const files = format.write("orders", orders);
      const { sites, draw, alone, dose } = await aim(files, {
        use: "set-value",
        file: format.name("orders"),
        field: "messages.*.content",
        value: "changed",
        where: { "messages.*.role": ["user", "assistant"], depot: ["D0", "D1"] },
      });
      const was = await format.read(files, "orders");
      const items = was.flatMap(({ messages }, at) => messages.map((_, turn) => [at, turn]));
      const isWanted = ([at, turn]) =>
        was[at].depot !== "D2" && was[at].messages[turn].role !== "system";
      expect(sites.map((site) => items[site - 1])).toEqual(items.filter(isWanted));
      const changed = (drawn) => {
        const now = structuredClone(was);
        for (const { defect } of drawn) {
          const [at, turn] = items[defect.site - 1];
          expect(defect.field).toBe(`messages.${turn}.content`);
          now[at].messages[turn].content = "changed";
        }
        return now;
      };
      const drawn = draw(7, seed);
      expect(await format.read(alone(drawn[0]), "orders")).toEqual(changed([drawn[0]]));
      expect(await format.read(dose(7, seed).files, "orders")).toEqual(changed(drawn));
    });
    return fc.assert(property, { numRuns: 3, endOnFailure: true });
  });
});

describe("a field with `*`", () => {
  const models = {
    "m.jsonl": lines(
      { models: { "gpt-4.1": { prices: { in: 1, out: 2 } }, "gpt-4": { prices: { in: 3 } } } },
      { models: {} },
      { models: { b: { prices: { in: 4 } }, c: {} } },
    ),
  };
  const trips = {
    "t.jsonl": lines(
      {
        id: "a",
        tags: ["x"],
        legs: [
          { from: 1, to: 2, by: ["bus"] },
          { from: 3, to: 4, by: [] },
        ],
      },
      { id: "b", tags: [], legs: [{ from: 5, to: 6, by: ["tram", "bus"] }] },
    ),
  };

  it("stands for keys too, dots and all", async () => {
    expect(await placesOf(models, { field: "models.*.prices.*" })).toEqual([
      "1 models.gpt-4.1.prices.in",
      "1 models.gpt-4.1.prices.out",
      "1 models.gpt-4.prices.in",
      "3 models.b.prices.in",
    ]);
    const where = { "models.*.$key": "b" };
    expect(await placesOf(models, { field: "models.*.prices.*", where })).toHaveLength(1);
  });

  it("yields to a key that is really named *", async () => {
    const files = { "r.jsonl": lines({ rules: { "*": { allow: 1 }, bot: { allow: 2 } } }) };
    expect(await placesOf(files, { field: "rules.*.allow" })).toEqual(["1 rules.*.allow"]);
  });

  it("finds each item of a long list", async () => {
    const list = Array.from({ length: 300 }, (_, n) => ({ n }));
    const files = { "l.jsonl": lines({ list }, { list: list.toReversed() }) };
    const defects = await defectsOf(files, { use: "missing-value", field: "list.*.n" });
    expect(defects.map(({ before }) => Number(before))).toEqual(
      [...list, ...list.toReversed()].map(({ n }) => n),
    );
  });

  it("in `where` asks for any item of a list that the field is not in", async () => {
    expect(await placesOf(trips, { field: "id", where: { "legs.*.from": 3 } })).toEqual(["1 id"]);
    expect(await placesOf(trips, { field: "legs.*.to", where: { "legs.*.by.*": "bus" } })).toEqual([
      "1 legs.0.to",
      "2 legs.0.to",
    ]);
    expect(await placesOf(trips, { field: "legs.*.to", where: { "tags.*": "x" } })).toEqual([
      "1 legs.0.to",
      "1 legs.1.to",
    ]);
  });

  it("pairs two fields of one item", async () => {
    const settings = { use: "broken-order", start: "legs.*.from", end: "legs.*.to" };
    expect((await defectsOf(trips, settings)).map(({ field, after }) => [field, after])).toEqual([
      ["legs.0.from", "3"],
      ["legs.1.from", "5"],
      ["legs.0.from", "7"],
    ]);
  });

  it("makes a reference dangle past every key, also those of records with no items", async () => {
    const files = {
      "p.jsonl": lines(
        { id: 1, links: [1], aliases: [11] },
        { id: 2, links: [], aliases: [12, 13] },
        { id: 3, links: [], aliases: [], see: 11 },
      ),
    };
    const written = async (field, key) => {
      const settings = { use: "dangling-reference", field, references: { field: key } };
      return (await defectsOf(files, settings)).map(({ after }) => after);
    };
    expect(await written("links.*", "id")).toEqual(["4"]);
    expect(await written("see", "aliases.*")).toEqual(["14"]);
  });

  it("works for a corruptor of the user's own, whatever its options are called", async () => {
    const source = `export default { name: "own", summary: "", prepare({ table }, { at }) {
      const column = table.column(at);
      return { isSite: (row) => column.hasValue(row),
        inject: (row) => ({ changes: [{ kind: "set", row, field: at, value: { text: "?" } }] }) };
    } };`;
    const files = { ...trips, "own.mjs": source };
    expect(await placesOf(files, { use: "./own.mjs", at: "legs.*.by.*" })).toEqual([
      "1 legs.0.by.0",
      "2 legs.0.by.0",
      "2 legs.0.by.1",
    ]);
  });

  it.each([
    [{ field: "legs.*.form" }, /no field "legs.\*.form". Did you mean "legs.\*.from"/],
    [{ use: "swapped-fields", fields: ["tags.*", "legs.*.to"] }, /items of different lists/],
    [{ use: "dropped-record", field: "legs.*.to" }, /changes whole records/],
  ])("is refused in %j", async (settings, message) => {
    await expect(placesOf(trips, settings)).rejects.toThrow(message);
  });

  it("is refused where one path names two values", async () => {
    const files = { "d.jsonl": lines({ m: { a: { b: 1 }, "a.b": { c: 2 } } }) };
    await expect(placesOf(files, { field: "m.*.*" })).rejects.toThrow(/"m.a.b" names two values/);
  });

  it("is listed for each list and keyed object", async () => {
    const corpus = new Corpus({ path: "." }, folder({ ...trips, ...models }));
    expect(nestedFields(await corpus.table("t.jsonl"))).toEqual([
      "tags.*",
      "legs.*.from",
      "legs.*.to",
      "legs.*.by",
      "legs.*.by.*",
    ]);
    expect(nestedFields(await corpus.table("m.jsonl"))).toContain("models.*.prices.in");
  });
});

describe("a run on every turn of a chat", () => {
  const chats = Array.from({ length: 12 }, (_, at) => ({
    id: `chat-${at}`,
    turns: ["user", "bot", "user"].map((who) => ({ who, text: "hello" })),
    votes: { ann: 1, bob: 2, cyd: 3 },
  }));

  function measured(filter, corruptor, more = {}) {
    const check = `import { readFileSync } from "node:fs";
      export default (path) => JSON.parse(readFileSync(path, "utf8")).flatMap((chat, at) => [
        ...chat.turns.map((turn, n) => ["turns." + n + ".text", turn.text]),
        ...Object.entries(chat.votes).map(([key, vote]) => ["votes." + key, vote]),
      ].filter(([field, value]) => !value && ${filter}).map(([field]) => ({ code: "GONE", row: at + 1, field })));`;
    const expect = { code: "GONE", field: corruptor.field, sameRow: true };
    return runInProcess(
      folder({
        "chats.json": JSON.stringify(chats),
        "check.mjs": check,
        "gatespike.yaml": {
          version: 1,
          densities: [1],
          instances: 1,
          corpora: { chats: { path: "chats.json" } },
          validators: { check: { module: "check.mjs" } },
          gates: [{ id: "gate", corruptor: { ...corruptor, expect } }],
          ...more,
        },
      }),
    );
  }
  const everyTurn = { use: "absent-key", field: "turns.*.text" };

  it("finds a check of the first turn blind after it", async () => {
    const { report } = await measured('field === "turns.0.text"', everyTurn);
    const [gate] = report.gates;
    expect(gate).toMatchObject({ status: "not-sensitive", sites: 36, records: 12, hits: 12 });
    expect(gate.blindRegions.map(({ description }) => description)).toEqual([
      "caught 12 of 12 in the first item of turns, and 0 of 24 after",
    ]);
    const [{ touchedFields, untouchedFields }] = report.coverage[0].files;
    expect(touchedFields).toEqual(["turns", "turns.*.text"]);
    expect(untouchedFields).toContain("turns.*.who");
  });

  it("finds its sound twin sensitive", async () => {
    const { report, replays } = await measured("true", everyTurn);
    expect(report.gates[0]).toMatchObject({ recall: 1, exhaustive: true });
    expect(report.gates[0].arms[0].dosed).toEqual({ runs: 1, caught: 1 });
    expect(replays[4]).toMatchObject({ row: 2, record: "chat-1", field: "turns.1.text" });
  });

  it("names the key that a check passes over, unless it must redact", async () => {
    const votes = { use: "missing-value", field: "votes.*" };
    const { report } = await measured('field !== "votes.bob"', votes);
    expect(report.gates[0].blindRegions[0].description).toBe(
      'caught 0 of 12 where the key in votes is "bob", and 24 of 24 elsewhere',
    );
    const hidden = await measured('field !== "votes.bob"', votes, { redact: true });
    expect(JSON.stringify([hidden.replays, hidden.report.gates])).not.toMatch(/bob|chat-1/);
    expect(hidden.replays[0].field).toBe("votes.*");
  });
});
