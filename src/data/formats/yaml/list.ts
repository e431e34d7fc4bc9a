// Records that are the entries of one YAML sequence or mapping.
import type { Patch } from "../patch.js";
import type { Range } from "../text-file.js";
import { freshKeys } from "../tree/brackets.js";
import type { Entry, Held, NewRecord, RecordKeys, Records } from "../tree/syntax.js";
import type { Value } from "../tree/value.js";
import type { Listing, YamlNode } from "./node.js";
import { block, inline } from "./spelling.js";
import type { YamlSyntax } from "./syntax.js";

/** The items of a sequence, or the values of a mapping. */
export class YamlList implements Records {
  readonly rows: number;
  readonly samples?: readonly number[];
  readonly keys?: RecordKeys;
  private readonly container: YamlNode;

  constructor(
    private readonly syntax: YamlSyntax,
    private readonly listing: Listing,
  ) {
    this.container = listing.node;
    this.rows = listing.items.length;
    if (listing.samples) this.samples = listing.samples;
    if (this.container.type !== "object") return;
    this.keys = {
      at: (row) => {
        const { key, start, keyEnd } = this.#entry(row);
        return { key, start, end: keyEnd };
      },
      spelled: (row, key) => this.#spelledKey(row, key),
    };
  }

  at(row: number): Held {
    return { syntax: this.syntax, node: this.#entry(row).value };
  }

  /** All of the entry but its key. Text with an anchor in it cannot be repeated. */
  extent(row: number): Range | undefined {
    const { keyEnd, end, value } = this.#entry(row);
    const repeatable =
      !value.locked &&
      value.tail !== "keep" &&
      !/(?:^|[\s[{,])&\S/.test(this.syntax.file.slice(keyEnd, end));
    return repeatable ? { start: keyEnd, end } : undefined;
  }

  written(value: Value): string {
    const { syntax, container } = this;
    const keyed = container.type === "object";
    if (container.style === "flow") return (keyed ? ": " : "") + inline(value, syntax.file, true);
    const margin = `${syntax.marginAt(container.start)}  `;
    return (keyed ? `:${margin}` : "- ") + block(value, syntax.file, margin);
  }

  swap(patch: Patch, row: number, other: number): void {
    const one = this.#entry(Math.min(row, other));
    const two = this.#entry(Math.max(row, other));
    this.syntax.check(this.container, [{ start: one.start, end: two.end }]);
    this.syntax.checkMove(one, two.end);
    this.syntax.checkMove(two, one.end);
    patch.swap(this.syntax.file, one, two);
  }

  edit(patch: Patch, dropped: ReadonlySet<number>, added: readonly NewRecord[]): void {
    const { syntax, container } = this;
    const fresh = freshKeys(this.listing.keys);
    const texts = added.map(({ text, copyOf }) => {
      const original = copyOf ? this.#entry(copyOf) : undefined;
      syntax.checkMove(original, this.listing.items.end(this.rows));
      if (container.type === "list") return text;
      return (
        inline(
          { type: "text", text: fresh(original?.key ?? "record") },
          syntax.file,
          container.style === "flow",
        ) + text
      );
    });
    syntax.editEntries(patch, this.listing, dropped, texts);
  }

  /** Where a key is a bare number, so is the number that takes its place. */
  #spelledKey(row: number, text: string): string {
    const { file } = this.syntax;
    const { start, keyEnd } = this.#entry(row);
    const isWhole = (key: string): boolean => /^(0|[1-9]\d*)$/.test(key);
    if (isWhole(file.slice(start, keyEnd)) && isWhole(text)) return text;
    return inline({ type: "text", text }, file, this.container.style === "flow");
  }

  #entry(row: number): Entry<YamlNode> {
    return this.listing.entry(row);
  }
}
