import { describe, expect, it } from "vitest";
import { allEntries } from "../../src/catalogue/entries.js";
import { cataloguePage } from "../../src/catalogue/markdown.js";
import { folder, gatespike, read, repository, run } from "../support/project.js";

describe("the catalogue", () => {
  it("is current in the docs: if not, run `node scripts/catalogue.mjs`", async () => {
    expect(read(repository, "docs/corruptors.md")).toBe(cataloguePage(await allEntries()));
  });

  it("shows a real change for each corruptor, and says what each option means", async () => {
    for (const { name, example, options } of await allEntries()) {
      expect(example.after, name).not.toBe(example.before);
      expect(
        options.filter(({ description }) => !description),
        name,
      ).toEqual([]);
    }
  });
});

describe("gatespike corruptors", () => {
  it("lists them all, in words and as JSON", async () => {
    const words = await gatespike(folder(), ["corruptors"]);
    const json = await gatespike(folder(), ["corruptors", "--json"]);
    const entries = await allEntries();
    expect(JSON.parse(json.stdout)).toEqual(entries);
    for (const { name } of entries) expect(words.stdout).toContain(`\n  ${name} `);
  });

  it("shows one, with its options and a before and after", async () => {
    const { code, stdout } = await gatespike(folder(), ["corruptors", "unit-shift"]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/factor +\(number; default 100\)/);
    expect(stdout).toMatch(/- 1,.*,19\.90\n +\+ 1,.*,1990\.00\n/);
  });

  it("names the nearest to an unknown one", async () => {
    const { code, stdout, stderr } = await gatespike(folder(), ["corruptors", "mojibak"]);
    expect([code, stdout]).toEqual([2, ""]);
    expect(stderr).toContain('Did you mean "mojibake"?');
  });
});

it("measures with the corruptor and the decoy that docs/own-corruptors.md shows", async () => {
  const blocks = read(repository, "docs/own-corruptors.md").matchAll(
    /^```\w+\n(?:\/\/|#) (\S+)\n(.*?)^```/gms,
  );
  const files = Object.fromEntries([...blocks].map(([, name, content]) => [name, content]));
  const { code, stderr, gate } = await run(
    folder({ ...files, "orders.csv": "id,total\n1,19.90\n2,0\n3,5\n" }),
  );
  expect(code, stderr).toBe(0);
  expect(gate("total-positive")).toMatchObject({
    sites: 2,
    recall: 1,
    decoys: { replayed: 3, fired: 0 },
  });
});
