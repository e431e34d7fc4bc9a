// Edits that look like defects and are none, each with the value that is right.
import { describe, expect, it } from "vitest";
import { aim, lines, rewritten, spiked } from "./harness.js";
import { stores } from "./sound-corpus.js";

const afters = (drawn) => drawn.map(({ defect }) => defect.after);
const users = (emailOf = (at) => `u${at}@example.org`) => ({
  "u.jsonl": lines(
    ...Array.from({ length: 40 }, (_, at) => ({ email: emailOf(at), active: at % 2 === 0 })),
  ),
});
const uniqueEmail = {
  use: "duplicate-key",
  file: "u.jsonl",
  field: "email",
  where: { active: true },
};

describe("with where", () => {
  it("duplicate-key replaces only the donors from outside it", async () => {
    const drawn = (await aim(users(), uniqueEmail)).draw(8);
    const donors = afters(drawn).map((email) => Number(/\d+/.exec(email)));
    expect(donors.filter((at) => at % 2 === 1)).toEqual([]);
    // What 0.1.0 drew, of which the even ones were defects.
    const released = [12, 16, 2, 28, 1, 30, 35, 27];
    expect(donors.filter((_, at) => released[at] % 2 === 0)).toEqual(
      released.filter((at) => at % 2 === 0),
    );
  });

  it("a dose of duplicate-key has a donor inside it for each defect", async () => {
    const { files } = (await aim(users(), uniqueEmail)).dose(8);
    const active = stores.jsonl.read(files["u.jsonl"]).filter((one) => one.active);
    expect(new Set(active.map(({ email }) => email)).size).toBe(12);
  });

  it("a donor from outside stays when a record inside has its key", async () => {
    const files = users((at) => `u${at >> 1}@example.org`);
    const drawn = (await aim(files, uniqueEmail)).draw(3);
    // What 0.1.0 drew.
    expect(afters(drawn)).toEqual(["u3@example.org", "u10@example.org", "u19@example.org"]);
    expect(drawn.map(({ injection }) => injection.donors[0] % 2)).toEqual([1, 1, 1]);
  });

  it("a key that is alone inside it has no site", async () => {
    const where = { email: "u3@example.org" };
    expect((await aim(users(), { ...uniqueEmail, where })).sites).toEqual([]);
  });

  it("groups are those inside it", async () => {
    const files = { "t.csv": "k,v,on\na,9,n\na,1,y\na,1,y\nb,2,y\nb,2,n\n" };
    const sitesOf = async (settings) =>
      (await aim(files, { file: "t.csv", where: { on: "y" }, ...settings })).sites;
    expect(await sitesOf({ use: "broken-dependency", key: "k", field: "v" })).toEqual([2, 3]);
    expect(await sitesOf({ use: "dropped-group", field: "k" })).toEqual([2, 4]);
  });

  it("other-category leaves a where that names its own field", async () => {
    const settings = { use: "other-category", where: { v: "a" } };
    expect(await rewritten(["a", "b"], settings)).toEqual(["b", null]);
  });

  it("a user's corruptor can ask it", async () => {
    const own = `export default { name: "own", summary: "", prepare: ({ where }) => ({
      isSite: () => true,
      inject: (row) => ({ changes: [{ kind: "set", row, field: "v", value: {
        text: where ? [where.fields, where.includes(1), where.includes(2)].join() : "none" } }] }),
    }) };`;
    const using = (where) => rewritten(["a", "b"], { use: "./own.mjs", where }, { "own.mjs": own });
    expect(await using({ n: 2 })).toEqual([null, "n,false,true"]);
    expect(await using(undefined)).toEqual(["none", "none"]);
  });
});

