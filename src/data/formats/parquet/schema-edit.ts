// Drops, renames and adds the columns of a Parquet file.
import type { SchemaElement } from "hyparquet";
import { ParquetTypes } from "hyparquet/src/constants.js";
import type { Splice } from "../../change.js";
import { unsupported } from "../faults.js";
import type { Scalar, Value } from "../tree/value.js";
import { shred } from "./dremel.js";
import type { Group, ParquetFile } from "./file.js";
import { cutOf, withFooter } from "./footer.js";
import { CHUNK, ELEMENT, encodings, FILE, GROUP, META } from "./ids.js";
import { editedMetadata } from "./metadata.js";
import { dataPage } from "./pages.js";
import { type Leaf, leafOf, type Shape } from "./schema.js";
import { Struct, types } from "./thrift.js";

/** Changes to top-level columns, by name. */
export interface SchemaEdit {
  dropped: Set<string>;
  renamed: Map<string, string>;
  added: Map<string, Value>;
}

const optional = 1;
const empty = new Struct();

function newLeaf(file: ParquetFile, name: string, value: Value): Leaf {
  if (!("text" in value))
    throw unsupported(file.name, "a new Parquet column holds text, numbers or booleans");
  const physical: Partial<Record<Scalar["type"], SchemaElement["type"]>> = {
    number: "DOUBLE",
    boolean: "BOOLEAN",
  };
  const type =
    value.type === "number" && /^-?\d{1,18}$/.test(value.text)
      ? "INT64"
      : (physical[value.type] ?? "BYTE_ARRAY");
  return leafOf({ name, type }, -1, 1, 0, true);
}

const typeNumber = ({ element }: Leaf): number =>
  ParquetTypes.indexOf(element.type ?? "BYTE_ARRAY");

function elementOf(leaf: Leaf): Struct {
  const element = empty
    .with(ELEMENT.type, types.i32, typeNumber(leaf))
    .with(ELEMENT.repetition, types.i32, optional)
    .with(ELEMENT.name, types.binary, leaf.element.name);
  // Text is the first converted type, and the first logical one.
  return leaf.width > 0
    ? element
    : element
        .with(ELEMENT.converted, types.i32, 0)
        .with(ELEMENT.logical, types.struct, empty.with(1, types.struct, empty));
}

function editedElements(
  { footer }: ParquetFile,
  edit: SchemaEdit,
  added: readonly Leaf[],
): Struct[] {
  const [root = empty, ...rest] = footer.list(FILE.schema);
  const kept: Struct[] = [];
  let inside = 0;
  let top = "";
  for (const element of rest) {
    const isTop = inside === 0;
    if (isTop) top = element.text(ELEMENT.name) ?? "";
    inside += (element.number(ELEMENT.children) ?? 0) - Number(!isTop);
    if (edit.dropped.has(top)) continue;
    kept.push(
      isTop ? element.with(ELEMENT.name, types.binary, edit.renamed.get(top) ?? top) : element,
    );
  }
  const count = (root.number(ELEMENT.children) ?? 0) - edit.dropped.size + added.length;
  return [root.with(ELEMENT.children, types.i32, count), ...kept, ...added.map(elementOf)];
}

/** The footer, with these top-level fields marked as optional. */
export function withOptional({ footer, fields }: ParquetFile, made: ReadonlySet<Shape>): Struct {
  if (made.size === 0) return footer;
  const [root = empty, ...rest] = footer.list(FILE.schema);
  let inside = 0;
  const elements = rest.map((element) => {
    const isTop = inside === 0;
    inside += (element.number(ELEMENT.children) ?? 0) - Number(!isTop);
    const field = isTop && fields.get(element.text(ELEMENT.name) ?? "");
    return field && made.has(field)
      ? element.with(ELEMENT.repetition, types.i32, optional)
      : element;
  });
  return footer.withList(FILE.schema, [root, ...elements]);
}

