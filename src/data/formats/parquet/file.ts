// Reads a Parquet file's footer, and its values on demand.
import { parquetMetadata, parquetSchema } from "hyparquet";
import { CompressionCodecs } from "hyparquet/src/constants.js";
import { GatespikeError, messageOf } from "../../../base/errors.js";
import { invalid } from "../faults.js";
import type { Value } from "../tree/value.js";
import { Chunk, rangeOf } from "./chunk.js";
import { type Compression, compressions } from "./compression.js";
import { assemble } from "./dremel.js";
import { CHUNK, FILE, GROUP, META } from "./ids.js";
import { lastUpTo } from "./pool.js";
import { type Leaf, type Shape, shapesOf } from "./schema.js";
import { type Struct, ThriftReader } from "./thrift.js";

/** `first` counts the file's records from 0. */
export interface Group {
  first: number;
  rows: number;
  struct: Struct;
  metas: Struct[];
  chunks: Chunk[];
}

/** A Parquet file. A column of a row group is unpacked when it is first asked for. */
export class ParquetFile {
  readonly footerStart: number;
  readonly footer: Struct;
  readonly fields: ReadonlyMap<string, Shape>;
  readonly groups: Group[] = [];
  rows = 0;

  constructor(
    readonly name: string,
    private readonly shownAs: string,
    readonly bytes: Buffer,
  ) {
    const magic = bytes.subarray(-4).toString("latin1");
    if (magic === "PARE") throw invalid(shownAs, "it is encrypted. Measure a decrypted copy.");
    if (magic !== "PAR1" || bytes.length < 12) {
      throw invalid(
        shownAs,
        "it does not end as a Parquet file does. Copy it again in full, or set `format` on the corpus.",
      );
    }
    this.footerStart = bytes.length - 8 - bytes.readUInt32LE(bytes.length - 8);
    this.footer = this.#reading(() =>
      new ThriftReader(bytes.subarray(Math.max(0, this.footerStart), -8)).struct(),
    );
    if (this.footer.fields.has(FILE.encryption))
      throw invalid(shownAs, "it is encrypted. Measure a decrypted copy.");
    this.fields = this.#reading(() =>
      shapesOf(parquetSchema(parquetMetadata(bytes, { geoparquet: false }))),
    );
    this.#reading(() => this.#listGroups());
    // DuckDB marks a column as required just because it has no null. Given one, it would have written it.
    if (this.footer.text(FILE.writer)?.startsWith("DuckDB"))
      for (const field of this.fields.values()) field.nullable = true;
  }

  /** `row` counts from 1, as everywhere outside a row group. */
  groupOf(row: number): Group {
    return lastUpTo(this.groups, row - 1);
  }

  chunk(group: Group, leaf: Leaf): Chunk {
    const meta = group.metas[leaf.index] as Struct;
    group.chunks[leaf.index] ??= this.#reading(
      () => new Chunk(leaf, this.compressionOf(meta), this.bytes, meta, group.rows),
    );
    return group.chunks[leaf.index] as Chunk;
  }

  /** The value of a top-level field. */
  value(field: Shape, row: number): Value {
    const group = this.groupOf(row);
    return this.#reading(() =>
      assemble(field, (leaf) => this.chunk(group, leaf).slotsOf(row - 1 - group.first)),
    );
  }

  compressionOf(meta: Struct): Compression {
    const codec = CompressionCodecs[meta.number(META.codec) ?? -1] ?? "an unknown codec";
    const compression = compressions[codec];
    if (compression) return compression;
    throw invalid(
      this.shownAs,
      `it is compressed with ${codec}. Write it with snappy, gzip, zstd, brotli or lz4.`,
    );
  }

  #listGroups(): void {
    const leaves = [...this.fields.values()].flatMap((field) => field.leaves);
    for (const struct of this.footer.list(FILE.groups)) {
      const chunks = struct.list(GROUP.columns);
      if (chunks.some((chunk) => chunk.text(CHUNK.path)))
        throw new Error("its columns lie in other files");
      const metas = chunks.flatMap((chunk) => chunk.struct(CHUNK.meta) ?? []);
      const rows = struct.number(GROUP.rows) ?? -1;
      if (metas.length !== leaves.length || rows < 0)
        throw new Error("a row group does not fit the schema");
      for (const meta of rows > 0 ? metas : []) {
        this.compressionOf(meta);
        const { start, end } = rangeOf(meta);
        if (start < 4 || end < start || end > this.footerStart)
          throw new Error("a column lies outside the file");
        if ((meta.number(META.values) ?? 0) < rows)
          throw new Error("a column has fewer values than records");
      }
      if (rows > 0) this.groups.push({ first: this.rows, rows, struct, metas, chunks: [] });
      this.rows += rows;
    }
    if (this.rows !== this.footer.number(FILE.rows))
      throw new Error("its row groups do not add up to its records");
  }

  #reading<T>(step: () => T): T {
    try {
      return step();
    } catch (error) {
      if (error instanceof GatespikeError) throw error;
      throw invalid(
        this.shownAs,
        `this Parquet file cannot be read: ${messageOf(error)}. Write it again.`,
        { cause: error },
      );
    }
  }
}
