// All that a corruptor or a validator needs. What ships in corruptors/ and gates/ uses nothing else.
export type { Blocker } from "./base/blocker.js";
export { SettingError } from "./base/errors.js";
export { importUserModule } from "./base/import.js";
export { suggestion } from "./base/nearest.js";
export { counted, shortened } from "./base/text.js";
export { readDocument } from "./config/document.js";
export type { Change, Json, NewValue } from "./corpus/change.js";
export type { Corruptor, Draw, Injection, Injector, Target } from "./corpus/corruptor.js";
export { defineCorruptor } from "./corpus/corruptor.js";
export type { Column, Table } from "./corpus/table.js";
export { findPackage } from "./validators/presets/node-package.js";
export type { Findings, Preset, PresetContext } from "./validators/presets/preset.js";
export { definePreset } from "./validators/presets/preset.js";
export type { Issue, RecordCheck, RecordOptions } from "./validators/records/check.js";
export { checkRecords } from "./validators/records/check.js";
export type { DataFile } from "./validators/records/data-files.js";
export { dataFilesIn } from "./validators/records/data-files.js";
export { fileOption, recordFormats, recordOptions } from "./validators/records/options.js";
