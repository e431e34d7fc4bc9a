import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Corpus } from "../../src/data/backends/files/corpus.js";
import { largeCopyNotice } from "../../src/data/backends/files/large-copy.js";
import { FolderSandbox } from "../../src/data/backends/files/sandbox.js";
import { survey } from "../../src/workflows/survey.js";
import { ordersProject } from "../support/orders.js";
import { filesOf, folder, gatespike, run, write } from "../support/project.js";

const kept = { "a.csv": "id\n1\n", "sub/b.csv": "id\n2\n" };

test.each([
  ["logs", "logs/deep/.x"],
  ["logs/", "logs/x"],
  ["./logs/**", "logs/x"],
  ["/run.log", "run.log"],
  ["**/*.log", "sub/.hidden/run.log"],
  ["sub/*.{bin,tmp}", "sub/big.bin"],
])("%s keeps %s out of the copy and the digest", async (glob, file) => {
  const root = folder({ ...kept, [file]: "x" });
  const corpus = new Corpus({ path: ".", exclude: [glob] }, root);
  const sandbox = new FolderSandbox(corpus, join(folder(), "0"));
  await sandbox.apply([]);
  expect(Object.keys(filesOf(sandbox.location.root)).sort()).toEqual(Object.keys(kept));
  expect(corpus.digest).toBe(new Corpus({ path: "." }, folder(kept)).digest);
  expect(corpus.digest).not.toBe(new Corpus({ path: "." }, root).digest);
});

test.each(["sub/b.csv", "sub/*.json"])("a gate on the excluded %s is refused", async (file) => {
  const corpus = new Corpus({ path: ".", exclude: ["sub"] }, folder(kept));
  await expect(corpus.table(file)).rejects.toThrow(/is left out of the corpus by "sub"/);
  await expect(corpus.table("a.csv")).resolves.toBeDefined();
});

test.each([
  [{ path: "data", exclude: ["!orders.csv"] }, /cannot start with "!"/],
  [{ path: "data", exclude: ["../logs"] }, /must not leave the corpus/],
  [{ path: "data", exclude: ["./"] }, /must name a file or folder/],
  [{ path: "data/orders.csv", exclude: ["x"] }, /the corpus is one file/],
])("%j is a fault of the configuration", async (shop, message) => {
  const { code, stderr } = await gatespike(ordersProject({ corpora: { shop } }), ["plan"]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test("a log that grows under `exclude` leaves a pass current", async () => {
  const root = ordersProject({ corpora: { shop: { path: "data", exclude: ["*.log"] } } });
  expect((await run(root)).code).toBe(0);
  write(root, { "data/build.log": "more" });
  expect((await gatespike(root, ["check"])).code).toBe(0);
  write(root, { "data/build.txt": "more" });
  expect((await gatespike(root, ["check"])).code).not.toBe(0);
});

test("a large copy is announced with its biggest parts, unless gates edit them or they are excluded", () => {
  const sizes = { "data/a.csv": 200e6, "data/raw/x": 60e6, "data/raw/y": 60e6, "film.mp4": 300e6 };
  const root = folder({ "small.txt": "x" });
  for (const [file, size] of Object.entries(sizes)) {
    write(root, { [file]: "" });
    fs.truncateSync(join(root, file), size);
  }
  const notice = (exclude) =>
    largeCopyNotice("shop", new Corpus({ path: ".", exclude }, root), new Set(["data/a.csv"]));
  expect(notice([])).toMatch(
    /421 MB in 4 files .* film\.mp4 \(300 MB\), data\/raw\/ \(120 MB in 2 files\)\. .*`exclude`/,
  );
  expect(notice(["film.mp4", "data/raw"])).toBeUndefined();
});

test.each([
  [[], [expect.stringMatching(/Corpus shop is large: .* film\.mp4 \(100 MB\)/)]],
  [["*.mp4"], []],
])("a run announces a large copy once, unless it is excluded: %j", async (exclude, notices) => {
  const root = ordersProject(
    { densities: [0.1], instances: 1, corpora: { shop: { path: "data", exclude } } },
    { "data/film.mp4": "" },
  );
  fs.truncateSync(join(root, "data/film.mp4"), 100e6);
  const { code, stderr } = await run(root, ["--jobs", "1"]);
  expect([code, stderr.match(/^.* is large: .*$/gm) ?? []]).toEqual([0, notices]);
});

test("a survey announces a large copy before it makes one", async () => {
  const root = ordersProject();
  write(root, { "data/film.mp4": "" });
  fs.truncateSync(join(root, "data/film.mp4"), 100e6);
  const surveying = survey({
    config: join(root, "gatespike.yaml"),
    out: join(root, "out"),
    paths: [],
    command: [],
    budget: "9",
    signal: new AbortController().signal,
    onProgress({ message }) {
      throw new Error(message);
    },
  });
  await expect(surveying).rejects.toThrow(/is large: .* film\.mp4 \(100 MB\)/);
});
