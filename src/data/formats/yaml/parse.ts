// Parses YAML with the library, into nodes that know their places in the file.
import * as yaml from "yaml";
import type { GatespikeError } from "../../../base/errors.js";
import { depthLimit, pastLimit, tooDeep } from "../faults.js";
import { offsetsOf, type Range, type TextFile } from "../text-file.js";
import { emptyNode, keyName, type Parsed, scalarOf, type YamlNode } from "./node.js";

/** While it parses, the library needs about 250 times the size of the text. */
const sizeLimit = 8 << 20;
const valueLimit = 20_000_000;
const styles: Record<string, YamlNode["style"]> = {
  PLAIN: "plain",
  QUOTE_SINGLE: "single",
  QUOTE_DOUBLE: "double",
};
const entryMarks = new Set(["seq-item-ind", "explicit-key-ind", "anchor", "tag"]);

/** Turns the library's tree into one that knows where each value and entry lies in the file. */
class Builder {
  /** Where the nodes lie that an alias stands for. */
  readonly anchors: number[] = [];
  readonly #named = new Map<string, YamlNode>();

  constructor(
    private readonly file: TextFile,
    private readonly offset: (at: number) => number,
    private readonly isPart: boolean,
  ) {}

  build(source: unknown, lead: number | undefined, inFlow: boolean, depth: number): YamlNode {
    const [from, to] = (yaml.isNode(source) && source.range?.map(this.offset)) || [];
    const start = from ?? lead ?? 0;
    const node = emptyNode(start, to ?? start, lead, inFlow);
    if (yaml.isAlias(source)) return this.#alias(node, source.source);
    if (yaml.isCollection(source)) {
      if (depth >= depthLimit) throw tooDeep(this.file.place(start));
      this.#collection(node, source, depth);
    } else this.#scalar(node, yaml.isScalar(source) ? source : new yaml.Scalar(null));
    if (!yaml.isNode(source)) return lock(node, "its key has no value to replace");
    if (source.anchor) this.#named.set(source.anchor, node);
    const marked =
      source.tag !== undefined || (source.anchor !== undefined && node.style === "empty");
    return marked && !yaml.isCollection(source)
      ? lock(node, "a YAML tag or anchor fixes what this value is")
      : node;
  }

