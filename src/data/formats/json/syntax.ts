// Reads and edits the values in JSON text.
import type { Patch } from "../patch.js";
import { Ranges } from "../ranges.js";
import type { TextFile, Units } from "../text-file.js";
import { editBrackets } from "../tree/brackets.js";
import type { Entry, Node, Syntax } from "../tree/syntax.js";
import {
  isFiniteText,
  jsonScalar,
  type Scalar,
  type Spelling,
  spelled,
  type Value,
} from "../tree/value.js";
import { comment } from "./comments.js";
import { closerOf, OPEN_LIST, OPEN_OBJECT, QUOTE, Scanner } from "./scanner.js";

const types = new Map<number, Node["type"]>([
  [QUOTE, "text"],
  [OPEN_OBJECT, "object"],
  [OPEN_LIST, "list"],
  [0x6e, "null"],
  [0x74, "boolean"],
  [0x66, "boolean"],
]);

function holdsNonFinite(value: Value): boolean {
  if (value.type === "list") return value.items.some(holdsNonFinite);
  if (value.type === "object") return [...value.entries.values()].some(holdsNonFinite);
  return value.type === "number" && !isFiniteText(value.text);
}

/** JSON text. Nothing is kept but the bytes: each question walks the value that it is about. */
export class JsonSyntax implements Syntax, Spelling {
  readonly scanner: Scanner;
  /** Matches a comment, if the file has any. */
  readonly comment: RegExp | undefined;

  /** `blanked` is the text with spaces in the place of its comments and trailing commas. */
  constructor(
    readonly file: TextFile,
    blanked?: Units,
  ) {
    this.scanner = new Scanner(file, blanked);
    this.comment = blanked && comment;
  }

  get colon(): string {
    return this.scanner.colon ?? ": ";
  }

  get comma(): string {
    return this.colon.endsWith(" ") ? ", " : ",";
  }

  nodeAt(start: number, end = this.scanner.valueEnd(start)): Node {
    return { type: types.get(this.file.units[start] as number) ?? "number", start, end };
  }

  /** The value that is the whole file. */
  root(): Node {
    const root = this.nodeAt(this.scanner.pastSpace(this.file.start));
    this.checkEnd(root);
    return root;
  }

  checkEnd(root: Node): void {
    const rest = this.scanner.pastSpace(root.end);
    if (rest < this.file.units.length) this.scanner.fail(rest, "the end of the file");
  }

  *entries(node: Node): Generator<Entry> {
    const { scanner } = this;
    const isObject = node.type === "object";
    const closer = closerOf(isObject ? OPEN_OBJECT : OPEN_LIST);
    for (
      let start = scanner.pastSpace(node.start + 1), index = 0;
      this.file.units[start] !== closer;
      index++
    ) {
      const keyEnd = isObject ? scanner.keyEnd(start) : start;
      const key = isObject ? this.#string(start, keyEnd) : String(index);
      const value = this.nodeAt(isObject ? scanner.pastColon(keyEnd) : start);
      yield { key, start, keyEnd, end: value.end, value };
      start = scanner.nextItem(value.end, closer);
    }
  }

  /** Of two members with one key the last wins, as in JSON.parse and in Python. */
  child(node: Node, key: string): Node | undefined {
    if (node.type === "list") {
      if (/^\d+$/.test(key))
        for (const entry of this.entries(node)) if (entry.key === key) return entry.value;
      return undefined;
    }
    const { scanner, file } = this;
    const closer = closerOf(OPEN_OBJECT);
    const ascii = !/[^ -~]/.test(key);
    let found: Node | undefined;
    for (let at = scanner.pastSpace(node.start + 1); file.units[at] !== closer; ) {
      const keyEnd = scanner.keyEnd(at);
      const plain = ascii && !scanner.escaped;
      const same = plain
        ? keyEnd - at - 2 === key.length && file.holds(at + 1, key)
        : this.#string(at, keyEnd) === key;
      const start = scanner.pastColon(keyEnd);
      const end = scanner.valueEnd(start);
      if (same) found = this.nodeAt(start, end);
      at = scanner.nextItem(end, closer);
    }
    return found;
  }

  value(node: Node): Value {
    const { type, start, end } = node;
    if (type === "list")
      return { type, items: Array.from(this.entries(node), ({ value }) => this.value(value)) };
    if (type === "object") {
      return {
        type,
        entries: new Map(
          Array.from(this.entries(node), ({ key, value }) => [key, this.value(value)]),
        ),
      };
    }
    if (type === "null") return { type, text: "" };
    return { type, text: type === "text" ? this.#string(start, end) : this.file.slice(start, end) };
  }

  scalar(value: Scalar): string {
    const { escapedText, upperHex, escapedSlash } = this.scanner.seen;
    const escaped = jsonScalar(value).replace(/[^\0-\x7f]/gu, (found) => {
      if (!escapedText && !this.file.cannotEncode(found)) return found;
      const digits = found
        .split("")
        .map((unit) => unit.charCodeAt(0).toString(16).padStart(4, "0"));
      return digits.map((hex) => `\\u${upperHex ? hex.toUpperCase() : hex}`).join("");
    });
    return escapedSlash ? escaped.replaceAll("/", "\\/") : escaped;
  }

  /** `value`, on one line or indented, as `model` is. */
  spelledLike(value: Value, model: Node | undefined): string {
    if (!model || "text" in value) return spelled(value, this);
    const [, lineEnd, indent = ""] =
      /^.[ \t]*(\r?\n|\r)([ \t]*)/.exec(this.file.slice(model.start, model.end)) ?? [];
    if (!lineEnd) return spelled(value, this);
    const margin =
      /^[ \t]*/.exec(this.file.slice(this.file.lineStart(model.end - 1), model.end))?.[0] ?? "";
    return spelled(value, this, lineEnd + margin, indent.slice(margin.length));
  }

  cannotHold(_node: Node | undefined, value: Value): string | undefined {
    return holdsNonFinite(value) && !this.scanner.seen.nonFinite
      ? "JSON has no NaN and no infinity"
      : undefined;
  }

  replace(patch: Patch, node: Node, value: Value): void {
    patch.replace(this.file, node, this.spelledLike(value, node));
  }

  rename(patch: Patch, node: Node, key: string, to: string): void {
    for (const { key: name, start, keyEnd } of this.entries(node)) {
      if (name === key)
        patch.replace(this.file, { start, end: keyEnd }, this.scalar({ type: "text", text: to }));
    }
  }

  reshape(
    patch: Patch,
    node: Node,
    dropped: ReadonlySet<string>,
    added: ReadonlyMap<string, Value>,
  ): void {
    const items = new Ranges();
    const places = new Set<number>();
    for (const { key, start, end } of this.entries(node)) {
      items.add(start, end);
      if (dropped.has(key)) places.add(items.length);
    }
    const members = Array.from(added, ([key, value]) => this.member(key, spelled(value, this)));
    editBrackets(
      patch,
      this.file,
      { container: node, items, comma: this.comma, comment: this.comment },
      places,
      members,
    );
  }

  member(key: string, value: string): string {
    return this.scalar({ type: "text", text: key }) + this.colon + value;
  }

  #string(start: number, end: number): string {
    const text = this.file.slice(start + 1, end - 1);
    return text.includes("\\") ? (JSON.parse(`"${text}"`) as string) : text;
  }
}
