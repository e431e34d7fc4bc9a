// All that a corruptor or a preset needs. Each name is public, and corruptors/ and gates/ use nothing else.
export type { Blocker } from "./base/blocker.js";
export { SettingError } from "./base/errors.js";
export type { Change, Json, NewValue } from "./data/change.js";
export type { Corruptor, Draw, Injection, Injector, Target } from "./data/corruptor.js";
export { defineCorruptor } from "./data/corruptor.js";
export { itemsOf } from "./data/items/table.js";
export type { FieldProfile, Profile, Proposal } from "./data/profile.js";
export type { Column, Table } from "./data/table.js";
export type { Claim, ClaimSet, ClaimsContext, LeftOut, Rule } from "./validators/presets/claims.js";
export type {
  Preset,
  PresetContext,
  PresetHelpers,
  RecordIssue,
  RecordSchema,
} from "./validators/presets/preset.js";
export { definePreset } from "./validators/presets/preset.js";
