// Reads and edits the values in YAML text.
import { ConflictingChanges } from "../../change.js";
import { unsupported } from "../faults.js";
import { editLines } from "../lines.js";
import type { Patch } from "../patch.js";
import { Ranges, runsOf } from "../ranges.js";
import type { Range, TextFile } from "../text-file.js";
import { editBrackets } from "../tree/brackets.js";
import type { Entry, Syntax } from "../tree/syntax.js";
import type { Value } from "../tree/value.js";
import type { Listing, Parsed, YamlNode } from "./node.js";
import { block, inline, member } from "./spelling.js";

const holdsAnchor = "it holds a YAML anchor that other places use";

export class YamlSyntax implements Syntax<YamlNode> {
  readonly root: YamlNode;
  readonly #anchors: readonly number[];

  constructor(
    readonly file: TextFile,
    { root, anchors }: Parsed,
  ) {
    this.root = root;
    this.#anchors = anchors;
  }

  entries(node: YamlNode): Entry<YamlNode>[] {
    const { entries, merged } = node.target ?? node;
    if (merged.length === 0) return entries;
    const own = entries.filter(({ key }) => key !== "<<");
    const inherited = merged.toReversed().flatMap((source) => this.entries(source));
    return [...new Map([...inherited, ...own].map((entry) => [entry.key, entry])).values()];
  }

  child(node: YamlNode, key: string): YamlNode | undefined {
    return this.entries(node).find((entry) => entry.key === key)?.value;
  }

  value(node: YamlNode): Value {
    const { scalar } = node.target ?? node;
    if (scalar) return scalar;
    const entries = this.entries(node).map(({ key, value }) => [key, this.value(value)] as const);
    if (node.type === "list") return { type: "list", items: entries.map(([, value]) => value) };
    return { type: "object", entries: new Map(entries) };
  }

  cannotHold(node: YamlNode, _value: Value, inside: boolean): string | undefined {
    if (inside) return (node.target ?? node).locked;
    return node.locked ?? (this.#holdsAnchor(node) ? holdsAnchor : undefined);
  }

  replace(patch: Patch, node: YamlNode, value: Value): void {
    const { file } = this;
    if (node === this.root && node.style === "block") {
      patch.replace(file, node, block(value, file, this.marginAt(node.start)));
      return;
    }
    const text = inline(value, file, node.inFlow, node.style);
    // A block starts on a later line, perhaps no deeper than its key.
    const start = node.style === "block" || node.style === "empty" ? node.lead : undefined;
    patch.replace(
      file,
      { start: start ?? node.start, end: node.end },
      start === undefined ? text : ` ${text}`,
    );
  }

  rename(patch: Patch, node: YamlNode, key: string, to: string): void {
    const [{ start, keyEnd }] = this.#own(node, new Set([key])) as [Entry<YamlNode>];
    const style = this.file.holds(start, '"')
      ? "double"
      : this.file.holds(start, "'")
        ? "single"
        : "plain";
    patch.replace(
      this.file,
      { start, end: keyEnd },
      inline({ type: "text", text: to }, this.file, node.style === "flow", style),
    );
  }

  reshape(
    patch: Patch,
    node: YamlNode,
    dropped: ReadonlySet<string>,
    added: ReadonlyMap<string, Value>,
  ): void {
    const places = new Set(
      this.#own(node, dropped).map((entry) => node.entries.indexOf(entry) + 1),
    );
    const members = Array.from(added, ([key, value]) =>
      member(key, value, this.file, node.style === "flow"),
    );
    this.editEntries(patch, this.listing(node), places, members);
  }

  listing(node: YamlNode): Listing {
    const { entries, style } = node.target ?? node;
    const items = new Ranges();
    for (const { start, end } of entries)
      items.add(style === "flow" ? start : this.file.lineStart(start), end);
    const keys = new Set(entries.map(({ key }) => key));
    return { node, items, keys, entry: (place) => entries[place - 1] as Entry<YamlNode> };
  }

  /** `dropped` counts entries from 1. Each of `added` is an entry's text, without its first indent. */
  editEntries(
    patch: Patch,
    listing: Listing,
    dropped: ReadonlySet<number>,
    added: readonly string[],
  ): void {
    const { file } = this;
    const { node, items } = listing;
    const entryAt = (place: number): Entry<YamlNode> => listing.entry(place);
    this.check(node, this.#anchors.length > 0 ? [...dropped].map(entryAt) : []);
    if (node.style === "flow") {
      editBrackets(patch, file, { container: node, items, comma: ", " }, dropped, added);
      return;
    }
    if (dropped.size === items.length && added.length === 0) {
      this.replace(
        patch,
        node,
        node.type === "list" ? { type: "list", items: [] } : { type: "object", entries: new Map() },
      );
      return;
    }
    for (const [first, last] of runsOf(dropped))
      if (first > 1) this.checkMove(entryAt(first - 1), items.end(last));
    if (added.length > 0) this.checkMove(entryAt(items.length), items.end(items.length));
    const lines = new Set(dropped);
    if (dropped.has(1) && file.slice(items.start(1), entryAt(1).start).trim() !== "") {
      // The first entry shares its line with a "-", so the first that stays moves up to it.
      let kept = 1;
      while (lines.delete(kept)) kept++;
      if (kept > items.length)
        throw new ConflictingChanges("a record loses all its keys and gains another");
      patch.replace(file, { start: entryAt(1).start, end: entryAt(kept).start }, "");
    }
    const indent = " ".repeat(entryAt(1).start - items.start(1));
    editLines(
      patch,
      file,
      { records: items, floor: node.end },
      lines,
      added.map((text) => indent + text),
    );
  }

  /** The line end and indent that lead to the column of `at`. */
  marginAt(at: number): string {
    return this.file.breakNear(at) + " ".repeat(at - this.file.lineStart(at));
  }

  /** Refuses to edit a container that is locked, or to move or drop text that an alias needs. */
  check(node: YamlNode, moved: readonly Range[]): void {
    const reason =
      (node.target ?? node).locked ??
      (moved.some((range) => this.#holdsAnchor(range)) && holdsAnchor);
    if (reason) throw unsupported(this.file.name, reason);
  }

  /** Refuses to put the end of `entry` at `at`, where the scalar that it ends in would gain or lose text. */
  checkMove(entry: Entry<YamlNode> | undefined, at: number): void {
    if (!entry?.value.tail) return;
    const { file } = this;
    const after = file.slice(at, Math.min(at + 400, file.units.length));
    const indent = entry.start - file.lineStart(entry.start);
    const takesIn = (/^\s*#?/.exec(after)?.[0] ?? "")
      .split(/[\r\n]/)
      .some((line) => line.replace("#", "").length > indent);
    if (entry.value.tail === "keep" || after === "" || entry.end === file.units.length || takesIn) {
      throw unsupported(
        file.name,
        `the text after | or > that ends on line ${file.lineOf(entry.end)} would change too`,
      );
    }
  }

  #holdsAnchor({ start, end }: Range): boolean {
    return this.#anchors.some((at) => at >= start && at <= end);
  }

  #own(node: YamlNode, keys: ReadonlySet<string>): Entry<YamlNode>[] {
    this.check(node, []);
    if (node.merged.some((source) => this.entries(source).some(({ key }) => keys.has(key)))) {
      throw unsupported(
        this.file.name,
        'the key is merged in with "<<", so it would still be there',
      );
    }
    return node.entries.filter(({ key }) => keys.has(key));
  }
}
