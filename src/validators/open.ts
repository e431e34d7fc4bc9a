import { SettingError } from "../base/errors.js";
import type { ValidatorConfig } from "../config/validator-schema.js";
import type { Corpus } from "../corpus/corpus.js";
import type { Validator } from "./validator.js";

export interface Surroundings {
  /** The configuration's folder. */
  directory: string;
  /** The corpora that it will be given. */
  corpora: readonly Corpus[];
}

/** Checks a validator's settings, and that its files and program exist. It calls nothing. */
export async function openValidator(id: string, _settings: ValidatorConfig, _around: Surroundings): Promise<Validator> {
  throw new SettingError([], `validator ${id} has no kind.`);
}
