// All that a corruptor or a validator needs. What ships in corruptors/ and gates/ uses nothing else.
export type { Blocker } from "./base/blocker.js";
export { SettingError } from "./base/errors.js";
export { counted, shortened } from "./base/text.js";
export { suggestion } from "./base/nearest.js";
export type { Change, Json, NewValue } from "./corpus/change.js";
export type { Corruptor, Draw, Injection, Injector, Target } from "./corpus/corruptor.js";
export { defineCorruptor } from "./corpus/corruptor.js";
export type { Column, Table } from "./corpus/table.js";
export type { Findings, Preset, PresetContext } from "./validators/presets/preset.js";
export { definePreset } from "./validators/presets/preset.js";
