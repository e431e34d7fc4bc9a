// Reads and edits the values in TOML text.
import { unsupported } from "../faults.js";
import type { Patch } from "../patch.js";
import type { TextFile } from "../text-file.js";
import type { Entry, Syntax } from "../tree/syntax.js";
import { compact, type Value } from "../tree/value.js";
import { childrenOf, type Mention, type TomlNode } from "./node.js";
import { parseToml } from "./parse.js";
import { inline, pairsOf, spelledKey, unspellable } from "./spelling.js";
import { isFirstChange, Statements } from "./statements.js";

const onlyTables = "only a table can stand under a [[header]], or be a whole file";

/** The file itself, or an item of a list that is written as [[headers]]. */
const mustBeTable = ({ isInline, parent }: TomlNode): boolean =>
  !isInline && parent?.type !== "object";

export class TomlSyntax implements Syntax<TomlNode> {
  readonly lacksNull = true;
  readonly root: TomlNode;
  readonly statements: Statements;

  constructor(readonly file: TextFile) {
    this.root = parseToml(file);
    this.statements = new Statements(file);
  }

  *entries(node: TomlNode): Generator<Entry<TomlNode>> {
    for (const [key, value] of node.children ?? []) {
      const { start, end: keyEnd } = value.mentions[0] ?? { start: value.start, end: value.start };
      yield { key, start, keyEnd, end: value.end, value };
    }
  }

  child(node: TomlNode, key: string): TomlNode | undefined {
    return node.children?.get(key);
  }

  value(node: TomlNode): Value {
    const { type, text } = node;
    if (type === "list") return { type, items: childrenOf(node).map((item) => this.value(item)) };
    if (type !== "object") return { type, text };
    return { type, entries: new Map(childrenOf(node).map((one) => [one.key, this.value(one)])) };
  }

  cannotHold(node: TomlNode, value: Value, inside: boolean): string | undefined {
    // The key is left out instead.
    if (value.type === "null" && (inside || node.parent?.type === "object")) return undefined;
    if (!inside && mustBeTable(node) && value.type !== "object") return onlyTables;
    return unspellable(value);
  }

  /** The lines of a table, without its header. */
  body(value: Value): string[] {
    if (value.type !== "object") throw unsupported(this.file.name, onlyTables);
    return pairsOf(value.entries, this.file);
  }

  replace(patch: Patch, node: TomlNode, value: Value): void {
    const { file, statements } = this;
    const { parent, key } = node;
    if (node.isInline) {
      patch.replace(file, node, inline(value, file, file.holds(node.start, "'")));
      return;
    }
    if (!isFirstChange(patch, node, compact(value))) return;
    if (!parent) {
      const lineEnd = file.breakNear(file.start);
      patch.replace(file, node, this.body(value).join(lineEnd) + lineEnd);
    } else if (parent.type === "list") {
      const first = node.mentions[0] as Mention;
      statements.cut(patch, [node]);
      statements.addBefore(patch, first.statement, [
        `[[${statements.path(first)}]]`,
        ...this.body(value),
      ]);
    } else statements.edit(patch, parent, [node], pairsOf(new Map([[key, value]]), file));
  }

  rename(patch: Patch, node: TomlNode, key: string, to: string): void {
    for (const mention of this.child(node, key)?.mentions ?? [])
      patch.replace(this.file, mention, spelledKey(to, this.file));
  }

  reshape(
    patch: Patch,
    node: TomlNode,
    dropped: ReadonlySet<string>,
    added: ReadonlyMap<string, Value>,
  ): void {
    const members = [...dropped].flatMap((key) => this.child(node, key) ?? []);
    if (node.isInline || node.type === "object")
      this.statements.edit(patch, node, members, pairsOf(added, this.file));
    else if (members.length < childrenOf(node).length) this.statements.cut(patch, members);
    else this.replace(patch, node, { type: "list", items: [] });
  }
}
