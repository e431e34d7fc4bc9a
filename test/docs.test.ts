// Holds the manual to the product: its errors, its index and its links.
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { errorCodes } from "../src/base/error-codes.js";
import { folder, gatespike, read, repository } from "./support/project.js";

const manual = readdirSync(join(repository, "docs"), { recursive: true })
  .map((name) => `docs/${name}`)
  .filter((name) => name.endsWith(".md"));

const proseOf = (page: string) => read(repository, page).replace(/^ *```.*?^ *```/gms, "");
const linksOf = (page: string) =>
  [...proseOf(page).matchAll(/\]\(([^):]+)\)/g)].map(([, link]) => link);
const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
const anchorsOf = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) => anchorOf(heading));

it("has an entry for each error code, and for no other", () => {
  const entries = proseOf("docs/errors.md").matchAll(/^### (.*)\n\n[^#\n]/gm);
  expect([...entries].map(([, code]) => code).sort()).toEqual([...errorCodes].sort());
});

it("is where an error on the terminal points", async () => {
  const { stderr } = await gatespike(folder(), ["corruptors", "nonesuch"]);
  expect(stderr).toContain(`\nMore: ${join(repository, "docs/errors.md")}#unknown-corruptor\n`);
});

it("is not pointed to for a code of the user's own", async () => {
  const root = folder({
    "a.csv": "a\n1\n",
    "own.mjs": `import { GatespikeError } from "${repository}/dist/src/index.js";
      export default { name: "own", summary: "Own.", prepare() { throw new GatespikeError("mine", "no luck"); } };`,
    "gatespike.yaml": {
      version: 2,
      corpora: { a: { path: "a.csv" } },
      validators: { a: { command: "true {corpus}" } },
      gates: [{ id: "a", corruptor: { use: "./own.mjs", expect: "X" } }],
    },
  });
  const { code, stderr } = await gatespike(root, ["plan"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("no luck")]);
  expect(stderr).not.toContain("#mine");
});

it("has every page in the README's index", () => {
  expect(linksOf("README.md")).toEqual(expect.arrayContaining(manual));
});

it.each([...manual, "README.md", "CHANGELOG.md", "CONTRIBUTING.md", "corpora/README.md"])(
  "has no broken link in %s",
  (page) => {
    const broken = linksOf(page).filter((link) => {
      const [path, anchor] = link.split("#");
      const target = path ? join(dirname(page), path) : page;
      if (!existsSync(join(repository, target))) return true;
      return anchor !== undefined && !anchorsOf(target).includes(anchor);
    });
    expect(broken).toEqual([]);
  },
);