describe("a new value is new in any spelling", () => {
  it.each([
    ["2024-02-03", ["2024-02-03 00:00:00", "2024-02-04 00:00:00"], "2024-02-05"],
    ["2024-02-03", ["2024-02-03 09:30", "2024-02-04 17:00"], "2024-02-05"],
    ["2024-02-03 08:00:00", ["2024-02-03", "2024-02-04"], "2024-02-05 08:00:00"],
    ["2024-02-03 08:00:00", ["2024-02-03 08:00:00", "2024-02-04 09:00:00"], "2024-02-04 08:00:00"],
    ["2024-02-03", ["3 Feb 2024", "20240204", "05.02.2024"], "2024-02-06"],
    ["2024-02-03", ["02/03/2024", "02/04/2024", "05/02/2024", "02/13/2024"], "2024-02-05"],
    ["C7", ["c007", "C008 "], "C9"],
    ["MZ", ["MZ"], "NB"],
  ])("%s among %j becomes %s", async (cell, keys, fresh) => {
    const settings = { use: "dangling-reference", references: { file: "p.csv", field: "k" } };
    expect(await rewritten([cell], settings, { "p.csv": `k\n${keys.join("\n")}\n` })).toEqual([
      fresh,
    ]);
  });

  it("also among the later items of lists", async () => {
    const content = lines({ tags: ["red", "other"] });
    expect(await spiked("t.jsonl", content, { use: "unknown-category", field: "tags" })).toEqual([
      lines({ tags: ["misc", "other"] }),
    ]);
  });

  it("also once a 32-bit float has rounded it", async () => {
    const files = { "t.parquet": stores.parquet.write([{ views: 2 ** 24 }]) };
    const { draw } = await aim(files, {
      use: "unknown-category",
      file: "t.parquet",
      field: "views",
    });
    expect(afters(draw())).toEqual(["16777218"]);
  });

  it("a timestamp that is cut to its day is the same value", async () => {
    expect(await rewritten(["2024-02-03 00:00:00"], { use: "truncated-value" })).toEqual([null]);
  });

  it("a date that only changes its order is no new spelling", async () => {
    const settings = { use: "date-respelled", format: "MM/DD/YYYY" };
    expect(await rewritten(["03/04/2024", "13/04/2024"], settings)).toEqual([null, "04/13/2024"]);
  });

  it("dropped-record takes a key that no other spelling keeps, and that another record needs", async () => {
    const files = { "t.csv": "id,boss\n7,8\n007,8\n8,7\n9,9\n" };
    const referencedBy = { file: "t.csv", field: "boss" };
    const { sites } = await aim(files, {
      use: "dropped-record",
      file: "t.csv",
      field: "id",
      referencedBy,
    });
    expect(sites).toEqual([3]);
  });
});

describe("a defect survives its reader", () => {
  it.each([
    ["0.000123456789012345678", { max: 1 }, "1.0000000000000002"],
    ["0.000123456789012345678", { min: 0 }, "-0.0000000000000001"],
    ["0.12345678901234", { max: 1 }, "1.00000000000001"],
  ])("out-of-range moves %s past %j to %s", async (cell, bound, past) => {
    expect(await rewritten([cell], { use: "out-of-range", ...bound })).toEqual([past]);
  });

  it.each([
    ["NATO", { use: "truncated-value" }, "N"],
    ["NAM", { use: "too-short", min: 3 }, "Nx"],
    ["Na", { use: "changed-case" }, "na"],
    ["AN", { use: "typo" }, "AAN"],
  ])("%s does not become NA under %j", async (cell, settings, edited) => {
    expect(await rewritten([cell], settings)).toEqual([edited]);
  });

  it("missing-value leaves no quotes, and an empty text keeps them", async () => {
    const content = '"n","v"\n"1","a"\n';
    const after = (settings) => spiked("t.csv", content, { field: "v", ...settings });
    expect(await after({ use: "missing-value" })).toEqual(['"n","v"\n"1",\n']);
    expect(await after({ use: "set-value", value: "" })).toEqual(['"n","v"\n"1",""\n']);
  });
});
