// The presets that ship. Each is loaded from its folder in gates/.
import type { Preset } from "../validators/presets/preset.js";

// `init` gives a file that two tools suspect to the earlier one.
const modules = await Promise.all([
  import("../../gates/rules/preset.js"),
  import("../../gates/dbt/preset.js"),
  import("../../gates/frictionless/preset.js"),
  import("../../gates/great-expectations/preset.js"),
  import("../../gates/soda/preset.js"),
  import("../../gates/pandera/preset.js"),
  import("../../gates/json-schema/preset.js"),
  import("../../gates/zod/preset.js"),
  import("../../gates/duckdb-sql/preset.js"),
  import("../../gates/sql/preset.js"),
  import("../../gates/qsv/preset.js"),
]);

export const presets: Preset[] = modules.map((module) => module.default);
