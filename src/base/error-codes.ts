// Every code that a GatespikeError of ours can carry. Programs branch on them, so none is renamed.

export const errorCodes = [
  // The call and the configuration
  "config-exists",
  "config-not-extended",
  "invalid-argument",
  "invalid-configuration",
  "invalid-key",
  "unknown-arm",
  "unknown-corruptor",
  "unknown-defect",
  "unknown-gate",

  // The data
  "corpus-changed",
  "database-failed",
  "database-locked",
  "invalid-corpus",
  "limit-exceeded",
  "unsupported-defect",

  // The validator and the machine
  "disk-full",
  "missing-module",
  "missing-package",
  "missing-program",
  "validator-changed",
  "validator-unpinned",

  // A figure that was refused
  "control-failed",
  "control-false-positive-rate-exceeded",
  "density-unrealisable",
  "dose-unrealisable",
  "no-eligible-sites",
  "prevented",

  // Stored runs
  "custody-invalid",
  "folder-locked",
  "foreign-journal",
  "gate-changed",
  "invalid-journal",
  "invalid-report",
  "newer-format",

  // The queue
  "digests-differ",
  "invalid-answer",
  "no-worker",
  "queue-unreachable",
  "unknown-job",
  "workers-refuse",

  // Scoring
  "invalid-fixture",
  "invalid-rail",
  "invalid-run",
  "validator-unscored",
] as const;

export type ErrorCode = (typeof errorCodes)[number];
