// A quick reader of the plain YAML that programs write.
import { offsetsOf, type Range, type TextFile } from "../text-file.js";
import { Cursor, toLineEnd } from "./cursor.js";
import { emptyNode, type YamlNode } from "./node.js";
import { nameFrom, resolved, scalarFrom, tokens } from "./tokens.js";

const longest = 1 << 20;
const deepest = 32;
const longestKey = 1000;
const mostKeys = 1000;
/** Tabs, lone CRs and what is not printed all have rules of their own. */
const unusual = /[^\n\r -~\xa0-\u2027\u202a-\ufefe\uff00-\ufffd]|\r(?!\n)/;
const blanks = /[ \r\n]*/y;
const breaks = / *(?:\r?\n *)+/y;
const doubt = new Error("only the library can say");

/** Builds the same nodes as `parseYaml`, for the YAML that programs write. It throws `doubt` at all else. */
class Reader extends Cursor {
  constructor(
    text: string,
    private readonly offset: (at: number) => number,
  ) {
    super(text);
  }

  document(): YamlNode {
    const marked = /^---[ \r\n]/.test(this.text);
    if (marked) this.at = 3;
    const below = !marked || this.endsLine();
    this.skipTrivia();
    const isFlow = this.sees("{");
    if (!isFlow && !below) throw doubt;
    const root = isFlow ? this.#inline(undefined, 0, false, 0) : this.#block(undefined, 0);
    this.skipTrivia();
    if (this.at < this.text.length) throw doubt;
    return root;
  }

  seesKey(): boolean {
    const start = this.at;
    const found = this.take(tokens.blockScalar) && this.seesMark(":");
    this.at = start;
    return found;
  }

