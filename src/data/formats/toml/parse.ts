// Reads TOML with the library, and gathers its statements into one tree of values.
import { type AST, ParseError, parseTOML } from "toml-eslint-parser";
import { depthLimit, pastLimit, tooDeep } from "../faults.js";
import { offsetsOf, type Range, type TextFile } from "../text-file.js";
import type { Statement, TomlNode } from "./node.js";

/** The library holds every token, in some 500 times the file's size. */
const sizeLimit = 2 << 20;

/** Version 1.1 takes all that 1.0 does. */
export const parsed = (text: string): AST.TOMLProgram => parseTOML(text, { tomlVersion: "1.1" });

const keyOf = (step: AST.TOMLBare | AST.TOMLQuoted): string =>
  step.type === "TOMLBare" ? step.name : step.value;

function scalarOf(value: AST.TOMLValue): Pick<TomlNode, "type" | "text"> {
  if (value.kind === "string") return { type: "text", text: value.value };
  if (value.kind === "boolean") return { type: "boolean", text: String(value.value) };
  if (value.kind === "integer") return { type: "number", text: String(value.bigint) };
  if (value.kind === "float") {
    const text = /inf|nan/.test(value.number) ? String(value.value) : value.number;
    return { type: "number", text: text.replace(/^\+|_/g, "") };
  }
  // Version 1.1 lets a time leave out its seconds.
  const text = value.datetime
    .toUpperCase()
    .replace(/^((?:.{11})?\d\d:\d\d)(?!:)(?=$|[Z+-])/, "$1:00");
  return { type: "date", text };
}

class TreeBuilder {
  readonly root: TomlNode;
  #nodes = 0;

  constructor(
    private readonly file: TextFile,
    private readonly offset: (index: number) => number,
  ) {
    this.root = this.#container("object", { start: file.start, end: file.units.length });
    this.root.pairs = [];
  }

  build(top: AST.TOMLTopLevelTable): TomlNode {
    let sections = 0;
    for (const item of top.body) {
      if (item.type === "TOMLTable") this.#section(item, sections++);
      else this.#pair(item, this.root, 0);
    }
    return this.root;
  }

  #section(table: AST.TOMLTable, index: number): void {
    const statement = this.#statement(table, this.root, index);
    const depth = table.resolvedKey.length;
    if (depth >= depthLimit) throw tooDeep(this.file.place(statement.start));
    let node = this.root;
    let step = -1;
    for (const [at, key] of table.resolvedKey.entries()) {
      // An item of [[a]] is named by the same step as its list.
      if (typeof key === "string") step++;
      const type = typeof table.resolvedKey[at + 1] === "number" ? "list" : "object";
      node = this.#spread(node, String(key), type, statement);
      node.mentions.push({ ...this.#range(table.key.keys[step] as AST.TOMLBare), statement, step });
    }
    node.section = statement;
    node.pairs = [];
    for (const pair of table.body) this.#pair(pair, node, depth);
  }

  #pair(pair: AST.TOMLKeyValue, scope: TomlNode, depth: number): void {
    const pairs = scope.pairs as Statement[];
    const statement = this.#statement(pair, scope, pairs.length);
    pairs.push(statement);
    const steps = pair.key.keys;
    let node = scope;
    for (const [step, written] of steps.entries()) {
      node =
        step < steps.length - 1
          ? this.#spread(node, keyOf(written), "object", statement)
          : adopt(node, keyOf(written), this.#inline(pair.value, depth + steps.length));
      node.mentions.push({ ...this.#range(written), statement, step });
    }
  }

  #inline(value: AST.TOMLContentNode, depth: number): TomlNode {
    const range = this.#range(value);
    if (depth > depthLimit) throw tooDeep(this.file.place(range.start));
    if (value.type === "TOMLValue")
      return { ...range, ...scalarOf(value), isInline: true, key: "", mentions: [] };
    const node = this.#container(value.type === "TOMLArray" ? "list" : "object", range);
    node.isInline = true;
    if (value.type === "TOMLArray") {
      for (const [at, item] of value.elements.entries())
        adopt(node, String(at), this.#inline(item, depth + 1));
    } else {
      node.pairs = [];
      for (const pair of value.body) this.#pair(pair, node, depth);
    }
    return node;
  }

  /** The table or list that a step of a key names. It reaches to the end of the last statement that does. */
  #spread(parent: TomlNode, key: string, type: "list" | "object", statement: Statement): TomlNode {
    const node = parent.children?.get(key) ?? adopt(parent, key, this.#container(type, statement));
    node.end = statement.end;
    return node;
  }

  #container(type: "list" | "object", { start, end }: Range): TomlNode {
    const id = this.#nodes++;
    return {
      type,
      start,
      end,
      id,
      isInline: false,
      text: "",
      children: new Map(),
      key: "",
      mentions: [],
    };
  }

  #statement(item: AST.TOMLTable | AST.TOMLKeyValue, scope: TomlNode, index: number): Statement {
    const isSection = item.type === "TOMLTable";
    return { ...this.#range(item), isSection, keyStart: this.#range(item.key).start, index, scope };
  }

  #range({ range: [start, end] }: { range: AST.Range }): Range {
    return { start: this.offset(start), end: this.offset(end) };
  }
}

function adopt(parent: TomlNode, key: string, child: TomlNode): TomlNode {
  child.parent = parent;
  child.key = key;
  parent.children?.set(key, child);
  return child;
}

export function parseToml(file: TextFile): TomlNode {
  if (file.bytes.length > sizeLimit) {
    const remedy = "Split it, and name the files with a glob.";
    throw pastLimit(file.shownAs, `it is past the limit of 2 MiB for a TOML file. ${remedy}`);
  }
  const text = file.slice(file.start, file.units.length);
  const offset = offsetsOf(file, { start: file.start, end: file.units.length }, text);
  try {
    return new TreeBuilder(file, offset).build(parsed(text).body[0]);
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep(file.shownAs);
    if (!(error instanceof ParseError)) throw error;
    const at = offset(Math.min(error.index, text.length));
    const problem = error.message.replace(/\.$/, "");
    throw file.fault(at, `this is not valid TOML: ${problem}. Mend the syntax.`);
  }
}
