// Files that are one record each, as the records of a table.
import { posix } from "node:path";
import { withoutGzip } from "../../../config/formats.js";
import { spliced } from "../../backends/files/splice.js";
import type { Place } from "../../table.js";
import { unsupported } from "../faults.js";
import { Patch } from "../patch.js";
import type { Range, TextFile } from "../text-file.js";
import type { Held, NewRecord, Records } from "./syntax.js";
import type { Value } from "./value.js";

const extensionOf = (name: string): string =>
  posix.extname(withoutGzip(name)).toLowerCase().replace(".yml", ".yaml");

/** One record a file. */
export class Documents implements Records {
  readonly rows: number;
  readonly #newNames: string[] = [];
  #serial = 0;

  /** `isFree` says whether a new file of that name would be one of the documents. */
  constructor(
    private readonly name: string,
    private readonly documents: readonly Held[],
    private readonly isFree: (name: string) => boolean,
  ) {
    this.rows = documents.length;
  }

  at(row: number): Held {
    return this.documents[row - 1] as Held;
  }

  place(row: number): Place {
    return {
      file: row <= this.rows ? this.#file(row).name : this.#newName(row - this.rows),
      row: 1,
    };
  }

  extent(row: number): Range | undefined {
    return this.#alike(row, this.rows)
      ? { start: 0, end: this.#file(row).units.length }
      : undefined;
  }

  /** The last document, with another record in it. */
  written(value: Value): string {
    const { syntax, node } = this.at(this.rows);
    const { file } = syntax;
    const patch = new Patch({ name: this.name, files: [file.name] }, () => file.bytes);
    syntax.replace(patch, node, value);
    const [edit] = patch.finish();
    return file.form.decode(
      edit && "splices" in edit ? spliced(file.bytes, edit.splices) : file.bytes,
    );
  }

  swap(patch: Patch, row: number, other: number): void {
    if (!this.#alike(row, other))
      throw unsupported(this.name, "documents of two formats cannot change places");
    const put = (into: TextFile, { bytes }: TextFile): void =>
      patch.splice(into.name, { start: 0, end: into.bytes.length, bytes });
    put(this.#file(row), this.#file(other));
    put(this.#file(other), this.#file(row));
  }

  edit(patch: Patch, dropped: ReadonlySet<number>, added: readonly NewRecord[]): void {
    for (const row of dropped) patch.delete(this.#file(row).name);
    for (const [index, { text, copyOf }] of added.entries()) {
      const bytes = this.#file(copyOf ?? this.rows).encode(text);
      patch.splice(this.#newName(index + 1), { start: 0, end: 0, bytes });
    }
  }

  #file(row: number): TextFile {
    return this.at(row).syntax.file;
  }

  #alike(row: number, other: number): boolean {
    return extensionOf(this.#file(row).name) === extensionOf(this.#file(other).name);
  }

  /** Beside the last document, and after it in order: rule-042 after rule-041, and zoo_copy1 after zoo. */
  #newName(count: number): string {
    const last = this.#file(this.rows).name;
    const plain = withoutGzip(last);
    const extension = posix.extname(plain) + last.slice(plain.length);
    const stem = last.slice(0, last.length - extension.length);
    const digits = /\d{1,15}$/.exec(stem)?.[0] ?? "";
    while (this.#newNames.length < count) {
      const next = String(Number(digits) + ++this.#serial).padStart(digits.length, "0");
      const counted = next.length === digits.length ? [stem.slice(0, -digits.length) + next] : [];
      const name = [...counted, `${stem}_copy${this.#serial}`]
        .map((base) => base + extension)
        .find(this.isFree);
      if (!name)
        throw unsupported(
          this.name,
          "no new file's name would fit it. Name the documents with a wider glob",
        );
      this.#newNames.push(name);
    }
    return this.#newNames[count - 1] as string;
  }
}

/** A file that is itself one record. */
export function soleDocument(document: Held): Records {
  return new Documents(document.syntax.file.name, [document], () => false);
}
