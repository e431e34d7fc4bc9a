// `npm run test:mutation`. docs/accuracy.md says what is mutated, and gives the score.
export default {
  testRunner: "vitest",
  plugins: ["@stryker-mutator/vitest-runner"],
  vitest: { configFile: "test/proof/mutation/vitest.config.ts", related: false },
  coverageAnalysis: "perTest",
  incremental: true,
  mutate: [
    "src/{plan,results}/**/*.ts",
    "!src/{plan,results}/schema.ts",
    "!src/plan/{fingerprint,project,find-corruptor}.ts",
  ],
  ignorePatterns: ["/.tools", "/dist", "/docs", "/corpora", "/test/fixtures"],
  // Stryker rewrites a tsconfig through TypeScript's JavaScript API, which TypeScript 7 lacks. So name none that exists.
  tsconfigFile: "none",
  disableTypeChecks: false,
  // A time-out counts as a kill, so a busy machine must not cause one.
  timeoutMS: 15_000,
  reporters: ["clear-text", "progress", "html", "json"],
  clearTextReporter: { reportTests: false, logTests: false },
  thresholds: { high: 95, low: 90, break: 90 },
};
