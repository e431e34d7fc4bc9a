// The sandbox of the file back end.
import * as fs from "node:fs";
import { dirname, join, relative } from "node:path";
import { removeTree } from "../../../base/files.js";
import type { FileEdit } from "../../change.js";
import type { CopyLocation, Sandbox } from "../../dataset.js";
import { CopiedFile } from "./copied-file.js";
import { type Corpus, outsideCorpus } from "./corpus.js";
import type { Mirror } from "./packages/mirror.js";
import { packagesFor } from "./packages/packages.js";
import { movedPath } from "./relocation.js";
import { spliced } from "./splice.js";

/** A private copy of a corpus, in a folder of its own. Nothing is written until `apply`. */
export class FolderSandbox implements Sandbox<readonly FileEdit[]> {
  readonly location: CopyLocation;
  /** Each folder, parents first, with the names that belong in it. */
  readonly #folders = new Map<string, Set<string>>();
  readonly #links = new Map<string, string>();
  readonly #packages: Map<string, Mirror>;
  readonly #files = new Map<string, CopiedFile>();

  constructor(
    private readonly source: Corpus,
    readonly home: string,
  ) {
    const around = join(home, "copy");
    const corpus = join(around, source.name);
    const root = source.isFile ? around : corpus;
    const scratch = join(home, "scratch");
    const { mirrors, moves } = packagesFor(source, root, home);
    this.#packages = mirrors;
    this.location = { corpus, root, scratch, moves };
    const { folders, danglingLinks } = source.listing;
    const inCopy = (name: string): string => join(root, name);
    for (const path of [home, around, scratch, root, ...folders.map(inCopy)])
      this.#folders.set(path, new Set());
    // A write through such a link makes its target, which must not be in the user's project.
    for (const [name, target] of danglingLinks)
      this.#links.set(inCopy(name), movedPath(target, moves) ?? target);
    for (const file of source.files)
      this.#files.set(file, new CopiedFile(source, file, inCopy(file)));
    for (const path of [
      ...this.#folders.keys(),
      ...this.#links.keys(),
      ...mirrors.keys(),
      ...source.files.map(inCopy),
    ]) {
      this.#folders.get(dirname(path))?.add(path.slice(dirname(path).length + 1));
    }
  }

  async apply(edits: readonly FileEdit[] = []): Promise<void> {
    for (const [path, names] of this.#folders) tidyFolder(path, names);
    for (const [path, target] of this.#links) tidyLink(path, target);
    for (const mirror of this.#packages.values()) mirror.restore();
    const edited = new Set(edits.map(({ file }) => file));
    for (const [file, copy] of this.#files) if (!edited.has(file)) copy.restore();
    for (const edit of edits) {
      const copy = this.#files.get(edit.file);
      if ("deleted" in edit) copy?.delete();
      else if (copy) copy.edit(edit.splices);
      else this.#add(edit.file, spliced(Buffer.alloc(0), edit.splices));
    }
  }

  async saveTo(folder: string): Promise<string> {
    const { root, corpus } = this.location;
    fs.mkdirSync(folder, { recursive: true });
    const filter = (path: string): boolean => !this.#packages.has(path);
    fs.cpSync(root, folder, { recursive: true, verbatimSymlinks: true, filter });
    // Laid out anew, since the sandbox's lead into the sandbox.
    for (const mirror of packagesFor(this.source, folder).mirrors.values()) mirror.restore();
    return join(folder, relative(root, corpus));
  }

  async dispose(): Promise<void> {
    removeTree(this.home);
  }

  #add(file: string, bytes: Buffer): void {
    const path = join(this.location.root, file);
    if (file.split(/[\\/]/).includes("..") || !this.#folders.has(dirname(path)))
      throw outsideCorpus(file);
    fs.writeFileSync(path, bytes, { flag: "wx" });
  }
}

function tidyFolder(path: string, names: ReadonlySet<string>): void {
  const stats = fs.lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) {
    removeTree(path);
    fs.mkdirSync(path, { recursive: true });
    return;
  }
  if ((stats.mode & 0o700) !== 0o700) fs.chmodSync(path, 0o755);
  for (const name of fs.readdirSync(path)) if (!names.has(name)) removeTree(join(path, name));
}

function tidyLink(path: string, target: string): void {
  if (
    fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() &&
    fs.readlinkSync(path) === target
  )
    return;
  removeTree(path);
  fs.symlinkSync(target, path, "junction");
}
