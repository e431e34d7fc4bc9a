import { inject } from "vitest";

// The warm thread still holds the last mutant, which must not be active while the code loads for the next.
const stryker = globalThis[inject("globalNamespace")];
stryker.hitCount = undefined;
if (inject("mutantActivation") !== "static") stryker.activeMutant = undefined;
