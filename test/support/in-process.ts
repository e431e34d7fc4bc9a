import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { loadConfig } from "../../src/config/load.js";
import { Workspace } from "../../src/data/workspace.js";
import { executePlan } from "../../src/execute/execute-plan.js";
import { planRun } from "../../src/plan/plan.js";
import { Project } from "../../src/plan/project.js";
import { resultsOf } from "../../src/results/results.js";
import { finish } from "../../src/validators/answer.js";
import { answerOf } from "../../src/validators/host/reply.js";

/** Its module validators are called in this process. What they throw fails the test. */
class InProcess extends Project {
  async validator(id) {
    const { directory } = this;
    const { default: check } = await import(
      pathToFileURL(join(directory, this.config.validators[id].module)).href
    );
    const runner = {
      call: async (call) =>
        finish(answerOf({ blockers: check(call.corpus) }), call, { cwd: directory, directory }),
      close: async () => {},
    };
    return { ...(await super.validator(id)), start: () => runner };
  }
}

/** The report and replays that `run` gives, on real copies, without the five fresh processes that each gate costs. */
export async function runInProcess(cwd) {
  const planned = await planRun(new InProcess(await loadConfig(join(cwd, "gatespike.yaml"))), {});
  const workspace = new Workspace();
  try {
    return resultsOf(planned.plan, await executePlan(planned, { jobs: 1, workspace }), {
      today: "2020-01-01",
    });
  } finally {
    workspace.remove();
  }
}