  #alias(node: YamlNode, name: string): YamlNode {
    if (this.isPart) throw needsWhole(this.file, node.start, `the alias *${name}`);
    const target = this.#named.get(name);
    if (!target)
      throw this.file.fault(
        node.start,
        `the alias *${name} has no anchor that ends before it. Add one.`,
      );
    this.anchors.push(target.start);
    lock(target, "the value is shared through a YAML anchor, so other places would change with it");
    return {
      ...node,
      type: target.type,
      style: "alias",
      target,
      size: target.size,
      height: target.height,
    };
  }

  #scalar(node: YamlNode, source: yaml.Scalar): void {
    node.scalar = scalarOf(source);
    node.type = node.scalar.type;
    if (node.start === node.end) {
      if (!source.tag && !source.anchor) node.start = node.end = node.lead ?? node.start;
      return;
    }
    node.style = styles[source.type ?? ""] ?? "literal";
    if (node.style !== "literal") return;
    node.tail = /^[|>]\d?\+/.test(this.file.slice(node.start, Math.min(node.start + 3, node.end)))
      ? "keep"
      : "literal";
    let last = node.end;
    while ((this.file.units[last - 1] as number) <= 0x20) last--;
    // Lines of spaces at its end may be part of the text.
    if (/\n[ \t]+\n*$/.test(node.scalar.text)) node.tail = "keep";
    else node.end = Math.min(node.end, this.file.lineEnd(last));
    if (node.tail === "keep") node.end = Math.max(last, this.file.beforeBreak(node.end));
  }

  #collection(node: YamlNode, source: yaml.YAMLMap | yaml.YAMLSeq, depth: number): void {
    const flow = source.flow === true || node.inFlow;
    Object.assign(node, {
      type: yaml.isMap(source) ? "object" : "list",
      style: flow ? "flow" : "block",
    });
    const tokens = ((source.srcToken as yaml.CST.FlowCollection | undefined)?.items ?? []).filter(
      (item) => item.value || item.sep || item.start.some(({ type }) => entryMarks.has(type)),
    );
    const names = new Set<string>();
    for (const [index, item] of source.items.entries()) {
      const token = tokens[index];
      const mark = token?.start.find(({ type }) => entryMarks.has(type));
      const colon = yaml.isPair(item)
        ? token?.sep?.find(({ type }) => type === "map-value-ind")
        : undefined;
      const leader = colon ?? (mark?.type === "seq-item-ind" ? mark : undefined);
      const key = yaml.isPair(item) ? this.build(item.key, undefined, flow, depth + 1) : undefined;
      const lead = leader ? this.offset(leader.offset + 1) : key?.end;
      const value = this.build(yaml.isPair(item) ? item.value : item, lead, flow, depth + 1);
      const start = mark ? this.offset(mark.offset) : (key ?? value).start;
      const name = key ? this.#nameOf(key) : String(index);
      if (key && name !== "<<") {
        if (names.has(name))
          throw this.file.fault(start, `the key "${name}" comes twice in one mapping. Remove one.`);
        names.add(name);
      }
      const end = flow ? value.end : this.file.lineEnd(value.end);
      node.entries.push({ key: name, start, keyEnd: key?.end ?? start, end, value });
      if (name === "<<" && key?.style === "plain") {
        const sources =
          value.type === "list"
            ? (value.target ?? value).entries.map((entry) => entry.value)
            : [value];
        node.merged.push(...sources.filter(({ type }) => type === "object"));
      }
      if (key && (mark || !colon || key.style === "empty"))
        node.locked = "one of its keys is not written as `key:`";
      node.size += value.size;
      node.height = Math.max(node.height, value.height + 1);
    }
    if (node.height > depthLimit) throw tooDeep(this.file.place(node.start));
    if (node.size > valueLimit)
      throw pastLimit(
        this.file.place(node.start),
        "aliases spell out past the limit of 20 million values. Use fewer.",
      );
    const last = node.entries.at(-1);
    if (!flow && last)
      Object.assign(node, {
        start: node.entries[0]?.start,
        end: last.value.end,
        tail: last.value.tail,
      });
    if (
      !source.srcToken ||
      (source.tag && !/:(map|seq)$/.test(source.tag) && !source.tag.startsWith("!"))
    ) {
      lock(node, "it is a YAML set, ordered map or pair without braces");
    }
  }

  #nameOf(key: YamlNode): string {
    const { scalar } = key.target ?? key;
    if (scalar) return keyName(scalar);
    throw this.file.fault(key.start, "this key is a list or a mapping. Make it text.");
  }
}

function lock(node: YamlNode, reason: string): YamlNode {
  if (node.locked === reason) return node;
  node.locked = reason;
  for (const { value } of node.entries) lock(value, reason);
  return node;
}

export const fitsParser = (file: TextFile, { start, end }: Range): boolean =>
  (end - start) * file.unitSize <= sizeLimit;

export function needsWhole(file: TextFile, at: number, what: string): GatespikeError {
  const remedy = "Write the records as a block list without aliases, or save them as JSON Lines.";
  return pastLimit(
    file.place(at),
    `${what} makes this YAML one piece, which is past the limit of 8 MiB. ${remedy}`,
  );
}

/** `isPart` says that the range is only some of its document, so that an alias cannot be followed. */
export function parseYaml(file: TextFile, range: Range, isPart = false): Parsed {
  if (!fitsParser(file, range)) throw needsWhole(file, range.start, "the value that starts here");
  const text = file.slice(range.start, range.end);
  const offset = offsetsOf(file, range, text);
  // The library's own check for repeated keys takes quadratic time. It also takes a lone CR for text.
  const options = {
    keepSourceTokens: true,
    intAsBigInt: true,
    prettyErrors: false,
    uniqueKeys: false,
  };
  const document = yaml.parseDocument(text.replace(/\r(?!\n)/g, "\n"), options);
  const [fault] = document.errors;
  if (fault?.code === "RESOURCE_EXHAUSTION") throw tooDeep(file.place(offset(fault.pos[0])));
  if (fault?.code === "MULTIPLE_DOCS") {
    throw file.fault(
      offset(fault.pos[0]),
      "a second YAML document starts here. Make them one list, or a file each.",
    );
  }
  if (fault)
    throw file.fault(
      offset(fault.pos[0]),
      `this is not valid YAML: ${fault.message}. Mend the syntax.`,
    );
  const builder = new Builder(file, offset, isPart);
  const root = builder.build(document.contents, undefined, false, 0);
  return { root, anchors: [...new Set(builder.anchors)] };
}
