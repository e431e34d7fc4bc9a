// The seams that docs/architecture.md draws within the layers. imports.test.ts holds their order.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { read, repository } from "./support/project.js";

const sourcesIn = (...folders) =>
  folders
    .flatMap((top) =>
      readdirSync(join(repository, top), { recursive: true }).map((name) => join(top, name)),
    )
    .filter((file) => file.endsWith(".ts"))
    .sort();
const matching = (files, pattern) => files.filter((file) => pattern.test(read(repository, file)));

test("only a job calls a validator", () => {
  const outside = sourcesIn("src").filter((file) => !file.startsWith("src/validators/"));
  expect(matching(outside, /validator\.start\(|runner\.call\(/)).toEqual(["src/execute/job.ts"]);
});

test("the engine does not know that an edit is a splice, or that a sandbox is a folder", () => {
  const engine = sourcesIn("src/plan", "src/execute", "src/results", "src/report", "src/store");
  expect(engine.length).toBeGreaterThan(50);
  expect(matching(engine, /\b(FileEdit|Splice|splices|FolderSandbox)\b|\.edits\(/)).toEqual([]);
});

test("the store neither executes nor renders", () => {
  expect(matching(sourcesIn("src/store"), /from "\.\.\/(execute|report)\//)).toEqual([]);
});

test("the command line reaches stored runs and validators through workflows alone", () => {
  const reaching = /^import (?!type )[^;]*from "[./]+\/(store|execute|plan|data|validators)\//m;
  expect(matching(sourcesIn("src/cli"), reaching)).toEqual([]);
});

test("every source file opens with a line on what it is for", () => {
  const bare = /^(?!(#!.*\n)?(\/\/|\/\*))/;
  expect(matching(sourcesIn("src", "corruptors", "gates"), bare)).toEqual([]);
});
