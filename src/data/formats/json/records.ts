// Where the records lie in JSON and JSON Lines, and how they come and go.
import { unsupported } from "../faults.js";
import { editLines } from "../lines.js";
import type { Patch } from "../patch.js";
import { Ranges } from "../ranges.js";
import { CR, LF, type Range, SPACE, TAB } from "../text-file.js";
import { editBrackets, freshKeys } from "../tree/brackets.js";
import { addKey } from "../tree/keys.js";
import type { Held, NewRecord, Node, RecordKeys, Records } from "../tree/syntax.js";
import type { Value } from "../tree/value.js";
import { closerOf, OPEN_LIST, OPEN_OBJECT } from "./scanner.js";
import type { JsonSyntax } from "./syntax.js";

abstract class JsonRecords implements Records {
  readonly samples: number[] = [];
  protected readonly values = new Ranges();
  /** Each record with what moves along with it: its key, or the rest of its line. */
  protected items = this.values;
  readonly #shapes = new Set<number>();

  constructor(protected readonly syntax: JsonSyntax) {}

  get rows(): number {
    return this.values.length;
  }

  at(row: number): Held {
    return {
      syntax: this.syntax,
      node: this.syntax.nodeAt(this.values.start(row), this.values.end(row)),
    };
  }

  extent(row: number): Range {
    return this.values.at(row);
  }

  written(value: Value): string {
    const reason = this.syntax.cannotHold(undefined, value);
    if (reason) throw unsupported(this.syntax.file.name, reason);
    return this.syntax.spelledLike(value, this.rows > 0 ? this.at(this.rows).node : undefined);
  }

  swap(patch: Patch, row: number, other: number): void {
    patch.swap(this.syntax.file, this.items.at(row), this.items.at(other));
  }

  abstract edit(patch: Patch, dropped: ReadonlySet<number>, added: readonly NewRecord[]): void;

  /** Takes in the record that starts here, and gives its end. */
  protected read(start: number): number {
    const { scanner } = this.syntax;
    scanner.shape = 1;
    const end = scanner.valueEnd(start);
    this.values.add(start, end);
    if (!this.#shapes.has(scanner.shape) && this.samples.length < 1_000_000) {
      this.#shapes.add(scanner.shape);
      this.samples.push(this.rows);
    }
    return end;
  }
}

/** The items of a list, or the values of an object. */
export class JsonList extends JsonRecords {
  readonly container: Node;
  readonly keys?: RecordKeys;
  readonly #keys = new Set<string>();

  constructor(syntax: JsonSyntax, start: number) {
    super(syntax);
    const { scanner, file } = syntax;
    const keyed = file.units[start] === OPEN_OBJECT;
    if (keyed) this.items = new Ranges();
    const closer = closerOf(keyed ? OPEN_OBJECT : OPEN_LIST);
    let at = scanner.pastSpace(start + 1);
    while (file.units[at] !== closer) {
      const end = this.read(keyed ? scanner.pastColon(scanner.keyEnd(at)) : at);
      if (keyed) this.#addKey(at, end);
      at = scanner.nextItem(end, closer);
    }
    this.container = syntax.nodeAt(start, at + 1);
    if (!keyed) return;
    this.keys = {
      at: (row) => {
        const start = this.items.start(row);
        return { key: this.#keyAt(start), start, end: scanner.keyEnd(start) };
      },
      spelled: (_row, text) => syntax.scalar({ type: "text", text }),
    };
  }

  edit(patch: Patch, dropped: ReadonlySet<number>, added: readonly NewRecord[]): void {
    const { syntax, container, items } = this;
    const fresh = freshKeys(this.#keys);
    const texts = added.map(({ text, copyOf }) =>
      container.type === "list"
        ? text
        : syntax.member(fresh(copyOf ? this.#keyAt(items.start(copyOf)) : "record"), text),
    );
    const { comma, comment } = syntax;
    editBrackets(patch, syntax.file, { container, items, comma, comment }, dropped, texts);
  }

  #keyAt(start: number): string {
    return JSON.parse(this.syntax.file.slice(start, this.syntax.scanner.keyEnd(start))) as string;
  }

  #addKey(start: number, end: number): void {
    const key = this.#keyAt(start);
    if (!addKey(this.#keys, key, this.syntax.file, start)) {
      throw this.syntax.file.fault(
        start,
        `two records have the key "${key}", and readers see only one. Remove one.`,
      );
    }
    this.items.add(start, end);
  }
}

/** One record a line. A blank line is none. */
export class JsonLines extends JsonRecords {
  constructor(syntax: JsonSyntax) {
    super(syntax);
    this.items = new Ranges();
    const { scanner, file } = syntax;
    const { units } = file;
    for (let start = scanner.pastSpace(file.start); start < units.length; ) {
      const breaks = scanner.breaks;
      let end = this.read(start);
      if (scanner.breaks > breaks) {
        throw file.fault(
          start,
          "this record goes on past its line. Mend the line, or set `format: json` if it is a list.",
        );
      }
      while (units[end] === SPACE || units[end] === TAB) end++;
      if (end < units.length && units[end] !== LF && units[end] !== CR)
        scanner.fail(end, "the end of the line");
      this.items.add(file.lineStart(start), end);
      start = scanner.pastSpace(end);
    }
  }

  edit(patch: Patch, dropped: ReadonlySet<number>, added: readonly NewRecord[]): void {
    const { file } = this.syntax;
    const texts = added.map(({ text }) => text);
    editLines(patch, file, { records: this.items, floor: file.start }, dropped, texts);
  }
}
