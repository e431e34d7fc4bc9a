// Writes a Parquet file's footer after an edit.
import type { Splice } from "../../change.js";
import { rangeOf } from "./chunk.js";
import type { ParquetFile } from "./file.js";
import { CHUNK, FILE, GROUP, META } from "./ids.js";
import { lastUpTo } from "./pool.js";
import { type Struct, thriftBytes, types } from "./thrift.js";

export function cutOf(meta: Struct): Splice {
  return { ...rangeOf(meta), bytes: new Uint8Array() };
}

/** From an offset in the original to the same place once it is spliced. */
function mover(splices: readonly Splice[]): (offset: number) => number {
  const steps = [{ first: 0, growth: 0 }];
  for (const { start, end, bytes } of splices.toSorted((a, b) => a.start - b.start)) {
    steps.push({ first: end, growth: (steps.at(-1)?.growth ?? 0) + bytes.length - (end - start) });
  }
  return (offset) => offset + lastUpTo(steps, offset).growth;
}

function movedChunk(chunk: Struct, moved: (offset: number) => number): Struct {
  const offsets = [META.dataOffset, META.indexOffset, META.dictionaryOffset, META.bloomOffset];
  const meta = offsets.reduce(
    (struct, id) => struct.adjusted(id, moved),
    chunk.struct(CHUNK.meta) as Struct,
  );
  // A page index is optional, and holds offsets and bounds that an edit makes untrue.
  return chunk
    .without(...CHUNK.pageIndexes)
    .adjusted(CHUNK.offset, moved)
    .with(CHUNK.meta, types.struct, meta);
}

/** Adds the splice that writes the footer, with every count and offset made true. `tail` goes where it started. */
export function withFooter(
  file: ParquetFile,
  footer: Struct,
  groups: readonly Struct[],
  splices: readonly Splice[],
  tail: readonly Uint8Array[] = [],
): Splice[] {
  const moved = mover(splices);
  const placed = groups.map((group, ordinal) => {
    const chunks = group.list(GROUP.columns).map((chunk) => movedChunk(chunk, moved));
    const metas = chunks.map((chunk) => chunk.struct(CHUNK.meta) as Struct);
    const total = (id: number) => (): number =>
      metas.reduce((sum, meta) => sum + (meta.number(id) ?? 0), 0);
    return (group.fields.has(GROUP.ordinal) ? group.with(GROUP.ordinal, types.i16, ordinal) : group)
      .withList(GROUP.columns, chunks)
      .adjusted(GROUP.offset, () => rangeOf(metas[0] as Struct).start)
      .adjusted(GROUP.size, total(META.size))
      .adjusted(GROUP.storedSize, total(META.storedSize));
  });
  const rows = groups.reduce((sum, group) => sum + (group.number(GROUP.rows) ?? 0), 0);
  const body = thriftBytes(footer.withList(FILE.groups, placed).with(FILE.rows, types.i64, rows));
  const length = Buffer.alloc(4);
  length.writeUInt32LE(body.length);
  return [
    ...splices,
    {
      start: file.footerStart,
      end: file.bytes.length - 4,
      bytes: Buffer.concat([...tail, body, length]),
    },
  ];
}
