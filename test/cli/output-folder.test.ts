import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { outputNames } from "../../src/base/output-names.js";
import { Corpus } from "../../src/data/backends/files/corpus.js";
import { removePage, writePage } from "../../src/scoring/page-file.js";
import { OutputFolder } from "../../src/store/folder.js";
import { removeJournal } from "../../src/store/journal.js";
import { ordersProject } from "../support/orders.js";
import { filesOf, folder, gatespike, read, repository, run, write } from "../support/project.js";

const storedRun = (name) => filesOf(join(repository, "test/pins/recorded/project/baseline"), name);
const runNames = Object.keys(storedRun(""));
const visibleIn = (...path) => fs.readdirSync(join(...path)).filter((name) => name[0] !== ".");
const clear = (path) => new OutputFolder(path).release();

describe("a file of the user's under one of our names", () => {
  test.each([...runNames, outputNames.journal])("%s is kept, and the old run is not", (name) => {
    const out = folder({ ...storedRun(""), [name]: "mine" });
    for (const _ of ["first", "again"]) {
      expect(() => clear(out)).toThrow(`${name} was not written by gatespike`);
      expect([visibleIn(out), read(out, name)]).toEqual([[name], "mine"]);
    }
  });

  test.each(runNames)("an edited %s is kept by every later run, until it is moved", (name) => {
    const out = folder(storedRun(""));
    fs.appendFileSync(join(out, name), "a remark");
    for (const _ of ["first", "again"]) {
      expect(() => clear(out)).toThrow("was changed since");
      expect(visibleIn(out)).toEqual([name]);
    }
    fs.rmSync(join(out, name));
    write(out, storedRun(""));
    clear(out);
    expect(visibleIn(out)).toEqual([]);
  });

  test("a run that was killed before its manifest is cleared whole", () => {
    const { "manifest.json": _, ...files } = storedRun("");
    const out = folder(files);
    clear(out);
    expect(fs.readdirSync(out)).toEqual([]);
  });

  test("one that is saved during the run is neither replaced nor removed", () => {
    const out = new OutputFolder(folder());
    write(out.path, { "junit.xml": "mine", "journal.jsonl": "mine" });
    expect(() => out.write("junit.xml", ["ours"])).toThrow("was not written by gatespike");
    out.clear();
    removeJournal(out);
    out.release();
    expect(Object.values(filesOf(out.path)).map(String)).toEqual(["mine", "mine"]);
  });

  test("`report --out` replaces its own reports, and no edited one", async () => {
    const root = folder(storedRun("run"));
    const report = async () => (await gatespike(root, ["report", "run", "--out", "site"])).code;
    const first = await report();
    expect([first === 2, await report()]).toEqual([false, first]);
    fs.appendFileSync(join(root, "site/report.md"), "a remark");
    expect([await report(), read(root, "site/report.md").endsWith("a remark")]).toEqual([2, true]);
  });

  test("score.html is removed as it was written, and kept once it is edited", () => {
    const out = folder();
    const page = "<!doctype html><title>Score · gatespike</title>\n";
    writePage(out, page);
    removePage(out);
    expect(visibleIn(out)).toEqual([]);
    fs.appendFileSync(writePage(out, page), "a remark");
    expect(() => removePage(out)).toThrow("was changed since");
    expect(() => writePage(out, page)).toThrow("was changed since");
    expect(read(out, "score.html")).toContain("a remark");
  });
});

describe("an output folder inside the corpus", () => {
  const digestOf = (files, exclude?) =>
    new Corpus({ path: ".", exclude }, folder({ "a.csv": "a", ...files })).digest;

  test("may not hold data below it, on the first run either", async () => {
    const root = ordersProject({}, { "data/years/2024/q1/more.csv": "id\n1\n" });
    const { code, stderr } = await run(root, ["--out", "data/years"]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("holds 2024/q1/more.csv")]);
    expect(fs.readdirSync(join(root, "data/years"))).toEqual(["2024"]);
    const inside = ["--out", "data/years/out", "--cache", "data/years"];
    expect((await run(root, inside)).code).toBe(0);
    expect((await gatespike(root, ["check", "data/years/out"])).code).toBe(0);
  });

  test.each([
    ["out/new.csv", storedRun("out")],
    ["out/rules/r1.md", storedRun("out")],
    ["out/deep/er/report.json", storedRun("out")],
    ["out/answers.jsonl", storedRun("out")],
    ["gatespike-cache/sub/new.csv", { "gatespike-cache/.gatespike": "" }],
    ["answers.jsonl", { ".gatespike": "" }],
  ])("that an earlier run left does not hide %s", (file, output) => {
    const files = { ...output, [file]: '{"job":"teacher"}' };
    expect(() => digestOf(files)).toThrow("a part of the corpus that no check would see");
    expect(digestOf(files, [file])).toBe(digestOf({}));
  });

  test("is no part of the digest, with its notes, logs, cache and shards", () => {
    const beside = ["notes.txt", "run.log", ".gitignore", "c/gatespike-cache/.gatespike"];
    const files = Object.fromEntries(beside.map((name) => [`out/${name}`, "x"]));
    expect(digestOf({ ...storedRun("out"), ...storedRun("out/1"), ...files })).toBe(digestOf({}));
  });
});

test.each([
  ["run --basline x", "gatespike-out"],
  ["run --seed", "gatespike-out"],
  ["run gatespike.yaml", "gatespike-out"],
  ["run --jsno --out other", "other"],
  ["run --out=other stray", "other"],
  ["merge", "gatespike-out"],
  ["merge a b --out other --sing key", "other"],
  ["run --otu other"],
  ["run --output=new"],
  ["run -o new"],
  ["run --out"],
  ["run --out other --out"],
  ["run --seed --out new"],
  ["run other"],
  ["run --out new --jsno"],
  ["run --basline ./gatespike-out/"],
  ["merge gatespike-out other --jsno"],
  ["run --help"],
  ["run --help --seed"],
  ["run --hlep"],
  ["show --jsno"],
  ["rnu"],
])("`gatespike %s` clears %s", async (line, cleared?) => {
  const root = folder({ ...storedRun("gatespike-out"), ...storedRun("other") });
  const { code } = await gatespike(root, line.split(" "));
  expect(code).toBe(line === "run --help" ? 0 : 2);
  const folders = fs.readdirSync(root).sort();
  expect(folders).toEqual(["gatespike-out", "other"]);
  expect(folders.map((name) => fs.readdirSync(join(root, name)).length)).toEqual(
    folders.map((name) => (name === cleared ? 0 : runNames.length)),
  );
});
