import fc from "fast-check";
import yaml from "js-yaml";
import { describe, expect, it } from "vitest";
import { placeWords } from "../../src/report/words/defects.js";
import { aim, spiked } from "../corruptors/harness.js";

const ponds = { $schema: "s.json", north: { depth: 1 }, version: 2, south: { depth: 3 } };
const syntaxes = [
  ["p.json", (value) => JSON.stringify(value, null, 1), JSON.parse],
  ["p.yaml", yaml.dump, yaml.load],
];

describe.each(syntaxes)("records beside scalars in %s", (file, write, read) => {
  const after = async (settings, value = ponds) =>
    (await spiked(file, write(value), settings)).map((text) => read(text));
  const defectsOf = async (settings) =>
    (await aim({ [file]: write(ponds) }, { file, ...settings })).draw().map(({ defect }) => defect);

  it("are found, and named by their keys", async () => {
    const defects = await defectsOf({ use: "missing-value", field: "depth" });
    expect(defects.map(placeWords)).toEqual([
      `${file} row 1 (key north), depth`,
      `${file} row 2 (key south), depth`,
    ]);
  });

  it("are found under another key", async () => {
    const [first] = await after({ use: "missing-value", field: "depth" }, { title: "t", ponds });
    expect(first.ponds.north).toEqual({ depth: null });
  });

  it("all go, and the file and its scalars stay", async () => {
    expect(await after({ use: "header-only" })).toEqual([{ $schema: "s.json", version: 2 }]);
  });

  it("come and go without the scalars", async () => {
    const { north: _north, ...withoutNorth } = ponds;
    const dropped = await after({ use: "dropped-record" });
    expect(dropped).toHaveLength(2);
    expect(dropped[0]).toEqual(withoutNorth);
    const [, copied] = await after({ use: "duplicate-record" });
    expect(copied).toEqual({ ...ponds, "south-copy": ponds.south });
  });

  it("stay one record for a gate that names their paths", async () => {
    for (const field of ["north.depth", "version"])
      expect(await defectsOf({ use: "missing-value", field })).toMatchObject([{ row: 1, field }]);
    const [widened] = await after({ use: "extra-column", field: "extra" });
    expect(Object.keys(widened)).toContain("extra");
  });

  it("keep their numbers where `records` names their object", async () => {
    for (const field of ["depth", "$key"]) {
      expect(await defectsOf({ use: "set-value", value: "x", field, records: "." })).toMatchObject([
        { row: 2, record: "north" },
        { row: 4, record: "south" },
      ]);
    }
  });

  it("have their key as `$key`, and nothing else changes with it", () => {
    const keys = fc.uniqueArray(fc.stringMatching(/^[a-z][a-z.*: #é]{0,6}$/), { minLength: 2 });
    const property = fc.asyncProperty(keys, async (names) => {
      const entries = [["$schema", "s"], ...names.map((name, depth) => [name, { depth }])];
      const settings = { use: "set-value", field: "$key", value: "No: 1" };
      const all = await after(settings, Object.fromEntries(entries));
      expect(all.map(Object.entries)).toEqual(
        names.map((name) => entries.map(([key, value]) => [key === name ? "No: 1" : key, value])),
      );
    });
    return fc.assert(property, { numRuns: 5, endOnFailure: true });
  });

  it("can be narrowed and referred to by `$key`", async () => {
    const where = { $key: "south" };
    expect(await defectsOf({ use: "missing-value", field: "depth", where })).toHaveLength(1);
    const files = {
      [file]: write({ $schema: "s", p1: { a: 1 }, p2: { a: 1 } }),
      "f.csv": "pond\np1\n",
    };
    const references = { file, field: "$key" };
    const { draw } = await aim(files, {
      use: "dangling-reference",
      file: "f.csv",
      field: "pond",
      references,
    });
    expect(draw()[0].defect.after).toBe("p3");
  });

  it("cannot lose their key", async () => {
    await expect(after({ use: "missing-value", field: "$key" })).rejects.toThrow(/must be text/);
    await expect(after({ use: "absent-key", field: "$key" })).rejects.toThrow(
      /cannot lack its key/,
    );
  });
});

it("repeats a YAML key as it is spelled", async () => {
  const [first] = await spiked("k.yaml", "7: { a: 1 }\n'x': { a: 2 }\n", {
    use: "duplicate-key",
    field: "$key",
  });
  expect(first).toBe("'x': { a: 1 }\n'x': { a: 2 }\n");
});
