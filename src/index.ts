// What users import from "gatespike". Every name here is permanent.
export { PublicGatespikeError as GatespikeError } from "./base/errors.js";
export { defineConfig, loadConfig } from "./config/load.js";
export type { Config, ConfigInput } from "./config/schema.js";
export type { Progress } from "./execute/progress.js";
export type {
  Blocker,
  Change,
  Claim,
  ClaimSet,
  ClaimsContext,
  Column,
  Corruptor,
  Draw,
  FieldProfile,
  Injection,
  Injector,
  Json,
  LeftOut,
  NewValue,
  Preset,
  PresetContext,
  PresetHelpers,
  Profile,
  Proposal,
  RecordIssue,
  RecordSchema,
  Rule,
  Table,
  Target,
} from "./plugin.js";
export { defineCorruptor, definePreset, itemsOf, SettingError } from "./plugin.js";
export type { ArmMeasurement, GateMeasurement, Measurement } from "./results/measurement.js";
export { MeasurementWithheldError } from "./results/measurement.js";
export { readReport } from "./store/read-report.js";
export type { MeasureOptions } from "./workflows/measure.js";
export { measure } from "./workflows/measure.js";
