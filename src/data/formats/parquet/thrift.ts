// Reads and writes Thrift's compact protocol, as Parquet's footer and page headers use it.
import { ByteWriter } from "hyparquet-writer/src/bytewriter.js";

// The libraries drop the types and the fields that they do not know; a footer that is
// written back must keep both.
export const types = {
  true: 1,
  false: 2,
  byte: 3,
  i16: 4,
  i32: 5,
  i64: 6,
  double: 7,
  binary: 8,
  list: 9,
  struct: 12,
};

type Thrift = boolean | bigint | Uint8Array | Struct | { type: number; items: Thrift[] };

/** Immutable: `with` and `without` give a new one. */
export class Struct {
  constructor(
    readonly fields: ReadonlyMap<number, readonly [type: number, value: Thrift]> = new Map(),
  ) {}

  number(id: number): number | undefined {
    const value = this.fields.get(id)?.[1];
    return typeof value === "bigint" ? Number(value) : undefined;
  }

  text(id: number): string | undefined {
    const value = this.fields.get(id)?.[1];
    return value instanceof Uint8Array ? Buffer.from(value).toString() : undefined;
  }

  struct(id: number): Struct | undefined {
    const value = this.fields.get(id)?.[1];
    return value instanceof Struct ? value : undefined;
  }

  list<T extends Thrift = Struct>(id: number): T[] {
    const value = this.fields.get(id)?.[1];
    return typeof value === "object" && "items" in value ? (value.items as T[]) : [];
  }

  with(id: number, type: number, value: Thrift | number | string): Struct {
    const held =
      typeof value === "number"
        ? BigInt(value)
        : typeof value === "string"
          ? Buffer.from(value)
          : value;
    return new Struct(new Map(this.fields).set(id, [type, held]));
  }

  withList(id: number, items: Thrift[], type = types.struct): Struct {
    return this.with(id, types.list, { type, items });
  }

  /** Changes a 64-bit count or offset, if it is there. */
  adjusted(id: number, change: (value: number) => number): Struct {
    const value = this.number(id);
    return value === undefined ? this : this.with(id, types.i64, change(value));
  }

  without(...ids: number[]): Struct {
    return new Struct(new Map([...this.fields].filter(([id]) => !ids.includes(id))));
  }
}

export class ThriftReader {
  constructor(
    private readonly bytes: Uint8Array,
    public at = 0,
  ) {}

  struct(depth = 0): Struct {
    const fields = new Map<number, [number, Thrift]>();
    let id = 0;
    for (let head = this.#byte(); head !== 0; head = this.#byte()) {
      id = head >> 4 ? id + (head >> 4) : Number(this.#signed());
      const type = head & 15;
      fields.set(id, [type, type <= types.false ? type === types.true : this.#value(type, depth)]);
    }
    return new Struct(fields);
  }

  #value(type: number, depth: number): Thrift {
    if (depth > 32) throw new Error("its metadata nests too deep");
    if (type <= types.byte) return this.#take(1);
    if (type <= types.i64) return this.#signed();
    if (type <= types.binary)
      return this.#take(type === types.double ? 8 : Number(this.#unsigned()));
    if (type === types.struct) return this.struct(depth + 1);
    if (type !== types.list) throw new Error("its metadata holds an unknown type");
    const head = this.#byte();
    const items: Thrift[] = [];
    const length = head >> 4 === 15 ? Number(this.#unsigned()) : head >> 4;
    while (items.length < length) items.push(this.#value(head & 15, depth + 1));
    return { type: head & 15, items };
  }

  #take(length: number): Uint8Array {
    this.at += length;
    if (this.at > this.bytes.length) throw new Error("its metadata is cut short");
    return this.bytes.subarray(this.at - length, this.at);
  }

  #byte(): number {
    return this.#take(1)[0] as number;
  }

  #unsigned(): bigint {
    let value = 0n;
    for (let shift = 0n; shift < 70n; shift += 7n) {
      const byte = this.#byte();
      value |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
    throw new Error("its metadata holds a number that never ends");
  }

  #signed(): bigint {
    const value = this.#unsigned();
    return (value >> 1n) ^ -(value & 1n);
  }
}

function write(writer: ByteWriter, type: number, value: Thrift): void {
  if (typeof value === "boolean") return;
  if (typeof value === "bigint") writer.appendZigZag(value);
  else if (value instanceof Uint8Array) {
    if (type === types.binary) writer.appendVarInt(value.length);
    writer.appendBytes(value);
  } else if (value instanceof Struct) {
    let last = 0;
    for (const [id, [fieldType, field]] of [...value.fields].sort(([a], [b]) => a - b)) {
      const near = id > last && id - last <= 15;
      writer.appendUint8(near ? ((id - last) << 4) | fieldType : fieldType);
      if (!near) writer.appendZigZag(id);
      write(writer, fieldType, field);
      last = id;
    }
    writer.appendUint8(0);
  } else {
    writer.appendUint8((Math.min(value.items.length, 15) << 4) | value.type);
    if (value.items.length >= 15) writer.appendVarInt(value.items.length);
    for (const item of value.items) write(writer, value.type, item);
  }
}

export function thriftBytes(struct: Struct): Uint8Array {
  const writer = new ByteWriter();
  write(writer, types.struct, struct);
  return writer.getBytes();
}
