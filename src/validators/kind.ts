import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { SettingError } from "../base/errors.js";
import { shown } from "../config/document.js";
import type { Corpus } from "../corpus/corpus.js";
import type { Preset } from "./presets/preset.js";
import type { Validator } from "./validator.js";

export interface Surroundings {
  /** The configuration's folder. */
  directory: string;
  /** The corpora that it will be given. */
  corpora: readonly Corpus[];
  /** The presets to choose from. They are loaded only when one is named. */
  presets(): Promise<readonly Preset[]>;
}

/** What differs between the kinds of validator. */
export interface Kind extends Pick<Validator, "attributed" | "keepsState" | "start" | "byHand"> {
  /** The files that its settings name. */
  files(): string[];
  /** The version of a preset's tool. */
  version?(): Promise<unknown>;
  fallback?: { kind: Kind; notice: string };
}

/** The absolute path of a file or folder that a setting names. */
export function existing(key: string, path: string, directory: string): string {
  const absolute = resolve(directory, path);
  if (existsSync(absolute)) return absolute;
  throw new SettingError([key], `there is no file at ${shown(absolute)}. Paths start from this file.`);
}
