import { dbt } from "../../gates/dbt/preset.js";
import { duckdbSql } from "../../gates/duckdb-sql/preset.js";
import { frictionless } from "../../gates/frictionless/preset.js";
import { greatExpectations } from "../../gates/great-expectations/preset.js";
import { jsonSchema } from "../../gates/json-schema/preset.js";
import { pandera } from "../../gates/pandera/preset.js";
import { qsv } from "../../gates/qsv/preset.js";
import { rules } from "../../gates/rules/preset.js";
import { soda } from "../../gates/soda/preset.js";
import { zod } from "../../gates/zod/preset.js";
import type { Preset } from "../validators/presets/preset.js";

/** The presets that ship. */
export const presets: Preset[] = [
  rules,
  dbt,
  frictionless,
  greatExpectations,
  pandera,
  soda,
  jsonSchema,
  zod,
  duckdbSql,
  qsv,
];
