// Keeps Arrow's copy of the schema in step with a change of columns.
import type { Leaf } from "./schema.js";

export interface ColumnEdit {
  dropped: ReadonlySet<string>;
  renamed: ReadonlyMap<string, string>;
  added: readonly Leaf[];
}

// The places of fields in the tables of Arrow's Message.fbs and Schema.fbs.
const HEADER = 2;
const FIELDS = 1;
const METADATA = 2;
const NAME = 0;
const KEY = 0;
const VALUE = 1;

/** The member of Arrow's Type union, and the two numbers of its table: a bit width and a sign, or a precision. */
const arrowTypes: Record<string, [member: number, first: number, second: number]> = {
  INT64: [2, 64, 1],
  DOUBLE: [3, 2, 0],
  BYTE_ARRAY: [5, 0, 0],
  BOOLEAN: [6, 0, 0],
};

/** A FlatBuffer that only grows. Its pointers lead forward, so a value is changed by pointing at a new one. */
class Flat {
  constructor(public bytes: Buffer) {}

  follow(pointer: number): number {
    return pointer + this.bytes.readUInt32LE(pointer);
  }

  /** Where a table keeps one of its fields, if it has it. */
  slot(table: number, field: number): number | undefined {
    const layout = table - this.bytes.readInt32LE(table);
    const offset =
      4 + field * 2 < this.bytes.readUInt16LE(layout)
        ? this.bytes.readUInt16LE(layout + 4 + field * 2)
        : 0;
    return offset === 0 ? undefined : table + offset;
  }

  tables(pointer: number | undefined): number[] {
    if (pointer === undefined) return [];
    const list = this.follow(pointer);
    const tables: number[] = [];
    while (tables.length < this.bytes.readUInt32LE(list))
      tables.push(this.follow(list + 4 + tables.length * 4));
    return tables;
  }

  text(pointer: number | undefined): string {
    if (pointer === undefined) return "";
    const start = this.follow(pointer) + 4;
    return this.bytes.toString("utf8", start, start + this.bytes.readUInt32LE(start - 4));
  }

  append(bytes: Uint8Array): number {
    const start = Math.ceil(this.bytes.length / 8) * 8;
    this.bytes = Buffer.concat([this.bytes, Buffer.alloc(start - this.bytes.length), bytes]);
    return start;
  }

  point(pointer: number | undefined, target: number): void {
    if (pointer === undefined) throw new Error("its Arrow schema lacks a part");
    this.bytes.writeUInt32LE(target - pointer, pointer);
  }

  pointAtText(pointer: number | undefined, text: string): void {
    const bytes = Buffer.from(`\0\0\0\0${text}\0`);
    bytes.writeUInt32LE(bytes.length - 5);
    this.point(pointer, this.append(bytes));
  }
}

/** Appends a nullable Field with no children, and gives its place. */
function appendField(flat: Flat, { element }: Leaf): number {
  const [member, first, second] = arrowTypes[element.type ?? ""] as [number, number, number];
  const halves = [
    ...[16, 20, 4, 16, 17, 8, 0, 12], // 0: the Field's layout: name, nullable, kind of type, type, dictionary, children
    ...[16, 0, 0, 0, 20, 0, 28, 0, 1 | (member << 8), 0], // 16: the Field
    ...[8, 12, 4, 8], // 36: its type's layout
    ...[8, 0, first, 0, second, 0], // 44: its type
    ...[0, 0], // 56: no children
  ];
  const field = flat.append(Buffer.from(Uint16Array.from(halves).buffer)) + 16;
  flat.pointAtText(field + 4, element.name);
  return field;
}

/** Arrow takes time zones, categories and large types from this copy of the schema, but only while it fits the file. */
export function editedArrowSchema(
  base64: string,
  names: readonly string[],
  edit: ColumnEdit,
  editedPair: (key: string, text: string) => string,
): string {
  const message = Buffer.from(base64, "base64");
  const start = message.readInt32LE(0) === -1 ? 8 : 4;
  const original = message.subarray(start);
  const flat = new Flat(Buffer.from(original));
  const schema = flat.follow(flat.slot(flat.follow(0), HEADER) ?? -1);
  const fields = flat.tables(flat.slot(schema, FIELDS));
  if (fields.length !== names.length) throw new Error("its Arrow schema does not fit its columns");
  const kept = names.flatMap((name, index) =>
    edit.dropped.has(name) ? [] : { name, field: fields[index] as number },
  );
  const count = kept.length + edit.added.length;
  const list = flat.append(Buffer.alloc(4 + count * 4));
  flat.bytes.writeUInt32LE(count, list);
  flat.point(flat.slot(schema, FIELDS), list);
  // The new list can only point forward, so the fields that stay are taken from a second copy after it.
  const copy = flat.append(original);
  const tables = [
    ...kept.map(({ field }) => copy + field),
    ...edit.added.map((leaf) => appendField(flat, leaf)),
  ];
  for (const [index, table] of tables.entries()) flat.point(list + 4 + index * 4, table);
  for (const { name, field } of kept) {
    const to = edit.renamed.get(name);
    if (to !== undefined) flat.pointAtText(flat.slot(copy + field, NAME), to);
  }
  for (const pair of flat.tables(flat.slot(schema, METADATA))) {
    const text = flat.text(flat.slot(pair, VALUE));
    const value = editedPair(flat.text(flat.slot(pair, KEY)), text);
    if (value !== text) flat.pointAtText(flat.slot(pair, VALUE), value);
  }
  const head = Buffer.from(message.subarray(0, start));
  head.writeUInt32LE(flat.append(new Uint8Array()), start - 4);
  return Buffer.concat([head, flat.bytes]).toString("base64");
}
