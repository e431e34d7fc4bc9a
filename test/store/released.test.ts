import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { digestOf } from "../../src/base/digest.js";
import { readReport } from "../../src/index.js";
import { sealManifest } from "../../src/store/manifest.js";
import { verify } from "../../src/workflows/verify.js";
import { filesOf, folder, gatespike, read, repository, run, write } from "../support/project.js";

// test/fixtures/format-1 is a project with a run that a release stored. It is never written again.
const released = join(repository, "test/fixtures/format-1");

test("a run stored in format 1 still verifies and opens", async () => {
  expect(verify(join(released, "stored")).results.report.verdict).toBe("pass");
  expect((await readReport(join(released, "stored/report.json"))).gate("id-unique").recall).toBe(1);
});

test("its configuration still draws the same defects, and it serves as a baseline", async () => {
  const { code, report, replays } = await run(folder(filesOf(released)), ["--baseline", "stored"]);
  expect([code, report.baseline.map(({ change }) => change)]).toEqual([0, ["unchanged"]]);
  expect(replays).toEqual(verify(join(released, "stored")).results.replays);
});

test("`report` opens it in place, and leaves the views that its manifest covers", async () => {
  const root = folder(filesOf(released));
  const page = "<!doctype html><title>An older page · gatespike</title>";
  const { digest: _digest, ...manifest } = JSON.parse(read(root, "stored/manifest.json"));
  manifest.outputs["report.html"] = digestOf(page);
  write(root, { "stored/report.html": page, "stored/manifest.json": sealManifest(manifest) });
  expect((await gatespike(root, ["report", "stored"])).code).toBe(0);
  expect(read(root, "stored/report.html")).toBe(page);

  rmSync(join(root, "stored/report.html"));
  const { code, stderr } = await gatespike(root, ["report", "stored"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("--out DIR")]);
});
