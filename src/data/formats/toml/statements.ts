// Cuts and adds the statements of a TOML file, and leaves the other lines as they are.
import { ConflictingChanges } from "../../change.js";
import type { Patch } from "../patch.js";
import { Ranges } from "../ranges.js";
import type { Range, TextFile } from "../text-file.js";
import { editBrackets } from "../tree/brackets.js";
import { childrenOf, inSection, type Mention, type Statement, type TomlNode } from "./node.js";

const changes = new WeakMap<Patch, Map<TomlNode, string>>();

/** A patch sees no conflict between two insertions, but a key or header that is added twice would not parse. */
export function isFirstChange(patch: Patch, node: TomlNode, change: string): boolean {
  const made = changes.get(patch) ?? new Map<TomlNode, string>();
  const earlier = made.get(node);
  if (earlier !== undefined && earlier !== change)
    throw new ConflictingChanges(`two changes rewrite "${node.key}"`);
  changes.set(patch, made.set(node, change));
  return earlier === undefined;
}

export class Statements {
  constructor(private readonly file: TextFile) {}

  /** The whole lines of a range, with their last line end. */
  lines({ start, end }: Range): Range {
    const { file } = this;
    return { start: file.lineStart(start), end: file.pastBreak(file.lineEnd(end)) };
  }

  /** A statement's dotted key, up to this step. */
  path({ statement, end }: Mention): string {
    return this.file.slice(statement.keyStart, end);
  }

  /** Takes these members out of a table or list, and adds `key = value` pairs to a table. */
  edit(patch: Patch, node: TomlNode, dropped: readonly TomlNode[], pairs: readonly string[]): void {
    if (node.isInline && node.type === "list") {
      this.#editBrackets(patch, node, childrenOf(node), dropped, pairs);
      return;
    }
    const cut = dropped.flatMap(({ mentions }) => mentions.map(({ statement }) => statement));
    const dotted = node.pairs ? undefined : node.mentions.findLast((one) => !inSection(one));
    const added = dotted ? pairs.map((pair) => `${this.path(dotted)}.${pair}`) : [...pairs];
    // A table with no header and no braces is there only through its members.
    const vanishes = pairs.length === 0 && dropped.length === node.children?.size;
    if (dotted && vanishes) added.push(`${this.path(dotted)} = {}`);
    const scope = dotted?.statement.scope ?? node;
    if (scope.isInline) {
      this.#editBrackets(patch, scope, scope.pairs ?? [], cut, added);
      return;
    }
    this.cut(patch, dropped);
    if (dotted || node.pairs) this.#addPairs(patch, dotted?.statement ?? lastLineOf(node), added);
    else if (vanishes || added.length > 0) this.#addHeader(patch, node, added);
  }

  /** Takes out the lines that write these values. */
  cut(patch: Patch, nodes: readonly TomlNode[]): void {
    for (const { mentions } of nodes) {
      for (const { statement } of mentions) patch.replace(this.file, this.lines(statement), "");
    }
  }

  /** Adds lines below those of `range`. A file with no last line end stays so. */
  addAfter(patch: Patch, range: Range, lines: readonly string[]): void {
    const { file } = this;
    const { end } = this.lines(range);
    const lineEnd = file.breakNear(range.end);
    const isEnded = file.beforeBreak(end) < end;
    for (const line of lines) patch.insert(file, end, isEnded ? line + lineEnd : lineEnd + line);
  }

  /** Adds a section above another. It comes after any pair that is added to the section before. */
  addBefore(patch: Patch, section: Statement, lines: readonly string[]): void {
    const lineEnd = this.file.breakNear(section.start);
    patch.insertLast(this.file, this.lines(section).start, lines.join(lineEnd) + lineEnd);
  }

  #addPairs(patch: Patch, above: Statement | undefined, pairs: readonly string[]): void {
    const { file } = this;
    if (above) {
      const indent = file.slice(file.lineStart(above.start), above.start);
      this.addAfter(
        patch,
        above,
        pairs.map((pair) => indent + pair),
      );
      return;
    }
    for (const pair of pairs) patch.insert(file, file.start, pair + file.breakNear(file.start));
  }

  #addHeader(patch: Patch, table: TomlNode, pairs: readonly string[]): void {
    if (!isFirstChange(patch, table, pairs.join("\n"))) return;
    const first = table.mentions[0] as Mention;
    this.addBefore(patch, first.statement, [`[${this.path(first)}]`, ...pairs]);
  }

  #editBrackets(
    patch: Patch,
    container: TomlNode,
    members: readonly Range[],
    dropped: readonly Range[],
    added: readonly string[],
  ): void {
    const gone = new Set(dropped);
    const items = new Ranges();
    const places = new Set<number>();
    for (const member of members) {
      items.add(member.start, member.end);
      if (gone.has(member)) places.add(items.length);
    }
    editBrackets(patch, this.file, { container, items, comma: ", ", comment }, places, added);
  }
}

const comment = /#[^\r\n]*/g;

function lastLineOf(table: TomlNode): Statement | undefined {
  return table.pairs?.at(-1) ?? table.section;
}
