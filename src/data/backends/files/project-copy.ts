// Copies of a whole project, to which the edits of a corpus inside it can be applied.

import { join, posix } from "node:path";
import { SettingError } from "../../../base/errors.js";
import { nameFrom } from "../../../base/files.js";
import { shown } from "../../../config/document.js";
import type { FileEdit } from "../../change.js";
import type { Sandbox } from "../../dataset.js";
import { type Corpus, changedDuringRun } from "./corpus.js";
import { FolderSandbox } from "./sandbox.js";

export class ProjectCopies {
  /** The corpus's root, from the project's. */
  readonly #prefix: string;

  constructor(
    readonly project: Corpus,
    private readonly corpus: Corpus,
  ) {
    this.#prefix = nameFrom(project.root, corpus.root);
  }

  /** The project's name for a file of the corpus. */
  nameOf(file: string): string {
    return posix.join(this.#prefix, file);
  }

  /** An edit is a list of offsets, so the project must hold the very files that it was made for. */
  requireFiles(files: Iterable<string>): void {
    for (const file of files) {
      const then = this.corpus.listing.files.get(file);
      const now = this.project.listing.files.get(this.nameOf(file));
      const path = join(this.corpus.root, file);
      if (then && !now) {
        throw new SettingError(
          [],
          `a copy of the project would lack ${shown(path)}, so the command would never see a defect. Narrow \`exclude\`, or set \`project\` to a folder that holds the data.`,
        );
      }
      if (then?.size !== now?.size || then?.mtimeMs !== now?.mtimeMs) throw changedDuringRun(path);
    }
  }

  async sandbox(home: string): Promise<Sandbox<readonly FileEdit[]>> {
    const copy = new FolderSandbox(this.project, home);
    const { isFile, name } = this.corpus;
    const corpus = join(copy.location.root, this.nameOf(isFile ? name : "."));
    return {
      location: { ...copy.location, corpus },
      apply: (edits = []) =>
        copy.apply(edits.map((edit) => ({ ...edit, file: this.nameOf(edit.file) }))),
      saveTo: (folder) => copy.saveTo(folder),
      dispose: () => copy.dispose(),
    };
  }
}
