// Reads a large YAML sequence or mapping one entry at a time.
import { Ranges } from "../ranges.js";
import type { Range, TextFile } from "../text-file.js";
import { addKey } from "../tree/keys.js";
import type { Entry, Finder } from "../tree/syntax.js";
import { contentAt, entriesIn, isMark, nextLine } from "./layout.js";
import { emptyNode, type Listing, type YamlNode } from "./node.js";
import { needsWhole, parseYaml } from "./parse.js";
import { quickParse, startsWithKey } from "./quick.js";
import { Samples } from "./samples.js";
import type { YamlSyntax } from "./syntax.js";

const deepest = 16;
const outlines = new WeakMap<YamlNode, Outline>();

/** The outline that holds a node's entries, if the node itself does not. */
export const outlineOf = (node: YamlNode): Outline | undefined => outlines.get(node);

/** A block sequence or mapping that keeps only where its entries are. Each is checked once, and parsed when asked for. */
export class Outline implements Listing {
  readonly node: YamlNode;
  readonly items = new Ranges();
  readonly keys = new Set<string>();
  readonly samples: readonly number[];
  readonly #indent: number;
  readonly #parts: Ranges;
  /** The entries whose values are outlines too. */
  readonly #inner = new Map<number, Entry<YamlNode>>();
  #last: { place: number; entry: Entry<YamlNode> } | undefined;

  /** `lines` start with the first entry. */
  constructor(
    private readonly file: TextFile,
    lines: Range,
    private readonly large: number,
    private readonly depth = 0,
  ) {
    const start = contentAt(file, lines.start, lines.end);
    const isList = isMark(file, start, "-");
    this.node = {
      ...emptyNode(start, start, undefined, false),
      type: isList ? "list" : "object",
      style: "block",
    };
    outlines.set(this.node, this);
    this.#indent = start - lines.start;
    this.#parts = entriesIn(file, lines, this.#indent, isList);
    const samples = new Samples();
    for (let place = 1; place <= this.#parts.length; place++) {
      const inner = isList ? undefined : this.#outlined(this.#parts.at(place));
      if (inner) this.#inner.set(place, inner);
      const entry = inner ?? this.entry(place);
      if (!isList) this.#addKey(entry);
      this.items.add(this.#parts.start(place), entry.end);
      this.node.end = entry.value.end;
      samples.add(place, inner ? undefined : entry.value);
    }
    this.samples = samples.rows;
  }

  entry(place: number): Entry<YamlNode> {
    if (this.#last?.place === place) return this.#last.entry;
    const { file, node } = this;
    const part = this.#parts.at(place);
    const root = quickParse(file, part) ?? parseYaml(file, part, true).root;
    const [entry, second] = root.entries;
    const fits = root.style === "block" && root.type === node.type && !root.locked && !second;
    if (!fits || entry?.start !== part.start + this.#indent)
      throw needsWhole(file, part.start, "this line");
    if (node.type === "list") entry.key = String(place - 1);
    this.#last = { place, entry };
    return entry;
  }

  *entries(): Generator<Entry<YamlNode>> {
    for (let place = 1; place <= this.items.length; place++)
      yield this.#inner.get(place) ?? this.entry(place);
  }

  #addKey({ key, start }: Entry<YamlNode>): void {
    if (key === "<<") throw needsWhole(this.file, start, 'the merge with "<<"');
    if (addKey(this.keys, key, this.file, start)) return;
    throw this.file.fault(start, `the key "${key}" comes twice in one mapping. Remove one.`);
  }

  /** A large entry that is a key alone on its line, and a block below it. */
  #outlined({ start, end }: Range): Entry<YamlNode> | undefined {
    const { file } = this;
    if (end - start <= this.large || this.depth === deepest) return undefined;
    const [head] = quickParse(file, { start, end: file.lineEnd(start) })?.entries ?? [];
    const first = contentAt(file, nextLine(file, start), end);
    if (head?.start !== start + this.#indent || head.value.style !== "empty" || first === end)
      return undefined;
    const line = file.lineStart(first);
    const deeper = first - line - this.#indent;
    const isBlock = isMark(file, first, "-")
      ? deeper >= 0
      : deeper > 0 && startsWithKey(file, first);
    if (!isBlock) return undefined;
    const { node } = new Outline(file, { start: line, end }, this.large, this.depth + 1);
    node.lead = head.value.lead;
    return { ...head, end: file.lineEnd(node.end), value: node };
  }
}

/** Looks for records through outlines too. */
export function finderOf(syntax: YamlSyntax): Finder<YamlNode> {
  const entries = (node: YamlNode): Iterable<Entry<YamlNode>> =>
    outlineOf(node)?.entries() ?? syntax.entries(node);
  const child = (node: YamlNode, key: string): YamlNode | undefined => {
    if (node.type === "object" && outlineOf(node)?.keys.has(key) === false) return undefined;
    for (const entry of entries(node)) if (entry.key === key) return entry.value;
    return undefined;
  };
  return { file: syntax.file, entries, child };
}
