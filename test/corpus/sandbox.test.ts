import * as fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Corpus } from "../../src/corpus/corpus.js";
import { Sandbox } from "../../src/corpus/sandbox.js";
import { spliced } from "../../src/corpus/splice.js";
import { filesOf, folder, read } from "../support/project.js";

const sandboxOf = (root, path = ".") => new Sandbox(new Corpus({ path }, root), join(folder(), "0"));

test("after any series of edits, the copy is the original with the last edit alone", () => {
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
  fc.assert(
    fc.property(fc.option(fc.array(cut, { maxLength: 3 }), { freq: 8 }), (cuts) => {
      const splices = splicesOf(cuts ?? []);
      sandbox.prepare(
        cuts === null ? [{ file: "a.csv", deleted: true }] : splices.length > 0 ? [{ file: "a.csv", splices }] : [],
      );
      expect(filesOf(sandbox.root)).toEqual(cuts === null ? {} : { "a.csv": spliced(original, splices) });
    }),
    { numRuns: 1500 },
  );
});

test("edits to a file of several megabytes come out whole, close together or far apart", () => {
  const original = Buffer.from(Array.from({ length: 600_000 }, (_, index) => index).join());
  const sandbox = sandboxOf(folder({ "a.csv": original }));
  for (const step of [50, 1_500_000]) {
    const starts = Array.from({ length: Math.floor(original.length / step) }, (_, index) => index * step + 7);
    const splices = starts.map((start) => ({ start, end: start + 1, bytes: Buffer.from("xy") }));
    sandbox.prepare([{ file: "a.csv", splices }]);
    expect(fs.readFileSync(join(sandbox.root, "a.csv")).equals(spliced(original, splices))).toBe(true);
  }
});

test.each([
  ["writes the same number of bytes", (root) => fs.writeFileSync(join(root, "sub/b.csv"), "BBB")],
  ["deletes a folder", (root) => fs.rmSync(join(root, "sub"), { recursive: true })],
  ["deletes the copy", (root) => fs.rmSync(root, { recursive: true })],
  [
    "leaves side files",
    (root) => ["x.idx", "sub/y", "../z", "../../scratch/r"].map((name) => fs.writeFileSync(join(root, name), "")),
  ],
  ["puts a folder in a file's place", (root) => [fs.rmSync(join(root, "a.csv")), fs.mkdirSync(join(root, "a.csv"))]],
  [
    "links to the user's file",
    (root, user) => [fs.rmSync(join(root, "a.csv")), fs.symlinkSync(join(user, "a.csv"), join(root, "a.csv"))],
  ],
  [
    "links to the user's folder",
    (root, user) => [fs.rmSync(join(root, "sub"), { recursive: true }), fs.symlinkSync(user, join(root, "sub"))],
  ],
  ["takes away permissions", (root) => [fs.chmodSync(join(root, "a.csv"), 0), fs.chmodSync(join(root, "sub"), 0)]],
])("a validator that %s harms neither the next call nor the user's files", (_, harm) => {
  const user = folder({ "a.csv": "aaa", "sub/b.csv": "bbb" });
  const [before, sandbox] = [filesOf(user), sandboxOf(user)];
  sandbox.prepare([]);
  const entries = fs.readdirSync(sandbox.home, { recursive: true }).sort();
  harm(sandbox.root, user);
  sandbox.prepare([{ file: "a.csv", splices: [{ start: 0, end: 1, bytes: Buffer.from("XY") }] }]);
  expect(filesOf(sandbox.root)).toEqual({ ...before, "a.csv": Buffer.from("XYaa") });
  expect(fs.readdirSync(sandbox.home, { recursive: true }).sort()).toEqual(entries);
  expect(filesOf(user)).toEqual(before);
});

test("links are copied as their contents, packages are linked, and .git and our output are left out", () => {
  const user = folder({
    ...{ "real/a.csv": "a", ".git/HEAD": "", "node_modules/p/index.js": "p", "env/pyvenv.cfg": "" },
    ...{ "results/plan.json": '{"tool":"gatespike"}', "theirs/plan.json": "{}" },
  });
  fs.symlinkSync(join(user, "real"), join(user, "linked"));
  const sandbox = sandboxOf(user);
  sandbox.prepare([]);
  const entries = fs
    .readdirSync(sandbox.root, { withFileTypes: true })
    .map((entry) => entry.name + (entry.isSymbolicLink() ? "@" : ""));
  expect(entries.sort()).toEqual(["env@", "linked", "node_modules@", "real", "theirs"]);
  expect([read(sandbox.root, "linked/a.csv"), read(sandbox.root, "node_modules/p/index.js")]).toEqual(["a", "p"]);
  sandbox.remove();
  expect(read(user, "node_modules/p/index.js")).toBe("p");
});

test("a one-file corpus is copied alone, under its own name", () => {
  const sandbox = sandboxOf(folder({ "my data.csv": "a", "other.csv": "b" }), "my data.csv");
  sandbox.prepare([]);
  expect([fs.readdirSync(sandbox.root), sandbox.corpus]).toEqual([["my data.csv"], join(sandbox.root, "my data.csv")]);
});

test.each([
  ["nowhere", /is a link that leads nowhere/],
  [".", /links to a folder that holds it/],
])("a link to %s is an error", (target, message) => {
  const user = folder();
  fs.symlinkSync(target, join(user, "link"));
  expect(() => sandboxOf(user)).toThrow(message);
});

test("a large file that changes during the run is an error, not another corpus", () => {
  const user = folder({ "big.bin": Buffer.alloc(2 << 20) });
  const sandbox = sandboxOf(user);
  fs.appendFileSync(join(user, "big.bin"), "more");
  expect(() => sandbox.prepare([])).toThrow(/big\.bin changed during the run/);
});
