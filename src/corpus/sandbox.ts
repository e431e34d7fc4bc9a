import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { GatespikeError } from "../base/errors.js";
import { removeTree } from "../base/files.js";
import type { FileEdit } from "./change.js";
import { CopiedFile } from "./copied-file.js";
import type { Corpus } from "./corpus.js";
import { spliced } from "./splice.js";

/** The nearest node_modules above a folder: a script in the corpus finds it there, and so must its copy. */
function packagesAbove(folder: string): string | undefined {
  const parent = dirname(folder);
  if (parent === folder) return undefined;
  return fs.existsSync(join(parent, "node_modules")) ? join(parent, "node_modules") : packagesAbove(parent);
}

/** A private copy of a corpus, in a folder of its own. Nothing is written until `prepare`. */
export class Sandbox {
  /** The copy: a folder, or the file of a one-file corpus. */
  readonly corpus: string;
  /** The folder that file names start from. */
  readonly root: string;
  /** An empty folder outside the copy. */
  readonly scratch: string;
  /** Each folder, parents first, with the names that belong in it. */
  readonly #folders = new Map<string, Set<string>>();
  readonly #links = new Map<string, string>();
  readonly #files = new Map<string, CopiedFile>();

  constructor(
    source: Corpus,
    readonly home: string,
  ) {
    const around = join(home, "copy");
    this.corpus = join(around, source.name);
    this.root = source.isFile ? around : this.corpus;
    this.scratch = join(home, "scratch");
    const { folders, packages } = source.listing;
    const inCopy = (name: string): string => join(this.root, name);
    for (const path of [home, around, this.scratch, this.root, ...folders.map(inCopy)])
      this.#folders.set(path, new Set());
    for (const name of packages) this.#links.set(inCopy(name), join(source.root, name));
    const above = source.isFile ? undefined : packagesAbove(source.root);
    if (above) this.#links.set(join(home, "node_modules"), above);
    for (const file of source.files) this.#files.set(file, new CopiedFile(source, file, inCopy(file)));
    for (const path of [...this.#folders.keys(), ...this.#links.keys(), ...source.files.map(inCopy)]) {
      this.#folders.get(dirname(path))?.add(path.slice(dirname(path).length + 1));
    }
  }

  /** Makes the copy the original with these edits, and nothing that an earlier call left. */
  prepare(edits: readonly FileEdit[]): void {
    for (const [path, names] of this.#folders) tidyFolder(path, names);
    for (const [path, target] of this.#links) tidyLink(path, target);
    const edited = new Set(edits.map(({ file }) => file));
    for (const [file, copy] of this.#files) if (!edited.has(file)) copy.restore();
    for (const edit of edits) {
      const copy = this.#files.get(edit.file);
      if ("deleted" in edit) copy?.delete();
      else if (copy) copy.edit(edit.splices);
      else this.#add(edit.file, spliced(Buffer.alloc(0), edit.splices));
    }
  }

  remove(): void {
    removeTree(this.home);
  }

  #add(file: string, bytes: Buffer): void {
    const path = join(this.root, file);
    if (file.split(/[\\/]/).includes("..") || !this.#folders.has(dirname(path))) {
      throw new GatespikeError("unsupported-defect", `a corruptor may not write ${file}: name a folder of the corpus.`);
    }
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
  if (fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() && fs.readlinkSync(path) === target) return;
  removeTree(path);
  fs.symlinkSync(target, path, "junction");
}
