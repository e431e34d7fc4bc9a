// The versions of a configuration. They have the same keys, and differ only in this table of defaults.
import { type FindingCode, warningCodes } from "./finding-codes.js";
import type { Config, GateConfig } from "./schema.js";

interface Defaults {
  blockOn: readonly FindingCode[];
  sampling: NonNullable<Config["sampling"]>;
  /** Whether gates that make the same edit share its call. Staged gates do in any version. */
  sharesCalls: boolean;
}

// Applied where a key is read, never while parsing: stored runs hold a digest of the parsed configuration.
export const versionDefaults: Record<Config["version"], Defaults> = {
  1: { blockOn: [], sampling: "fixed", sharesCalls: false },
  2: {
    blockOn: ["blind-region", "thin-evidence", "unmeasured-check", "other-engine"],
    sampling: "staged",
    sharesCalls: true,
  },
};

/** The version that `init` writes. */
export const latestVersion = 2;

/** The warnings that block a gate, or the run itself. A gate's list replaces the run's, and that the default. */
export function blockOnOf(config: Config, gate?: GateConfig): FindingCode[] {
  const named = gate?.blockOn ?? config.blockOn ?? versionDefaults[config.version].blockOn;
  return warningCodes.filter((code) => named.includes(code));
}

export function isStaged(config: Config, gate?: GateConfig): boolean {
  return (
    (gate?.sampling ?? config.sampling ?? versionDefaults[config.version].sampling) === "staged"
  );
}
