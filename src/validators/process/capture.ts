// Keeps what a process prints.
import { closeSync, fstatSync, ftruncateSync, openSync, readSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const excerptSize = 1 << 15;

/** A file that a process printed into. It is a file, since programs that exit in a hurry lose what a pipe has not taken. */
export class Capture {
  constructor(readonly descriptor: number) {}

  /** A file without a name, which the system frees however gatespike ends. */
  static create(name: string): Capture {
    const path = join(tmpdir(), name);
    const capture = new Capture(openSync(path, "ax+", 0o600));
    unlinkSync(path);
    return capture;
  }

  get size(): number {
    return fstatSync(this.descriptor).size;
  }

  bytes(start: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(this.descriptor, bytes, 0, length, start));
  }

  /** All of it when it is short, else its two ends. */
  excerpt(): string {
    const { size } = this;
    if (size <= 2 * excerptSize) return this.bytes(0, size).toString();
    return `${this.bytes(0, excerptSize)}\n[…]\n${this.bytes(size - excerptSize, excerptSize)}`;
  }

  clear(): void {
    ftruncateSync(this.descriptor);
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
