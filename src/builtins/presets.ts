import type { Preset } from "../validators/presets/preset.js";

/** The presets that ship. */
export const presets: Preset[] = [];
