// The back end for files: an edit is a list of byte splices, and a sandbox is a folder.
import type { CorpusConfig } from "../../../config/corpus-schema.js";
import type { FileEdit } from "../../change.js";
import type { Dataset, OpenTarget, Sandbox, TargetRequest } from "../../dataset.js";
import { differsAt } from "../../formats/patch.js";
import type { Corpus } from "./corpus.js";
import { FolderSandbox } from "./sandbox.js";
import { openTarget } from "./target.js";

export class FileDataset implements Dataset<FileEdit[]> {
  readonly settings: CorpusConfig;
  readonly files: readonly string[];

  constructor(readonly onDisk: Corpus) {
    this.settings = onDisk.settings;
    this.files = onDisk.files;
  }

  async digest(): Promise<string> {
    return this.onDisk.digest;
  }

  async digests(): Promise<[name: string, digest: string][]> {
    return this.onDisk.digests();
  }

  open(request: TargetRequest): Promise<OpenTarget<FileEdit[]>> {
    return openTarget(this.onDisk, request);
  }

  changesData(edits: FileEdit[]): boolean {
    return edits.some((edit) => {
      if ("deleted" in edit || !this.onDisk.listing.files.has(edit.file)) return true;
      if (edit.rewritten) return true;
      const original = this.onDisk.bytes(edit.file);
      return edit.splices.some(
        ({ start, end, bytes }) =>
          end - start !== bytes.length || differsAt(original, start, bytes),
      );
    });
  }

  controlEdit(files: Iterable<string>): FileEdit[] {
    const noBytes = [{ start: 0, end: 0, bytes: new Uint8Array() }];
    return [...files].map((file) => ({ file, splices: noBytes }));
  }

  async sandbox(home: string): Promise<Sandbox<FileEdit[]>> {
    return new FolderSandbox(this.onDisk, home);
  }
}
