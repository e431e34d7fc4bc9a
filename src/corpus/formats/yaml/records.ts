import type { Patch } from "../patch.js";
import type { Range, TextFile } from "../text-file.js";
import { freshKeys } from "../tree/brackets.js";
import { findRecords } from "../tree/find-records.js";
import type { Entry, Held, NewRecord, Records } from "../tree/syntax.js";
import type { Value } from "../tree/value.js";
import type { YamlNode } from "./parse.js";
import { block, inline } from "./spelling.js";
import { YamlSyntax } from "./syntax.js";

/** The items of a sequence, or the values of a mapping. */
class YamlList implements Records {
  readonly rows: number;
  readonly #entries: Entry<YamlNode>[];

  constructor(
    private readonly syntax: YamlSyntax,
    private readonly container: YamlNode,
  ) {
    this.#entries = (container.target ?? container).entries;
    this.rows = this.#entries.length;
  }

  at(row: number): Held {
    return { syntax: this.syntax, node: this.#entry(row).value };
  }

  /** All of the entry but its key. Text with an anchor in it cannot be repeated. */
  extent(row: number): Range | undefined {
    const { keyEnd, end, value } = this.#entry(row);
    const repeatable =
      !value.locked && value.tail !== "keep" && !/(?:^|[\s[{,])&\S/.test(this.syntax.file.slice(keyEnd, end));
    return repeatable ? { start: keyEnd, end } : undefined;
  }

  written(value: Value): string {
    const { syntax, container } = this;
    const keyed = container.type === "object";
    if (container.style === "flow") return (keyed ? ": " : "") + inline(value, syntax.file, true);
    const margin = `${syntax.marginAt(container.start)}  `;
    return (keyed ? `:${margin}` : "- ") + block(value, syntax.file, margin);
  }

  swap(patch: Patch, row: number, other: number): void {
    const [one, two] = [this.#entry(Math.min(row, other)), this.#entry(Math.max(row, other))];
    this.syntax.check(this.container, [{ start: one.start, end: two.end }]);
    this.syntax.checkMove(one, two.end);
    this.syntax.checkMove(two, one.end);
    patch.swap(this.syntax.file, one, two);
  }

  edit(patch: Patch, dropped: ReadonlySet<number>, added: readonly NewRecord[]): void {
    const { syntax, container } = this;
    const fresh = freshKeys(new Set(added.length > 0 ? this.#entries.map(({ key }) => key) : []));
    const texts = added.map(({ text, copyOf }) => {
      const original = copyOf ? this.#entry(copyOf) : undefined;
      syntax.checkMove(original, this.#entries.at(-1)?.end ?? 0);
      if (container.type === "list") return text;
      return (
        inline({ type: "text", text: fresh(original?.key ?? "record") }, syntax.file, container.style === "flow") + text
      );
    });
    syntax.editEntries(patch, container, dropped, texts);
  }

  #entry(row: number): Entry<YamlNode> {
    return this.#entries[row - 1] as Entry<YamlNode>;
  }
}

/** Undefined where the file is itself one record. */
export function yamlRecords(file: TextFile): Records | undefined {
  const syntax = new YamlSyntax(file);
  const container = findRecords(syntax, syntax.root);
  return container && new YamlList(syntax, container);
}

function frontMatterOf(file: TextFile): Range {
  const isFence = (at: number, fence: string): boolean =>
    file.holds(at, fence) && file.slice(at, file.lineEnd(at)).trimEnd() === fence;
  const next = (at: number): number => file.pastBreak(file.lineEnd(at));
  if (!isFence(file.start, "---")) {
    throw file.fault(
      file.start,
      'it has no front matter between "---" lines. Add it, or leave the file out of the glob.',
    );
  }
  const start = next(file.start);
  for (let end = start; end < file.units.length; end = next(end)) {
    if (isFence(end, "---") || isFence(end, "...")) return { start, end };
  }
  throw file.fault(file.start, 'the front matter that starts here never ends. Close it with a "---" line.');
}

export function yamlDocument(file: TextFile, isMarkdown: boolean): Held {
  const syntax = new YamlSyntax(file, isMarkdown ? frontMatterOf(file) : undefined);
  return { syntax, node: syntax.root };
}
