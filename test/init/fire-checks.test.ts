import { join } from "node:path";
import { expect, test } from "vitest";
import { loadConfig } from "../../src/config/load.js";
import { Project } from "../../src/plan/project.js";
import { fireChecks } from "../../src/workflows/steps/fire-checks.js";
import { ordersProject } from "../support/orders.js";

const check = { validator: "checks", corpus: "shop", check: "odd", expect: { code: "ODD" } };

test.each([
  ["accepts", "true", { unfired: ["odd"], untried: [] }],
  ["rejects", "false", { unfired: [], untried: ["odd"] }],
])("a check is searched for only if the control passes: it %s", async (_, program, expected) => {
  const validators = { checks: { command: `${program} {corpus}`, output: "exit-code" } };
  const config = await loadConfig(join(ordersProject({ validators }), "gatespike.yaml"));
  const blockers = [{ ...check, lead: { tables: [], text: "" } }];
  const project = new Project(config).extended(config, [], [], blockers);
  expect(await fireChecks(project, new AbortController().signal)).toEqual({
    fired: [],
    ...expected,
  });
});
