// Turns a Parquet schema into the fields that users name.
import type { SchemaElement, SchemaTree } from "hyparquet";
import { type CellType, cellTypeOf, widthOf } from "./cell-types.js";

interface Common {
  /** The definition level at which it is not null. */
  level: number;
  nullable: boolean;
  leaves: Leaf[];
}

/** A column as it is stored. `index` is its place in each row group. */
export interface Leaf extends Common {
  kind: "leaf";
  index: number;
  element: SchemaElement;
  cell: CellType;
  width: number;
  repetition: number;
}

/** A field as users see it. A map is a list of objects with a key and a value. */
export type Shape =
  | Leaf
  | (Common & { kind: "object"; fields: Map<string, Shape> })
  | (Common & { kind: "list"; item: Shape; repetition: number });

export function leafOf(
  element: SchemaElement,
  index: number,
  level: number,
  repetition: number,
  nullable: boolean,
): Leaf {
  const leaf: Leaf = {
    kind: "leaf",
    index,
    element,
    cell: cellTypeOf(element),
    width: widthOf(element),
    level,
    repetition,
    nullable,
    leaves: [],
  };
  leaf.leaves.push(leaf);
  return leaf;
}

/** The top-level fields of a schema. */
export function shapesOf(root: SchemaTree): Map<string, Shape> {
  let count = 0;
  const listOf = (item: Shape, level: number, repetition: number, nullable: boolean): Shape => ({
    kind: "list",
    item,
    level,
    repetition,
    nullable,
    leaves: item.leaves,
  });
  const fieldsOf = (
    { children }: SchemaTree,
    level: number,
    repetition: number,
  ): Map<string, Shape> => {
    const fields = new Map(
      children.map((child) => [child.element.name, field(child, level, repetition)]),
    );
    if (fields.size < children.length) throw new Error("two of its columns have one name");
    return fields;
  };
  const field = (node: SchemaTree, level: number, repetition: number): Shape => {
    const kind = node.element.repetition_type;
    if (kind === "REPEATED")
      return listOf(present(node, level + 1, repetition + 1, false), level, repetition + 1, false);
    return present(node, kind === "OPTIONAL" ? level + 1 : level, repetition, kind === "OPTIONAL");
  };
  const present = (
    node: SchemaTree,
    level: number,
    repetition: number,
    nullable: boolean,
  ): Shape => {
    const { element, children } = node;
    const [repeated] = children;
    if (level > 255) throw new Error("its columns nest past the limit of 255 levels");
    if (!repeated && !element.type) throw new Error(`the column "${element.name}" has no type`);
    if (!repeated) return leafOf(element, count++, level, repetition, nullable);
    const kind = element.logical_type?.type ?? element.converted_type ?? "";
    if (
      /^(LIST|MAP)/.test(kind) &&
      children.length === 1 &&
      repeated.element.repetition_type === "REPEATED"
    ) {
      // Older writers leave out the middle one of a list's three levels.
      const [inner] =
        kind === "LIST" &&
        repeated.children.length === 1 &&
        !/^array$|_tuple$/.test(repeated.element.name)
          ? repeated.children
          : [];
      const item = inner
        ? field(inner, level + 1, repetition + 1)
        : present(repeated, level + 1, repetition + 1, false);
      return listOf(item, level, repetition + 1, nullable);
    }
    const fields = fieldsOf(node, level, repetition);
    return {
      kind: "object",
      fields,
      level,
      nullable,
      leaves: [...fields.values()].flatMap(({ leaves }) => leaves),
    };
  };
  return fieldsOf(root, 0, 0);
}

export function leafPaths(fields: ReadonlyMap<string, Shape>): string[] {
  return [...fields].flatMap(([name, shape]) =>
    shape.kind === "object" ? leafPaths(shape.fields).map((path) => `${name}.${path}`) : [name],
  );
}

/** Follows a dotted path. A name that holds a dot wins over a longer way round. */
export function resolve(
  stepInto: (key: string) => Shape | undefined,
  path: string,
): { keys: string[]; shape: Shape } | undefined {
  const parts = path.split(".");
  for (let taken = parts.length; taken > 0; taken--) {
    const key = parts.slice(0, taken).join(".");
    const shape = stepInto(key);
    if (shape && taken === parts.length) return { keys: [key], shape };
    if (!shape || shape.kind === "leaf") continue;
    const next = (name: string): Shape | undefined =>
      shape.kind === "object"
        ? shape.fields.get(name)
        : /^\d+$/.test(name)
          ? shape.item
          : undefined;
    const found = resolve(next, parts.slice(taken).join("."));
    if (found) return { keys: [key, ...found.keys], shape: found.shape };
  }
  return undefined;
}