  /** It stops at the next text that is not its own. */
  #block(lead: number | undefined, depth: number): YamlNode {
    const indent = this.column();
    const isList = this.seesMark("-");
    const node = this.#collection(isList, "block", lead, false, depth);
    let column: number;
    do {
      const start = this.offset(this.at);
      const key = isList ? String(node.entries.length) : this.#key(node, tokens.blockScalar);
      const keyEnd = this.offset(this.at++);
      const value = this.#value(indent, isList, depth + 1);
      let end = this.offset(this.at);
      if (value.style === "block") end = value.entries.at(-1)?.end ?? end;
      add(node, { key, start, keyEnd, end, value });
      node.end = value.end;
      this.skipTrivia();
      column = this.column();
    } while (column === indent && this.seesMark("-") === isList);
    if (column > indent) throw doubt;
    const { tail } = node.entries.at(-1)?.value ?? {};
    if (tail) node.tail = tail;
    return node;
  }

  /** What follows a ":" or a "-". Unless it is a block, it stops at the end of its last line. */
  #value(indent: number, inList: boolean, depth: number): YamlNode {
    const lead = this.offset(this.at);
    if (this.endsLine()) {
      const lineEnd = this.at;
      this.skipTrivia();
      const deeper = this.column() - indent;
      if (deeper > 0 || (deeper === 0 && !inList && this.seesMark("-")))
        return this.#block(lead, depth);
      this.at = lineEnd;
      return Object.assign(emptyNode(lead, lead, lead, false), {
        scalar: { type: "null", text: "" } as const,
      });
    }
    while (this.sees(" ")) this.at++;
    if (inList && (this.seesMark("-") || this.seesKey())) return this.#block(lead, depth);
    if (this.sees("|") || this.sees(">")) return this.#literal(lead, indent);
    const node = this.#inline(lead, indent, false, depth);
    if (!this.endsLine()) throw doubt;
    return node;
  }

  #inline(lead: number | undefined, indent: number, inFlow: boolean, depth: number): YamlNode {
    const start = this.at;
    const isList = this.sees("[");
    const node =
      isList || this.sees("{")
        ? this.#flow(isList, lead, inFlow, depth)
        : this.#scalar(lead, indent, inFlow);
    if (inFlow || node.style === "plain") return node;
    for (
      let at = this.text.indexOf("\n", start);
      at >= 0 && at < this.at;
      at = this.text.indexOf("\n", at + 1)
    ) {
      if (
        !this.text.startsWith(" ".repeat(indent + 1), at + 1) &&
        !/[\r\n]/.test(this.text[at + 1] ?? "")
      )
        throw doubt;
    }
    return node;
  }

  #scalar(lead: number | undefined, indent: number, inFlow: boolean): YamlNode {
    const start = this.at;
    const style = this.sees('"') ? "double" : this.sees("'") ? "single" : "plain";
    if (!this.take(inFlow ? tokens.flowScalar : tokens.blockScalar)) throw doubt;
    let end = this.at;
    while (style === "plain" && !inFlow && this.take(breaks) && this.column() > indent) {
      if (!this.take(tokens.continuation)) throw doubt;
      end = this.at;
    }
    this.at = end;
    const scalar = scalarFrom(this.text.slice(start, end));
    if (!scalar) throw doubt;
    const node = emptyNode(this.offset(start), this.offset(end), lead, inFlow);
    node.type = scalar.type;
    node.style = style;
    node.scalar = scalar;
    return node;
  }

  #literal(lead: number, indent: number): YamlNode {
    const start = this.at;
    if (!this.take(tokens.literalHeader)) throw doubt;
    const header = {
      type: "block-scalar-header",
      source: this.text.slice(start, this.at),
      offset: 0,
      indent,
    } as const;
    const body = this.text.indexOf("\n", start) + 1;
    this.take(breaks);
    const margin = this.column();
    if (margin <= indent) throw doubt;
    let end: number;
    do {
      this.take(toLineEnd);
      end = this.at;
    } while (this.take(breaks) && this.column() >= margin);
    // The meaning of a line of spaces, and of no last line end, is left to the library.
    if (this.at === end || /\n +(?:\r?\n|$)/.test(this.text.slice(body, this.at + 1))) throw doubt;
    const source = `${this.text.slice(body, end)}\n`;
    const text = resolved({ type: "block-scalar", props: [header], source, offset: 0, indent });
    if (text === undefined) throw doubt;
    this.at = end;
    const node = emptyNode(this.offset(start), this.offset(end), lead, false);
    return {
      ...node,
      type: "text",
      style: "literal",
      tail: "literal",
      scalar: { type: "text", text },
    };
  }

  #flow(isList: boolean, lead: number | undefined, inFlow: boolean, depth: number): YamlNode {
    const node = this.#collection(isList, "flow", lead, inFlow, depth);
    this.at++;
    this.take(blanks);
    while (!this.sees(isList ? "]" : "}")) {
      if (node.entries.length > 0 && this.text[this.at++] !== ",") throw doubt;
      this.take(blanks);
      const start = this.offset(this.at);
      const key = isList ? String(node.entries.length) : this.#key(node, tokens.flowScalar);
      const keyEnd = isList ? start : this.offset(this.at++);
      this.take(blanks);
      const value = this.#inline(isList ? undefined : keyEnd + 1, 0, true, depth + 1);
      add(node, { key, start, keyEnd, end: value.end, value });
      this.take(blanks);
    }
    node.end = this.offset(++this.at);
    return node;
  }

  #collection(
    isList: boolean,
    style: "block" | "flow",
    lead: number | undefined,
    inFlow: boolean,
    depth: number,
  ) {
    if (depth > deepest) throw doubt;
    const node = emptyNode(this.offset(this.at), 0, lead, inFlow);
    node.type = isList ? "list" : "object";
    node.style = style;
    return node;
  }

  /** It stops at the colon. */
  #key({ entries, style }: YamlNode, token: RegExp): string {
    const start = this.at;
    if (!this.take(token) || !(style === "flow" ? this.sees(":") : this.seesMark(":"))) throw doubt;
    const name =
      this.at - start < longestKey ? nameFrom(this.text.slice(start, this.at)) : undefined;
    if (name === undefined || name === "<<" || entries.length > mostKeys) throw doubt;
    for (const { key } of entries) if (key === name) throw doubt;
    return name;
  }
}

function add(node: YamlNode, entry: YamlNode["entries"][number]): void {
  node.entries.push(entry);
  node.size += entry.value.size;
  node.height = Math.max(node.height, entry.value.height + 1);
}

/** The root that `parseYaml` would give, many times sooner. Undefined where there is any doubt. */
export function quickParse(file: TextFile, range: Range): YamlNode | undefined {
  if (range.end - range.start > longest) return undefined;
  const text = file.slice(range.start, range.end);
  if (unusual.test(text)) return undefined;
  try {
    const body = text.includes("\n...") ? text.replace(/(?<=\n)\.\.\.(?:\r?\n)?$/, "") : text;
    return new Reader(body, offsetsOf(file, range, text)).document();
  } catch (error) {
    if (error === doubt) return undefined;
    throw error;
  }
}

export function startsWithKey(file: TextFile, at: number): boolean {
  return new Reader(file.slice(at, Math.min(file.lineEnd(at), at + longestKey)), Number).seesKey();
}
