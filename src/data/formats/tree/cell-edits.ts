// Sets, removes and renames the keys inside nested records.
import { ConflictingChanges, type NewValue } from "../../change.js";
import { unsupported } from "../faults.js";
import type { Patch } from "../patch.js";
import type { TreeColumn } from "./column.js";
import { KeyColumn } from "./key-column.js";
import type { Held, Node, Records, Syntax } from "./syntax.js";
import { compact, type Value } from "./value.js";

interface Reshaping {
  node: Node;
  dropped: Set<string>;
  added: Map<string, Value>;
}

/** Edits inside records. Keys that come and go wait for `finish`, since neighbours share their commas. */
export class CellEdits {
  readonly #reshapings = new Map<Syntax, Map<number, Reshaping>>();

  constructor(
    private readonly patch: Patch,
    private readonly records: Records,
  ) {}

  set(column: TreeColumn, row: number, newValue: NewValue): void {
    if (column instanceof KeyColumn) {
      column.rename(this.patch, row, newValue);
      return;
    }
    const { syntax } = this.records.at(row);
    const reason = column.cannotHold(row, newValue);
    if (reason) throw unsupported(syntax.file.name, reason);
    const node = column.find(row)?.node;
    const value = column.resolved(row, newValue);
    if (node && syntax.lacksNull && value.type === "null") this.unset(column, row);
    else if (!node)
      this.add({ syntax, node: column.homeIn(row) as Node }, column.keys.at(-1) as string, value);
    else if (node.type === value.type && compact(value) === compact(column.value(row)))
      this.patch.keep(syntax.file, node);
    else syntax.replace(this.patch, node, value);
  }

  unset(column: TreeColumn, row: number): void {
    if (column instanceof KeyColumn)
      throw unsupported(this.records.at(row).syntax.file.name, "a record cannot lack its key");
    const found = column.find(row);
    if (found)
      this.#reshaping(this.records.at(row).syntax, found.parent).dropped.add(
        found.keys.at(-1) as string,
      );
  }

  rename(column: TreeColumn, row: number, to: string): void {
    const found = column.find(row);
    if (!found) return;
    const { syntax } = this.records.at(row);
    if (found.parent.type === "list")
      throw unsupported(syntax.file.name, "an item of a list has no name");
    const key = found.keys.at(-1) as string;
    const above = column.field.slice(0, column.field.length - key.length);
    const name = to.startsWith(above) ? to.slice(above.length) : to;
    if (name === key) return;
    if (syntax.child(found.parent, name))
      throw unsupported(syntax.file.name, `record ${row} has a key "${name}" already`);
    syntax.rename(this.patch, found.parent, key, name);
  }

  add({ syntax, node }: Held, key: string, value: Value): void {
    const reason =
      node.type === "object" ? syntax.cannotHold(node, value, true) : "a record is not an object";
    if (reason) throw unsupported(syntax.file.name, reason);
    const { added } = this.#reshaping(syntax, node);
    const earlier = added.get(key);
    if (earlier && compact(earlier) !== compact(value))
      throw new ConflictingChanges(`two values for "${key}"`);
    added.set(key, value);
  }

  /** Forgets each container once it is edited, so that a change to every record can go one record at a time. */
  finish(): void {
    for (const [syntax, reshapings] of this.#reshapings) {
      for (const { node, dropped, added } of reshapings.values())
        syntax.reshape(this.patch, node, dropped, added);
    }
    this.#reshapings.clear();
  }

  #reshaping(syntax: Syntax, node: Node): Reshaping {
    const reshapings = this.#reshapings.get(syntax) ?? new Map<number, Reshaping>();
    const id = node.id ?? node.start;
    const reshaping = reshapings.get(id) ?? { node, dropped: new Set(), added: new Map() };
    this.#reshapings.set(syntax, reshapings.set(id, reshaping));
    return reshaping;
  }
}
