// Records that are the documents of one YAML file.
import { invalid, unsupported } from "../faults.js";
import type { Patch } from "../patch.js";
import { type Ranges, runsOf } from "../ranges.js";
import type { Range, TextFile } from "../text-file.js";
import type { NewRecord, Records } from "../tree/syntax.js";
import type { Value } from "../tree/value.js";
import { contentAt } from "./layout.js";
import type { YamlNode } from "./node.js";
import { parseYaml } from "./parse.js";
import { quickParse } from "./quick.js";
import { Samples } from "./samples.js";
import { block } from "./spelling.js";
import { YamlSyntax } from "./syntax.js";

/** Documents with "---" between them, a record each. Each moves as a whole, with its anchors and comments. */
export class YamlStream implements Records {
  readonly rows: number;
  readonly samples: readonly number[];
  /** The last document has no line end. */
  readonly #unended: boolean;
  #last: { row: number; syntax: YamlSyntax; node: YamlNode } | undefined;

  constructor(
    private readonly file: TextFile,
    private readonly documents: Ranges,
  ) {
    this.rows = documents.length;
    this.#unended = file.beforeBreak(documents.end(this.rows)) === documents.end(this.rows);
    if (![undefined, "", "."].includes(file.reading.records)) {
      throw invalid(
        file.shownAs,
        "each of its YAML documents is one record. Take away `records`, or split the file.",
      );
    }
    const first = contentAt(file, file.start, file.units.length);
    if (first < documents.start(1))
      throw file.fault(first, "a file of several documents has a directive. Remove it.");
    const samples = new Samples();
    for (let row = 1; row <= this.rows; row++) {
      const { node } = this.at(row);
      if (node.type !== "object") {
        const problem =
          "this YAML document is one of several, so it is a record, but it is no mapping.";
        throw file.fault(
          documents.start(row),
          `${problem} Make the documents one list, or a file each.`,
        );
      }
      samples.add(row, node);
    }
    this.samples = samples.rows;
  }

  at(row: number): { syntax: YamlSyntax; node: YamlNode } {
    if (this.#last?.row === row) return this.#last;
    const file = this.file;
    const range = this.extent(row);
    const root = quickParse(file, range);
    const syntax = new YamlSyntax(file, root ? { root, anchors: [] } : parseYaml(file, range));
    this.#last = { row, syntax, node: syntax.root };
    return this.#last;
  }

  extent(row: number): Range {
    return this.documents.at(row);
  }

  written(value: Value): string {
    return block(value, this.file, this.#lineEnd);
  }

  swap(patch: Patch, row: number, other: number): void {
    const put = (from: number, to: number): void => {
      const { start, end } = this.extent(from);
      if (Math.max(from, to) === this.rows) this.#checkEnd(from);
      patch.replace(
        this.file,
        this.extent(to),
        this.#marked(this.file.slice(start, end), to === this.rows),
      );
    };
    put(row, other);
    put(other, row);
  }

  edit(patch: Patch, dropped: ReadonlySet<number>, added: readonly NewRecord[]): void {
    const { file, documents, rows } = this;
    for (const [first, last] of runsOf(dropped)) {
      patch.replace(file, { start: documents.start(first), end: documents.end(last) }, "");
    }
    if (added.length === 0) return;
    for (const row of [rows, ...added.map(({ copyOf }) => copyOf ?? rows)]) this.#checkEnd(row);
    const texts = added.map(({ text }, index) => this.#marked(text, index === added.length - 1));
    const gap = this.#unended && !dropped.has(rows) ? this.#lineEnd : "";
    patch.insert(file, documents.end(rows), gap + texts.join(""));
  }

  get #lineEnd(): string {
    return this.file.breakNear(this.documents.start(this.rows));
  }

  /** A document with its "---", and with a line end unless it ends a file that has none. */
  #marked(text: string, isLast: boolean): string {
    const marked = /^---[ \t\r\n]/.test(text) ? text : `---${this.#lineEnd}${text}`;
    if (isLast && this.#unended) return marked.replace(/\r?\n$|\r$/, "");
    return /[\r\n]$/.test(marked) ? marked : marked + this.#lineEnd;
  }

  /** Refuses where a document may gain or lose a line end that is part of a value. */
  #checkEnd(row: number): void {
    const { tail, end } = this.at(row).node;
    if (!this.#unended || !tail) return;
    throw unsupported(
      this.file.name,
      `the text after | or > that ends on line ${this.file.lineOf(end)} would change too`,
    );
  }
}
