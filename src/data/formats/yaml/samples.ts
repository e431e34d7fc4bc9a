// Picks the few YAML records that show every field.
import type { YamlNode } from "./node.js";

function shapeOf({ type, entries, target, merged }: YamlNode): string {
  if (target) return shapeOf(target);
  if (type !== "object") return "";
  let shape = "{";
  for (const { key, value } of entries) shape += `${key.length}:${key}${shapeOf(value)}`;
  for (const source of merged) shape += shapeOf(source);
  return `${shape}}`;
}

/** The first row of each shape of record. Between them they have every field. */
export class Samples {
  readonly rows: number[] = [];
  readonly #shapes = new Set<string>();

  /** A record that is not given is taken for a new shape. */
  add(row: number, record: YamlNode | undefined): void {
    const shape = record && shapeOf(record);
    if (shape !== undefined && this.#shapes.has(shape)) return;
    if (shape !== undefined && this.#shapes.size < 1000) this.#shapes.add(shape);
    this.rows.push(row);
  }
}
