// Builds the nodes of a configuration for the `yaml` package, laid out as a person would write them.
import { Document, type Node, Pair, Scalar, visit, YAMLMap, YAMLSeq } from "yaml";
import { visible } from "../base/text.js";
import { wrapText } from "../base/wrap.js";

const width = 120;

/** Text of other characters is always quoted, so that an invisible one can be written as an escape. */
const simpleText = /^[\w./-]+( [\w./-]+)*$/;

// Python's tools read YAML 1.1, in which more words need quotes.
const documentOptions = { compat: "yaml-1.1", aliasDuplicateObjects: false } as const;

/** Written as [a, b]. The package has one setting for the spaces inside both brackets and braces. */
class InlineList extends YAMLSeq {
  override toString(...[context, ...rest]: Parameters<YAMLSeq["toString"]>): string {
    return super.toString(context && { ...context, flowCollectionPadding: "" }, ...rest);
  }
}

/** What stands above an entry or an item. */
interface Above {
  blankLine?: boolean;
  /** Each is one line. */
  comments?: readonly string[];
}

/** A value on one line. Whatever a text holds, it is read back as that text. */
export function inline(value: unknown): Node {
  const document = new Document(value, { ...documentOptions, flow: true });
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === "string" && !simpleText.test(node.value))
        node.type = Scalar.QUOTE_DOUBLE;
    },
    Map(_key, node) {
      node.flow = true;
    },
    Seq(_key, node) {
      if (node instanceof InlineList) return undefined;
      return Object.assign(new InlineList(), { items: node.items, flow: true });
    },
  });
  return document.contents as Node;
}

function commentText(lines: readonly string[]): string | undefined {
  return lines.length > 0 ? lines.map((line) => ` ${visible(line)}`).join("\n") : undefined;
}

export function withAbove<T extends Node>(node: T, { blankLine, comments = [] }: Above): T {
  node.spaceBefore = blankLine;
  node.commentBefore = commentText(comments);
  return node;
}

export function entry(key: string, value: Node, above: Above = {}): Pair {
  return new Pair(withAbove(inline(key), above), value);
}

/** A mapping with a line for each entry, and these comment lines below them. */
export function blockMap(entries: Pair[], commentsBelow: readonly string[] = []): YAMLMap {
  return Object.assign(new YAMLMap(), { items: entries, comment: commentText(commentsBelow) });
}

export function blockList(items: Node[]): YAMLSeq {
  return Object.assign(new YAMLSeq(), { items });
}

/** A key and its settings, `indent` columns in: on one line if that fits, else a line for each setting. */
export function settingsEntry(key: string, settings: object, indent: number, above?: Above): Pair {
  const line = yamlText(blockMap([entry(key, inline(settings))])).trimEnd();
  if (indent + line.length <= width) return entry(key, inline(settings), above);
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  return entry(key, blockMap(given.map(([name, value]) => entry(name, inline(value)))), above);
}

/** Text as the lines of a comment that stands `indent` columns in. */
export function commentLines(text: string, indent: number, first = "", rest = first): string[] {
  return wrapText(text, { width: width - indent - "# ".length, first, rest });
}

/** The text of a file, which ends with these comment lines. */
export function yamlText(top: YAMLMap | YAMLSeq, closingComments: readonly string[] = []): string {
  const document = new Document(top, documentOptions);
  document.comment = commentText(closingComments) ?? null;
  const text = document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
  // The package leaves some invisible characters as they are, even between quotes.
  return text.split("\n").map(visible).join("\n").replaceAll("\ufeff", "\\ufeff");
}
