import { defineConfig } from "vitest/config";
import { LikelyKillersFirst } from "./sequencer.js";
import { warmPool } from "./warm-pool.js";

// Only tests that run in process can see a mutant.
export default defineConfig({
  plugins: [
    {
      name: "warm-pool",
      // Stryker overrides `test.pool`, so it is set afterwards.
      configureVitest: ({ project }) =>
        Object.assign(project.config, { pool: warmPool.name, poolRunner: warmPool }),
    },
  ],
  test: {
    include: ["test/{plan,results}/*.test.ts"],
    setupFiles: ["test/proof/mutation/setup.ts", "test/support/setup.ts"],
    sequence: { sequencer: LikelyKillersFirst },
    isolate: false,
    env: { TEST_MUTATION: "true" },
    testTimeout: 120_000,
  },
});