function renamedChunk(chunk: Struct, { renamed }: SchemaEdit): Struct {
  const meta = chunk.struct(CHUNK.meta) as Struct;
  const [top = new Uint8Array(), ...rest] = meta.list<Uint8Array>(META.path);
  const name = renamed.get(Buffer.from(top).toString());
  return name === undefined
    ? chunk
    : chunk.with(
        CHUNK.meta,
        types.struct,
        meta.withList(META.path, [Buffer.from(name), ...rest], types.binary),
      );
}

/** Writes a new column's one page at the end of `tail`. */
function newChunk(
  file: ParquetFile,
  group: Group,
  leaf: Leaf,
  value: Value,
  tail: Uint8Array[],
): Struct {
  const like = group.metas[0] as Struct;
  const page = dataPage(
    leaf,
    file.compressionOf(like),
    new Array(group.rows).fill(shred(leaf, value).get(leaf)?.[0]),
  );
  const offset = tail.reduce((sum, { length }) => sum + length, file.footerStart);
  tail.push(page.bytes);
  const meta = empty
    .with(META.type, types.i32, typeNumber(leaf))
    .withList(META.encodings, [BigInt(encodings.plain), BigInt(encodings.rle)], types.i32)
    .withList(META.path, [Buffer.from(leaf.element.name)], types.binary)
    .with(META.codec, types.i32, like.number(META.codec) ?? 0)
    .with(META.values, types.i64, group.rows)
    .with(META.size, types.i64, page.size)
    .with(META.storedSize, types.i64, page.bytes.length)
    .with(META.dataOffset, types.i64, offset);
  return empty.with(CHUNK.offset, types.i64, 0).with(CHUNK.meta, types.struct, meta);
}

export function editSchema(file: ParquetFile, edit: SchemaEdit): Splice[] {
  const kept = [...file.fields.keys()].filter((name) => !edit.dropped.has(name));
  const names = [...kept.map((name) => edit.renamed.get(name) ?? name), ...edit.added.keys()];
  if (kept.length === 0) throw unsupported(file.name, "a Parquet file needs at least one column");
  if (new Set(names).size < names.length)
    throw unsupported(file.name, "two Parquet columns cannot share a name");
  const gone = new Set(
    [...edit.dropped].flatMap(
      (name) => file.fields.get(name)?.leaves.map(({ index }) => index) ?? [],
    ),
  );
  const stays = (_: unknown, index: number): boolean => !gone.has(index);
  const added = Array.from(edit.added, ([name, value]) => ({
    leaf: newLeaf(file, name, value),
    value,
  }));
  const leaves = added.map(({ leaf }) => leaf);
  const tail: Uint8Array[] = [];
  const groups = file.groups.map((group) => {
    const chunks = group.struct
      .list(GROUP.columns)
      .filter(stays)
      .map((chunk) => renamedChunk(chunk, edit));
    chunks.push(...added.map(({ leaf, value }) => newChunk(file, group, leaf, value, tail)));
    return (gone.size > 0 ? group.struct.without(GROUP.sorting) : group.struct).withList(
      GROUP.columns,
      chunks,
    );
  });
  let footer = file.footer.withList(FILE.schema, editedElements(file, edit, leaves));
  if (footer.fields.has(FILE.metadata))
    footer = footer.withList(FILE.metadata, editedMetadata(file, { ...edit, added: leaves }));
  if (footer.fields.has(FILE.columnOrders)) {
    const byType = empty.with(1, types.struct, empty);
    footer = footer.withList(FILE.columnOrders, [
      ...footer.list(FILE.columnOrders).filter(stays),
      ...added.map(() => byType),
    ]);
  }
  const cuts = file.groups.flatMap(({ metas }) =>
    metas.filter((_, index) => gone.has(index)).map(cutOf),
  );
  return withFooter(file, footer, groups, cuts, tail);
}
