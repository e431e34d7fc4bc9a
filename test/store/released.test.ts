import { join } from "node:path";
import { expect, test } from "vitest";
import { readReport } from "../../src/index.js";
import { verifyRun } from "../../src/store/verify.js";
import { filesOf, folder, repository, run } from "../support/project.js";

// test/fixtures/format-1 is a project with a run that a release stored. It is never written again.
const released = join(repository, "test/fixtures/format-1");

test("a run stored in format 1 still verifies and opens", async () => {
  expect(verifyRun(join(released, "stored")).results.report.verdict).toBe("pass");
  expect((await readReport(join(released, "stored/report.json"))).gate("id-unique").recall).toBe(1);
});

test("its configuration still draws the same defects, and it serves as a baseline", async () => {
  const { code, report, replays } = await run(folder(filesOf(released)), ["--baseline", "stored"]);
  expect([code, report.baseline.map(({ change }) => change)]).toEqual([0, ["unchanged"]]);
  expect(replays).toEqual(verifyRun(join(released, "stored")).results.replays);
});
