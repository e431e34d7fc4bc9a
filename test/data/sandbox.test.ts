import * as fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Corpus } from "../../src/data/backends/files/corpus.js";
import { FolderSandbox } from "../../src/data/backends/files/sandbox.js";
import { spliced } from "../../src/data/backends/files/splice.js";
import { filesOf, folder, read } from "../support/project.js";

const sandboxOf = (root, path = ".") =>
  new FolderSandbox(new Corpus({ path }, root), join(folder(), "0"));

test("after any series of edits, the copy is the original with the last edit alone", async () => {
  const original = Buffer.from("0123456789abcdefghijklmnopqrstuvwxyz");
  const sandbox = sandboxOf(folder({ "a.csv": original }));
  const cut = fc.tuple(fc.nat(original.length), fc.nat(3), fc.string({ maxLength: 3 }));
  const splicesOf = (cuts) =>
    cuts
      .map(([start, length, text]) => ({
        start,
        end: Math.min(start + length, original.length),
        bytes: Buffer.from(text),
      }))
      .sort((a, b) => a.start - b.start)
      .filter(({ start }, index, all) => all.slice(0, index).every(({ end }) => end <= start));
  await fc.assert(
    fc.asyncProperty(fc.option(fc.array(cut, { maxLength: 3 }), { freq: 8 }), async (cuts) => {
      const splices = splicesOf(cuts ?? []);
      await sandbox.apply(
        cuts === null
          ? [{ file: "a.csv", deleted: true }]
          : splices.length > 0
            ? [{ file: "a.csv", splices }]
            : [],
      );
      expect(filesOf(sandbox.location.root)).toEqual(
        cuts === null ? {} : { "a.csv": spliced(original, splices) },
      );
    }),
    { numRuns: 1500 },
  );
});

test("edits to a file of several megabytes come out whole, close together or far apart", async () => {
  const original = Buffer.from(Array.from({ length: 600_000 }, (_, index) => index).join());
  const sandbox = sandboxOf(folder({ "a.csv": original }));
  for (const step of [50, 1_500_000]) {
    const starts = Array.from(
      { length: Math.floor(original.length / step) },
      (_, index) => index * step + 7,
    );
    const splices = starts.map((start) => ({ start, end: start + 1, bytes: Buffer.from("xy") }));
    await sandbox.apply([{ file: "a.csv", splices }]);
    expect(
      fs.readFileSync(join(sandbox.location.root, "a.csv")).equals(spliced(original, splices)),
    ).toBe(true);
  }
});

test.each([
  ["writes the same number of bytes", (root) => fs.writeFileSync(join(root, "sub/b.csv"), "BBB")],
  ["deletes a folder", (root) => fs.rmSync(join(root, "sub"), { recursive: true })],
  ["deletes the copy", (root) => fs.rmSync(root, { recursive: true })],
  [
    "leaves side files",
    (root) =>
      ["x.idx", "sub/y", "../z", "../../scratch/r"].map((name) =>
        fs.writeFileSync(join(root, name), ""),
      ),
  ],
  [
    "puts a folder in a file's place",
    (root) => [fs.rmSync(join(root, "a.csv")), fs.mkdirSync(join(root, "a.csv"))],
  ],
  [
    "links to the user's file",
    (root, user) => [
      fs.rmSync(join(root, "a.csv")),
      fs.symlinkSync(join(user, "a.csv"), join(root, "a.csv")),
    ],
  ],
  [
    "links to the user's folder",
    (root, user) => [
      fs.rmSync(join(root, "sub"), { recursive: true }),
      fs.symlinkSync(user, join(root, "sub")),
    ],
  ],
  [
    "takes away permissions",
    (root) => [fs.chmodSync(join(root, "a.csv"), 0), fs.chmodSync(join(root, "sub"), 0)],
  ],
])("a validator that %s harms neither the next call nor the user's files", async (_, harm) => {
  const user = folder({ "a.csv": "aaa", "sub/b.csv": "bbb" });
  const before = filesOf(user);
  const sandbox = sandboxOf(user);
  await sandbox.apply([]);
  const entries = fs.readdirSync(sandbox.home, { recursive: true }).sort();
  harm(sandbox.location.root, user);
  await sandbox.apply([
    { file: "a.csv", splices: [{ start: 0, end: 1, bytes: Buffer.from("XY") }] },
  ]);
  expect(filesOf(sandbox.location.root)).toEqual({ ...before, "a.csv": Buffer.from("XYaa") });
  expect(fs.readdirSync(sandbox.home, { recursive: true }).sort()).toEqual(entries);
  expect(filesOf(user)).toEqual(before);
});

test("links are copied as their contents, packages are there, and .git and our output are left out", async () => {
  const user = folder({
    ...{ "real/a.csv": "a", ".git/HEAD": "", "node_modules/p/index.js": "p", "env/pyvenv.cfg": "" },
    ...{ "results/plan.json": '{"tool":"gatespike"}', "theirs/plan.json": "{}" },
  });
  fs.symlinkSync(join(user, "real"), join(user, "linked"));
  const sandbox = sandboxOf(user);
  await sandbox.apply([]);
  const entries = fs
    .readdirSync(sandbox.location.root, { withFileTypes: true })
    .map((entry) => entry.name + (entry.isSymbolicLink() ? "@" : ""));
  expect(entries.sort()).toEqual(["env", "linked", "node_modules", "real", "theirs"]);
  expect([
    read(sandbox.location.root, "linked/a.csv"),
    read(sandbox.location.root, "node_modules/p/index.js"),
  ]).toEqual(["a", "p"]);
  await sandbox.dispose();
  expect(read(user, "node_modules/p/index.js")).toBe("p");
});

test("a one-file corpus is copied alone, under its own name", async () => {
  const sandbox = sandboxOf(folder({ "my data.csv": "a", "other.csv": "b" }), "my data.csv");
  await sandbox.apply([]);
  expect([fs.readdirSync(sandbox.location.root), sandbox.location.corpus]).toEqual([
    ["my data.csv"],
    join(sandbox.location.root, "my data.csv"),
  ]);
});

test("a link to a folder that holds it is an error", () => {
  const user = folder();
  fs.symlinkSync(".", join(user, "link"));
  expect(() => sandboxOf(user)).toThrow(/links to a folder that holds it/);
});

test("a dangling link is copied as it is, and a write through it stays in the copy", async () => {
  const user = folder({ "a.csv": "a" });
  const { digest } = new Corpus({ path: "." }, user);
  const links = { gone: "../nowhere", loop: "loop", under: "a.csv/b" };
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, join(user, name));
  fs.symlinkSync(join(user, "today.log"), join(user, "latest"));
  const sandbox = sandboxOf(user);
  const { root } = sandbox.location;
  await sandbox.apply([]);
  for (const [name, target] of Object.entries(links))
    expect(fs.readlinkSync(join(root, name))).toBe(target);
  fs.writeFileSync(join(root, "latest"), "x");
  expect([read(root, "today.log"), fs.existsSync(join(user, "today.log"))]).toEqual(["x", false]);
  expect(new Corpus({ path: "." }, user).digest).toBe(digest);
  expect(() => new Corpus({ path: "." }, user).bytes("gone")).toThrow(/a link that leads nowhere/);
});

test("a large file that changes during the run is an error, not another corpus", async () => {
  const user = folder({ "big.bin": Buffer.alloc(2 << 20) });
  const sandbox = sandboxOf(user);
  fs.appendFileSync(join(user, "big.bin"), "more");
  await expect(sandbox.apply([])).rejects.toThrow(/big\.bin changed during the run/);
});
