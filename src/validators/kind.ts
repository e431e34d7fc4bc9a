// What each kind of validator is given, and what it must provide.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { SettingError } from "../base/errors.js";
import { shown } from "../config/document.js";
import type { Corpus } from "../data/backends/files/corpus.js";
import type { MeasuredWith } from "./measured-with.js";
import type { Preset } from "./presets/preset.js";
import type { Validator } from "./validator.js";

export interface Surroundings {
  /** The configuration's folder. */
  directory: string;
  /** The corpora that it will be given. */
  corpora: readonly Corpus[];
  /** The variables that it must not inherit. */
  hidden?: readonly string[];
  /** The presets to choose from. They are loaded only when one is named. */
  presets(): Promise<readonly Preset[]>;
}

/** What differs between the kinds of validator. */
export interface Kind
  extends Pick<Validator, "attributed" | "keepsState" | "learnsNoise" | "start" | "byHand"> {
  /** The files that its settings name. */
  files(): string[];
  /** Whether one of those files is data, which alone must not make the validator look pinned. */
  isData?(path: string): boolean;
  /** Whether another digest shows a change of its code: the corpus's, as for `npm test`, or gatespike's version. */
  isPinnedElsewhere?(): boolean;
  exactExpect?: Validator["exactExpect"];
  /** The version of a preset's tool. */
  version?(): Promise<unknown>;
  /** What a preset says of itself, given what `version` gave. */
  measuredWith?(version: unknown): MeasuredWith;
  fallback?: { kind: Kind; notice: string };
}

/** The absolute path of a file or folder that a setting names. */
export function existing(key: string, path: string, directory: string): string {
  const absolute = resolve(directory, path);
  if (existsSync(absolute)) return absolute;
  throw new SettingError(
    [key],
    `there is no file at ${shown(absolute)}. Paths start from this file.`,
  );
}
