// Where the records lie in a TOML file, and how they come and go.
import { unsupported } from "../faults.js";
import type { Patch } from "../patch.js";
import type { Range } from "../text-file.js";
import { freshKeys } from "../tree/brackets.js";
import type { Held, NewRecord, RecordKeys, Records } from "../tree/syntax.js";
import type { Value } from "../tree/value.js";
import { childrenOf, inSection, type Mention, type TomlNode } from "./node.js";
import { parsed } from "./parse.js";
import { inline, spelledKey } from "./spelling.js";
import type { TomlSyntax } from "./syntax.js";

/** The statements that write a value, if they are of one kind and no other comes between them. */
function blockOf(node: TomlNode): (Range & { isSection: boolean }) | undefined {
  const statements = node.mentions.map(({ statement }) => statement);
  const [first] = statements;
  if (!first) return { start: node.start, end: node.end, isSection: false };
  const { start, isSection, index } = first;
  const isWhole = statements.every(
    (one, at) => one.isSection === isSection && one.index === index + at,
  );
  return isWhole ? { start, end: node.end, isSection } : undefined;
}

/** The items of a list, or the values of a table. */
export class TomlRecords implements Records {
  readonly rows: number;
  readonly keys?: RecordKeys;
  /** The last header that names a record. Without one, every record is written after an `=`. */
  readonly lastSection: Mention | undefined;
  readonly #records: TomlNode[];

  constructor(
    private readonly syntax: TomlSyntax,
    private readonly container: TomlNode,
  ) {
    this.#records = childrenOf(container);
    this.rows = this.#records.length;
    this.lastSection = this.#records
      .flatMap(({ mentions }) => mentions.filter(inSection))
      .sort((a, b) => a.start - b.start)
      .at(-1);
    if (container.type === "list") return;
    this.keys = {
      at: (row) => {
        const { key, mentions } = this.#record(row);
        const { start, end } = mentions[0] as Mention;
        return { key, start, end };
      },
      repeats: (row) => this.#record(row).mentions.slice(1),
      spelled: (_row, key) => spelledKey(key, syntax.file),
    };
  }

  at(row: number): Held {
    return { syntax: this.syntax, node: this.#record(row) };
  }

  extent(row: number): Range | undefined {
    const record = this.#record(row);
    if (!this.lastSection) return record.isInline ? record : undefined;
    const block = blockOf(record);
    return block?.isSection ? this.syntax.statements.lines(block) : undefined;
  }

  written(value: Value): string {
    const { file } = this.syntax;
    if (!this.lastSection) return inline(value, file);
    return this.syntax.body(value).join(file.breakNear(this.lastSection.start));
  }

  swap(patch: Patch, row: number, other: number): void {
    const { file } = this.syntax;
    const one = blockOf(this.#record(row));
    const two = blockOf(this.#record(other));
    if (!one || one.isSection !== two?.isSection)
      throw unsupported(
        file.name,
        "records that are scattered, or written in two ways, cannot change places",
      );
    patch.swap(file, one, two);
  }

  edit(patch: Patch, dropped: ReadonlySet<number>, added: readonly NewRecord[]): void {
    const { syntax, container, lastSection } = this;
    const { statements, file } = syntax;
    const gone = [...dropped].map((row) => this.#record(row));
    if (added.length === 0) {
      syntax.reshape(patch, container, new Set(gone.map(({ key }) => key)), new Map());
      return;
    }
    const fresh = freshKeys(new Set(container.children?.keys()));
    const keyFor = ({ copyOf }: NewRecord): string | undefined =>
      container.type === "list"
        ? undefined
        : spelledKey(fresh(copyOf ? this.#record(copyOf).key : "record"), file);
    if (lastSection) {
      statements.cut(patch, gone);
      const lines = added.flatMap((record) => [
        "",
        ...this.#section(record, keyFor(record), lastSection),
      ]);
      statements.addAfter(patch, lastSection.statement, lines);
    } else {
      const members = added.map((record) => [keyFor(record) ?? [], record.text].flat().join(" = "));
      statements.edit(patch, container, gone, members);
    }
  }

  /** A new record under headers like `model`. Only the values of a table have a `key`. */
  #section({ text, copyOf }: NewRecord, key: string | undefined, model: Mention): string[] {
    if (copyOf) {
      const copy = text.replace(/\r?\n$/, "");
      return [key === undefined ? copy : withKey(copy, model.step, key)];
    }
    const { file, statements } = this.syntax;
    if (key === undefined) return [`[[${statements.path(model)}]]`, text];
    return [`[${file.slice(model.statement.keyStart, model.start)}${key}]`, text];
  }

  #record(row: number): TomlNode {
    return this.#records[row - 1] as TomlNode;
  }
}

/** These sections, with `key` at that step of each header. */
function withKey(sections: string, step: number, key: string): string {
  return parsed(sections).body[0].body.reduceRight((text, table) => {
    const [start, end] = table.key.keys[step]?.range ?? [];
    return text.slice(0, start) + key + text.slice(end);
  }, sections);
}
