export { GatespikeError } from "./base/errors.js";
export { defineConfig, loadConfig } from "./config/load.js";
export type { Config, ConfigInput } from "./config/schema.js";
export type {
  Blocker,
  Change,
  Column,
  Corruptor,
  Draw,
  Injection,
  Injector,
  Json,
  NewValue,
  Table,
  Target,
} from "./plugin.js";
export { defineCorruptor, SettingError } from "./plugin.js";
export type { ArmMeasurement, GateMeasurement, Measurement } from "./results/measurement.js";
export { MeasurementWithheldError } from "./results/measurement.js";
export type { MeasureOptions } from "./run/measure.js";
export { measure } from "./run/measure.js";
export type { Progress } from "./run/progress.js";
export { readReport } from "./store/read-report.js";
