// The library's reader of report.json.
import { readFile } from "node:fs/promises";
import { GatespikeError, messageOf, SettingError } from "../base/errors.js";
import { parseSettings } from "../config/parse.js";
import { type Measurement, measurementOf } from "../results/measurement.js";
import { type Report, reportSchema } from "../results/schema.js";

/** Reads a report.json. To know that it is the one that a run wrote, use `gatespike verify`. */
export async function readReport(path: string): Promise<Measurement> {
  try {
    const written = JSON.parse(await readFile(path, "utf8")) as Report;
    parseSettings(reportSchema, written);
    return measurementOf(written);
  } catch (error) {
    const key = error instanceof SettingError ? `${error.path.join(".")} ` : "";
    throw new GatespikeError(
      "invalid-report",
      `${path} is not a report that this gatespike reads: ${key}${messageOf(error)}`,
      { cause: error },
    );
  }
}
