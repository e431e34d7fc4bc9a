import { defineConfig } from "vitest/config";
import { builtCode } from "./test/support/built-code.js";
import { noSkips } from "./test/support/no-skips.js";
import { SlowestFirst } from "./test/support/sequencer.js";

// Extra certificates can triple the time that Node takes to start, and no unit test goes on the network.
const withoutCertificates = { NODE_EXTRA_CA_CERTS: "" };

const common = {
  setupFiles: ["test/support/setup.ts"],
  // Node loads the built code and the modules under test itself, as it does for users.
  server: { deps: { external: [/\/dist\//, /\/module-host\.mjs$/] } },
};

const withOnlyNode = {
  ...common,
  // A worker loads the code once for all its files, so a test must put back what it changes.
  isolate: false,
  // The tests make much short-lived garbage, and leave no core free to help collect it.
  execArgv: ["--max-semi-space-size=32", "--single-threaded-gc"],
  unstubEnvs: true,
  restoreMocks: true,
  env: withoutCertificates,
  testTimeout: 120_000,
  hookTimeout: 120_000,
};

// These spend their time in other processes. They run with the integration tests, so that `npm test` stays quick.
const manyProcesses = [
  "test/cli/{any-output,changed,changed-validator,confirm-with,jaffle-shop,sweeps}.test.ts",
  "test/corpora/{tutorial,zoo}.test.ts",
  "test/gates/zod.test.ts",
  "test/survey/survey.test.ts",
  "test/validators/{faults,huge-output,module}.test.ts",
];

// Many tests start real processes, so the time limits only catch a hang.
export default defineConfig({
  test: {
    // The default leaves one core idle, which on two is half.
    maxWorkers: "100%",
    sequence: { sequencer: SlowestFirst },
    projects: [
      {
        plugins: [noSkips, builtCode],
        test: {
          ...withOnlyNode,
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["test/integration/**", "test/oldest/**", ...manyProcesses],
        },
      },
      {
        plugins: [noSkips, builtCode],
        test: {
          ...withOnlyNode,
          name: "processes",
          include: manyProcesses,
        },
      },
      {
        plugins: [noSkips],
        test: {
          ...common,
          name: "integration",
          include: ["test/integration/**/*.test.ts"],
          env: { TEST_OWN_PROCESS: "true" },
          testTimeout: 400_000,
          hookTimeout: 400_000,
        },
      },
      {
        test: {
          ...common,
          name: "oldest",
          include: ["test/oldest/*.test.ts"],
          env: { TEST_OWN_PROCESS: "true" },
          testTimeout: 900_000,
          hookTimeout: 900_000,
        },
      },
    ],
  },
});
