import { expect, test, vi } from "vitest";
import { Assignment } from "../../src/execute/queue/assignment.js";
import { openProject } from "../../src/workflows/steps/inputs.js";
import { stagedProject } from "../support/orders.js";

test("a worker closes a run's project when it leaves, so it keeps no copy of a database", async () => {
  const project = await openProject(`${stagedProject()}/gatespike.yaml`);
  const close = vi.spyOn(project, "close");
  const { signal } = new AbortController();
  const options = { openProject: async () => project, jobs: 1, signal, notify() {} };
  const assignment = new Assignment("run", options);
  await assignment.join({ fingerprint: { configuration: "other", corpora: {}, validators: {} } });
  expect(assignment.refusal).toContain("its checkout differs");
  await assignment.leave();
  expect(close).toHaveBeenCalledOnce();
});
