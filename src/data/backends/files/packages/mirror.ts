// Writes a layout into a copy, and puts back what a call changed in it.
import { isUtf8 } from "node:buffer";
import * as fs from "node:fs";
import { join } from "node:path";
import { realPath, removeTree } from "../../../../base/files.js";
import type { Move } from "../../../dataset.js";
import { isUnchanged } from "../copied-file.js";
import { movedPath, movedText } from "../relocation.js";
import { type Layout, targetOf } from "./layout.js";

const largestText = 1 << 20;

/** One entry of a layout, at its place in a copy. */
export class Mirror {
  readonly #children = new Map<string, Mirror>();
  /** As we left it. */
  #left: fs.Stats | undefined;

  constructor(
    private readonly layout: Layout,
    private readonly path: string,
    private readonly moves: readonly Move[],
  ) {
    if (layout.kind !== "folder") return;
    for (const [name, entry] of layout.entries) {
      this.#children.set(name, new Mirror(entry, join(path, name), moves));
    }
  }

  restore(): void {
    const now = fs.lstatSync(this.path, { throwIfNoEntry: false });
    if (isUnchanged(this.#left, now)) {
      // No link can be replaced without a change to its folder, so a thousand packages cost one look.
      for (const child of this.#children.values()) {
        if (child.layout.kind === "folder" || child.layout.kind === "file") child.restore();
      }
      return;
    }
    if (this.layout.kind === "folder" && now?.isDirectory()) {
      this.#removeStrays();
    } else {
      if (now) removeTree(this.path);
      this.#write();
    }
    for (const child of this.#children.values()) child.restore();
    // A time in the past makes any write visible, however coarse the clock.
    const past = new Date(Date.now() - 60_000);
    fs.lutimesSync(this.path, past, past);
    this.#left = fs.lstatSync(this.path);
  }

  #removeStrays(): void {
    fs.chmodSync(this.path, 0o755);
    for (const name of fs.readdirSync(this.path)) {
      if (!this.#children.has(name)) removeTree(join(this.path, name));
    }
  }

  #write(): void {
    const { layout, path, moves } = this;
    if (layout.kind === "folder") fs.mkdirSync(path);
    else if (layout.kind === "shared") link(layout.source, path);
    else if (layout.kind === "link") link(movedTarget(layout.target, moves), path);
    else if (layout.kind === "file") writeMoved(layout.source, path, moves);
    else writeTree(layout.source, path, moves);
  }
}

function movedTarget(target: string, moves: readonly Move[]): string {
  return movedPath(target, moves) ?? movedPath(realPath(target), moves) ?? target;
}

function link(target: string, path: string): void {
  // Windows lets anyone link to a folder, but not to a file.
  const mustCopy =
    process.platform === "win32" && fs.statSync(target, { throwIfNoEntry: false })?.isFile();
  if (mustCopy) fs.copyFileSync(target, path);
  else fs.symlinkSync(target, path, "junction");
}

function writeMoved(source: string, path: string, moves: readonly Move[]): void {
  const { size, mode } = fs.statSync(source);
  const bytes = size <= largestText ? fs.readFileSync(source) : undefined;
  if (bytes && isUtf8(bytes)) fs.writeFileSync(path, movedText(bytes.toString(), moves), { mode });
  else fs.copyFileSync(source, path, fs.constants.COPYFILE_FICLONE);
}

function writeTree(source: string, path: string, moves: readonly Move[]): void {
  fs.mkdirSync(path);
  for (const entry of fs.readdirSync(source, { withFileTypes: true })) {
    const from = join(source, entry.name);
    const to = join(path, entry.name);
    if (entry.isSymbolicLink()) link(movedTarget(targetOf(from), moves), to);
    else if (entry.isDirectory()) writeTree(from, to, moves);
    else if (entry.isFile()) shareFile(from, to);
  }
}

function shareFile(source: string, path: string): void {
  try {
    fs.linkSync(source, path);
  } catch {
    // It is on another disk, or belongs to another user.
    fs.copyFileSync(source, path, fs.constants.COPYFILE_FICLONE);
  }
}
