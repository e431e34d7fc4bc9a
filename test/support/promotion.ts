import { expect } from "vitest";
import { read, run, write } from "./project.js";

export const orders =
  "id,total\nab,12\ncd,7\nef,30\ngh,4\nij,19\nkl,8\nmn,41\nop,7\nqr,23\nst,12\n";

/** `survey --write`, a baseline, and then the run without the lines of `file` that `deleted` matches. */
export async function promoteAndWeaken(root, command, surveyArgs, file, deleted) {
  const survey = await command(root, ["survey", "--write", ...surveyArgs]);
  expect(survey, survey.stderr).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/(Wrote|Added) \d+ gates? to gatespike\.yaml/),
  });
  const baseline = await run(root, ["--out", "baseline"], {}, command);
  expect(baseline.code, baseline.stdout + baseline.stderr).toBe(0);
  write(root, { [file]: read(root, file).replace(deleted, "") });
  const weakened = await run(root, ["--baseline", "baseline"], {}, command);
  expect(weakened.code, weakened.stdout + weakened.stderr).toBe(1);
  const blocking = weakened.report.gates.filter((gate) => gate.blocking).map(({ id }) => id);
  for (const id of blocking) expect(weakened.stdout).toContain(id);
  return blocking;
}
