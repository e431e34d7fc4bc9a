// The helpers that a preset is handed, so that the library need not export them.
import { importUserModule } from "../../base/import.js";
import { suggestion } from "../../base/nearest.js";
import { readDocument } from "../../config/document.js";
import type { PresetHelpers } from "./preset.js";

export const presetHelpers: PresetHelpers = {
  readDocument: (path) => readDocument(path),
  importModule: importUserModule,
  suggestion,
};
