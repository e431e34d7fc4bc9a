// The codecs of Parquet pages.
import { brotliDecompressSync, gunzipSync, gzipSync } from "node:zlib";
import { decompress } from "fzstd";
import { snappyUncompress } from "hyparquet/src/snappy.js";
import { decompressLz4, decompressLz4Raw } from "hyparquet-compressors";
import { snappyCompress } from "hyparquet-writer/src/snappy.js";

export interface Compression {
  unpack(bytes: Uint8Array, size: number): Uint8Array;
  pack(bytes: Uint8Array): Uint8Array;
}

function littleEndian(value: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  bytes.writeUIntLE(value, 0, length);
  return bytes;
}

// zlib's output differs between machines, and Node 20 cannot write zstd. Each format has blocks that are merely
// stored, which every reader takes, and which make an edit the same everywhere.
function stored(
  bytes: Uint8Array,
  header: (length: number, first: boolean, last: boolean) => Uint8Array,
): Uint8Array[] {
  const parts: Uint8Array[] = [];
  for (let at = 0; at === 0 || at < bytes.length; at += 0xffff) {
    const block = bytes.subarray(at, at + 0xffff);
    parts.push(header(block.length, at === 0, at + block.length === bytes.length), block);
  }
  return parts;
}

/** An LZ4 block of literal bytes alone. A length of 15 or more goes on in bytes that add up to it. */
function lz4Literals(bytes: Uint8Array): Buffer {
  const rest = bytes.length - 15;
  if (rest < 0) return Buffer.concat([Buffer.of(bytes.length << 4), bytes]);
  const length = [Buffer.alloc(Math.floor(rest / 255), 255), Buffer.of(rest % 255)];
  return Buffer.concat([Buffer.of(0xf0), ...length, bytes]);
}

/** Hadoop puts each LZ4 block after its two sizes, and its readers take a block of up to 256 KiB. */
function hadoopLz4(bytes: Uint8Array): Buffer {
  const frames: Uint8Array[] = [];
  for (let at = 0; at < bytes.length; at += 0xffff) {
    const piece = bytes.subarray(at, at + 0xffff);
    const block = lz4Literals(piece);
    frames.push(
      littleEndian(piece.length, 4).reverse(),
      littleEndian(block.length, 4).reverse(),
      block,
    );
  }
  return Buffer.concat(frames);
}

export const compressions: Record<string, Compression | undefined> = {
  UNCOMPRESSED: { unpack: (bytes) => bytes, pack: (bytes) => bytes },
  SNAPPY: {
    unpack(bytes, size) {
      const page = new Uint8Array(size);
      snappyUncompress(bytes, page);
      return page;
    },
    pack: snappyCompress,
  },
  GZIP: {
    unpack: (bytes, size) => gunzipSync(bytes, { maxOutputLength: size }),
    pack: (bytes) =>
      Buffer.concat([
        Buffer.from("1f8b08000000000000ff", "hex"),
        ...stored(bytes, (length, _, last) =>
          littleEndian(Number(last) + length * 2 ** 8 + (0xffff - length) * 2 ** 24, 5),
        ),
        gzipSync(bytes, { level: 0 }).subarray(-8),
      ]),
  },
  BROTLI: {
    unpack: (bytes, size) => brotliDecompressSync(bytes, { maxOutputLength: size }),
    pack: (bytes) =>
      Buffer.concat([
        ...stored(bytes, (length, first) =>
          littleEndian((((length - 1) << 3) | (1 << 19)) << Number(first), 3),
        ),
        Buffer.of(3),
      ]),
  },
  LZ4: { unpack: decompressLz4, pack: hadoopLz4 },
  LZ4_RAW: { unpack: decompressLz4Raw, pack: lz4Literals },
  ZSTD: {
    unpack: (bytes) => decompress(bytes),
    pack: (bytes) =>
      Buffer.concat([
        Buffer.from("28b52ffda0", "hex"),
        littleEndian(bytes.length, 4),
        ...stored(bytes, (length, _, last) => littleEndian((length << 3) | Number(last), 3)),
      ]),
  },
};
