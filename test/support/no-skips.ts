// Fails the run when a test was skipped where every test is able to run.
import { existsSync } from "node:fs";
import type { Reporter, VitestPluginContext } from "vitest/node";

const reporter: Reporter = {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap((module) => [...module.children.allTests("skipped")]);
    if (skipped.length === 0) return;
    console.error("With CI=true and ../shared present, no test may be skipped. These were:");
    for (const { module, fullName } of skipped)
      console.error(`  ${module.relativeModuleId} > ${fullName}`);
    process.exitCode = 1;
  },
};

/** A plugin for each project. Listed under `reporters`, it would be turned off by --reporter. */
export const noSkips = {
  name: "no-skips",
  configureVitest({ vitest }: VitestPluginContext) {
    const { root, reporters } = vitest.config;
    const canRunAll = process.env.CI === "true" && existsSync(`${root}/../shared`);
    if (canRunAll && !reporters.includes(reporter)) reporters.push(reporter);
  },
};
