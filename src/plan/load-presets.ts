// Loads the built-in presets, only when a validator names one.
import type { Surroundings } from "../validators/open.js";

/** A run without a preset does not pay for loading them. */
export const loadPresets: Surroundings["presets"] = async () =>
  (await import("../builtins/presets.js")).presets;
