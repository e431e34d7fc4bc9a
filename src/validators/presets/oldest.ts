// Refuses a tool that is older than its preset can work with.
import { GatespikeError } from "../../base/errors.js";
import type { Kind } from "../kind.js";
import type { PresetRun } from "./preset.js";

const numbersOf = (version: string): number[] =>
  (/\d+(\.\d+)*/.exec(version)?.[0] ?? "").split(".").map(Number);

/** By their numbers alone, so a release candidate counts as its release. */
export function isOlder(version: string, oldest: string): boolean {
  const numbers = numbersOf(version);
  const differences = numbersOf(oldest).map((least, at) => (numbers[at] ?? 0) - least);
  return (differences.find(Boolean) ?? 0) < 0;
}

function requireOldest(id: string, run: PresetRun, found: unknown): void {
  for (const [name, oldest] of Object.entries(run.oldest ?? {})) {
    // Python gives a version for each of its packages.
    const version: unknown = typeof found === "string" ? found : Object(found)[name];
    if (typeof version !== "string" || version === "" || !isOlder(version, oldest)) continue;
    throw new GatespikeError(
      "missing-module",
      `Validator ${id} needs ${name} ${oldest} or later, and found ${version}. ` +
        "Upgrade it, or measure this version through its own command: gatespike survey -- COMMAND",
    );
  }
}

/** The version is asked for before the first call, so that is where an old tool is refused. */
export function refusingOlder(id: string, run: PresetRun, kind: Kind): Kind {
  return {
    ...kind,
    async version() {
      const found = await kind.version?.();
      requireOldest(id, run, found);
      return found;
    },
  };
}
