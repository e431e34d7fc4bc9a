// Opens a survey's check when no configuration holds it.
import { GatespikeError, SettingError } from "../../base/errors.js";
import { parseSettings } from "../../config/parse.js";
import { validatorSchema } from "../../config/validator-schema.js";
import type { Dataset } from "../../data/dataset.js";
import { loadPresets } from "../../plan/load-presets.js";
import { openValidator } from "../../validators/open.js";
import { failureCodes } from "../../validators/real-command.js";
import type { Validator } from "../../validators/validator.js";

/** Nobody has said which exit codes reject, so every failure does. */
export async function openCheck(
  id: string,
  written: Record<string, unknown>,
  dataset: Dataset,
  directory: string,
  hidden?: readonly string[],
): Promise<Validator> {
  const widened =
    "command" in written ? { ...written, exitCodes: { reject: failureCodes } } : written;
  try {
    const settings = parseSettings(validatorSchema, widened);
    return await openValidator(id, settings, {
      directory,
      corpora: [dataset.onDisk],
      presets: loadPresets,
      hidden,
    });
  } catch (error) {
    if (!(error instanceof SettingError)) throw error;
    const message = error.message.replace(/ Paths start from .*$/, "");
    throw new GatespikeError("invalid-argument", `the check cannot run: ${message}`, {
      cause: error,
    });
  }
}
