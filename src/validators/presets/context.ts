// Makes the context that a preset's `prepare` is given, and keeps track of the files that it names.
import { relative } from "node:path";
import picomatch from "picomatch";
import { foldersOfParts } from "../../data/formats/parts/names.js";
import { filesUnder } from "../identity.js";
import { existing, type Surroundings } from "../kind.js";
import { findInterpreter } from "../python/interpreter.js";
import { type DataFiles, dataFilesIn, dataFilesOf, fileFormatOf } from "../records/data-files.js";
import { presetHelpers } from "./helpers.js";
import type { PresetContext } from "./preset.js";

export interface Preparation {
  context: PresetContext;
  /** The files that the preset has named so far, as they are now. */
  namedFiles(): string[];
  /** The data files of each corpus. A file that the preset has named is not data. */
  pickData(
    file: string | readonly string[] | undefined,
    formats: readonly string[],
  ): Promise<DataFiles[]>;
}

export function preparationFor({ directory, corpora }: Surroundings): Preparation {
  const named: { path: string; isLeftOut(file: string): boolean }[] = [];
  const namedFiles = (): string[] =>
    named.flatMap(({ path, isLeftOut }) =>
      filesUnder(path).filter((file) => !isLeftOut(relative(path, file))),
    );
  const pickData: Preparation["pickData"] = (file, formats) =>
    Promise.all(corpora.map((corpus) => dataFilesOf(corpus, file, formats, namedFiles())));
  const context: PresetContext = {
    ...presetHelpers,
    directory,
    corpora,
    file(key, written, except = []) {
      const path = existing(key, written, directory);
      named.push({ path, isLeftOut: picomatch([...except], { dot: true }) });
      return path;
    },
    findPython: (interpreter) => findInterpreter(interpreter, directory),
    formatOf: (file) => corpora[0] && fileFormatOf(corpora[0], file),
    foldersOfParts: () => foldersOfParts(corpora[0]?.files ?? []),
    async dataFiles(file, formats) {
      const data = await pickData(file, formats);
      return {
        corpora: data.map(({ name, files }) => ({ name, files })),
        inCopy: (corpus) => dataFilesIn(corpus, data),
      };
    },
  };
  return { context, namedFiles, pickData };
}
