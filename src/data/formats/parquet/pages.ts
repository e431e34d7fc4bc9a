// Writes Parquet's data and dictionary pages.
import { ByteWriter } from "hyparquet-writer/src/bytewriter.js";
import { writeRleBitPackedHybrid } from "hyparquet-writer/src/encoding.js";
import { bitsFor } from "./chunk.js";
import type { Compression } from "./compression.js";
import { type Slot, valuesOf } from "./dremel.js";
import { DATA, encodings, PAGE, pageTypes } from "./ids.js";
import type { Leaf } from "./schema.js";
import { Struct, thriftBytes, types } from "./thrift.js";

/** A page with its header, and its size unpacked. */
export interface Page {
  bytes: Buffer;
  size: number;
}

function writePlain(writer: ByteWriter, leaf: Leaf, values: readonly Buffer[]): void {
  if (leaf.element.type === "BOOLEAN") {
    const bits = new Uint8Array(Math.ceil(values.length / 8));
    for (const [at, [bit = 0]] of values.entries())
      bits[at >> 3] = (bits[at >> 3] as number) | (bit << (at & 7));
    writer.appendBytes(bits);
    return;
  }
  for (const value of values) {
    if (leaf.width === 0) writer.appendUint32(value.length);
    writer.appendBytes(value);
  }
}

function pageOf(body: Uint8Array, compression: Compression, type: number, detail: Struct): Page {
  const packed = compression.pack(body);
  const header = thriftBytes(
    new Struct()
      .with(PAGE.type, types.i32, type)
      .with(PAGE.size, types.i32, body.length)
      .with(PAGE.storedSize, types.i32, packed.length)
      .with(type === pageTypes.data ? PAGE.data : PAGE.dictionary, types.struct, detail),
  );
  return { bytes: Buffer.concat([header, packed]), size: header.length + body.length };
}

function detailOf(count: number, encoding: number): Struct {
  return new Struct().with(DATA.values, types.i32, count).with(DATA.encoding, types.i32, encoding);
}

export function dictionaryPage(
  leaf: Leaf,
  compression: Compression,
  values: readonly Buffer[],
  encoding: number,
): Page {
  const writer = new ByteWriter();
  writePlain(writer, leaf, values);
  return pageOf(
    writer.getBytes(),
    compression,
    pageTypes.dictionary,
    detailOf(values.length, encoding),
  );
}

/** With `coded`, the values are written as those numbers in the dictionary. */
export function dataPage(
  leaf: Leaf,
  compression: Compression,
  slots: readonly Slot[],
  coded?: { numbers: number[]; encoding: number },
): Page {
  const writer = new ByteWriter();
  for (const [level, highest] of [
    ["repetition", leaf.repetition],
    ["definition", leaf.level],
  ] as const) {
    if (highest === 0) continue;
    const levels = new ByteWriter();
    writer.appendUint32(
      writeRleBitPackedHybrid(
        levels,
        slots.map((slot) => slot[level]),
        bitsFor(highest),
      ),
    );
    writer.appendBytes(levels.getBytes());
  }
  if (coded) {
    const width = bitsFor(coded.numbers.reduce((highest, number) => Math.max(highest, number), 1));
    writer.appendUint8(width);
    writeRleBitPackedHybrid(writer, coded.numbers, width);
  } else writePlain(writer, leaf, valuesOf(slots));
  const detail = detailOf(slots.length, coded?.encoding ?? encodings.plain)
    .with(DATA.definitionEncoding, types.i32, encodings.rle)
    .with(DATA.repetitionEncoding, types.i32, encodings.rle);
  return pageOf(writer.getBytes(), compression, pageTypes.data, detail);
}
