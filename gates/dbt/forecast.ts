// What `init` can say of a run at the model, from a dbt project's files alone.

import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { ClaimSet, LeftOut } from "../../src/plugin.js";
import { type ProjectFolder, reasons } from "../preset_kit/claims.js";
import { text } from "../preset_kit/loose.js";
import { beside, stemOf } from "../preset_kit/paths.js";
import { constraintName, constraintRule, constraintsOf } from "./constraints.js";
import { ownTargets } from "./engine.js";
import { isReference, namesOf, ownRules, singular, unitTest } from "./model-tests.js";
import type { DbtProject } from "./project.js";
import { testsOf } from "./tests.js";

/** The DuckDB file that the project's profile names, if it is there. */
function databaseOf(definition: string, { root }: ProjectFolder): string | undefined {
  const targets = ownTargets({}, join(root, posix.dirname(definition)), root);
  const paths = targets.flatMap(({ type, path }) =>
    type === "duckdb" ? beside(definition, path) : [],
  );
  return paths.find((path) => path.endsWith(".duckdb") && existsSync(join(root, path)));
}

/** Only a test that is sure to get no gate is left out. One whose filter hides rows is not: the run must show it. */
export function forecastOf(
  project: DbtProject,
  definition: string,
  folder: ProjectFolder,
): NonNullable<ClaimSet["onceBuilt"]> {
  const leftOut: LeftOut[] = [];
  const checks: LeftOut[] = [];
  for (const node of project.nodes.filter(({ key }) => !project.isDisabled(key))) {
    for (const test of testsOf(node.settings)) {
      const rules = isReference(test) ? [] : ownRules(test);
      const needsJinja = rules !== reasons.custom && JSON.stringify(test.given).includes("{{");
      const isLeftOut = typeof rules === "string" && (rules === reasons.unknown || !needsJinja);
      (isLeftOut ? leftOut : checks).push({ ...namesOf(test, node.key), reason: text(rules) });
    }
    for (const constraint of constraintsOf(node.settings)) {
      const written = constraintName(constraint, node.key);
      const isKnown = typeof constraintRule(constraint) !== "string";
      (isKnown ? checks : leftOut).push({ written, reason: reasons.unknown });
    }
  }
  leftOut.push(...project.singularTests.map(stemOf).map(singular));
  leftOut.push(...project.unitTests.map(unitTest));
  const perModel = checks.length / Math.max(project.nodes.length, 1);
  return {
    gated: checks.map(({ written, detail }) => ({ written, detail })),
    leftOut,
    corpus: project.readsDatabase ? databaseOf(definition, folder) : undefined,
    cost: { start: 10_000 + 150 * project.size, call: 250 + 30 * perModel, cells: 0 },
  };
}
