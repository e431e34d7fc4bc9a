// Converts between a nested value and the levelled slots that Parquet stores it in.
import { shortened } from "../../../base/text.js";
import { compact, type Scalar, type Value } from "../tree/value.js";
import type { Leaf, Shape } from "./schema.js";

/** One stored entry of a column. It has bytes only where it is defined all the way down. */
export interface Slot {
  repetition: number;
  definition: number;
  bytes?: Buffer;
}

export function valuesOf(slots: readonly Slot[]): Buffer[] {
  return slots.map(({ bytes }) => bytes).filter((bytes) => bytes !== undefined);
}

/** A value that a column's type has no room for. */
export class Misfit extends Error {}

export const none: Scalar = { type: "null", text: "" };

const kindOf = ({ cell, width }: Leaf): string => `${cell.name}/${width}`;

export function scalarOf(leaf: Leaf, bytes: Buffer): Scalar {
  return {
    type: leaf.cell.type,
    text: leaf.cell.read(bytes),
    stored: { kind: kindOf(leaf), bytes },
  };
}

/** Builds one record's value of a field from the slots of its leaves. */
export function assemble(field: Shape, slotsOf: (leaf: Leaf) => readonly Slot[]): Value {
  const pending = new Map(field.leaves.map((leaf) => [leaf, slotsOf(leaf).toReversed()]));
  const next = ({ leaves }: Shape): Slot | undefined => pending.get(leaves[0] as Leaf)?.at(-1);
  const take = (shape: Shape): Value => {
    const { definition = -1, bytes } = next(shape) ?? {};
    if (shape.kind === "object" && definition >= shape.level) {
      return {
        type: "object",
        entries: new Map(Array.from(shape.fields, ([name, inner]) => [name, take(inner)])),
      };
    }
    if (shape.kind === "list" && definition > shape.level) {
      const items = [take(shape.item)];
      while (next(shape)?.repetition === shape.repetition) items.push(take(shape.item));
      return { type: "list", items };
    }
    for (const leaf of shape.leaves) pending.get(leaf)?.pop();
    if (definition < shape.level) return none;
    return shape.kind === "leaf" ? scalarOf(shape, bytes as Buffer) : { type: "list", items: [] };
  };
  return take(field);
}

function bytesOf(leaf: Leaf, value: Value): Buffer | undefined {
  if (!("text" in value)) return undefined;
  if (value.stored?.kind === kindOf(leaf)) return value.stored.bytes;
  const fits = (type: Scalar["type"]): string => (type === "date" ? "text" : type);
  return fits(value.type) === fits(leaf.cell.type) ? leaf.cell.write(value.text) : undefined;
}

/** The reverse of `assemble`. Throws a Misfit. */
export function shred(field: Shape, whole: Value): Map<Leaf, Slot[]> {
  const slots = new Map(field.leaves.map((leaf) => [leaf, [] as Slot[]]));
  const put = (shape: Shape, value: Value, repetition: number): void => {
    const end = (definition: number, bytes?: Buffer): void => {
      for (const leaf of shape.leaves) slots.get(leaf)?.push({ repetition, definition, bytes });
    };
    const misfit = (holds: string): Misfit =>
      new Misfit(`holds ${holds}, and ${shortened(compact(value), 40)} is not one`);
    if (value.type === "null") {
      if (!shape.nullable) throw new Misfit("is declared required, so it has no null");
      end(shape.level - 1);
    } else if (shape.kind === "leaf") {
      const bytes = bytesOf(shape, value);
      if (!bytes) throw misfit(shape.cell.name);
      end(shape.level, bytes);
    } else if (shape.kind === "list") {
      if (value.type !== "list") throw misfit("lists");
      if (value.items.length === 0) end(shape.level);
      for (const [index, item] of value.items.entries())
        put(shape.item, item, index === 0 ? repetition : shape.repetition);
    } else {
      if (
        value.type !== "object" ||
        [...value.entries.keys()].some((key) => !shape.fields.has(key))
      ) {
        throw misfit(`objects with the keys ${[...shape.fields.keys()].join(", ")}`);
      }
      for (const [name, inner] of shape.fields)
        put(inner, value.entries.get(name) ?? none, repetition);
    }
  };
  put(field, whole, 0);
  return slots;
}
