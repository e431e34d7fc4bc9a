// Rewrites the pages of a column chunk that a change touches.
import type { Splice } from "../../change.js";
import type { Range } from "../text-file.js";
import { type Block, byDictionary, type Chunk } from "./chunk.js";
import { type Slot, valuesOf } from "./dremel.js";
import { encodings, META } from "./ids.js";
import { dataPage, dictionaryPage, type Page } from "./pages.js";
import { lastUpTo } from "./pool.js";
import { type Summary, statisticsOf, summaryOf } from "./statistics.js";
import { type Struct, types } from "./thrift.js";

/** The new slots of some rows of a row group, from 0. A dropped row has none. */
export type NewRows = Map<number, readonly Slot[]>;

const summaries = new WeakMap<Block, Summary>();
const lookups = new WeakMap<Chunk, Map<Buffer | string, number>>();

function slotsIn(chunk: Chunk, { first, rows }: Block, changed?: NewRows): Slot[] {
  const slots: Slot[] = [];
  for (let row = first; row < first + rows; row++)
    for (const slot of changed?.get(row) ?? chunk.slotsOf(row)) slots.push(slot);
  return slots;
}

const deeper = (slot: Slot): Slot => ({ ...slot, definition: slot.definition + 1 });

/** Gives values their numbers in the dictionary. Those that it lacks are gathered in `fresh`. */
function coder(chunk: Chunk, fresh: Map<string, number>): (bytes: Buffer) => number {
  const values = chunk.dictionaryValues;
  const known = lookups.get(chunk) ?? new Map<Buffer | string, number>();
  if (known.size === 0)
    for (const [index, bytes] of values.entries())
      known.set(bytes, index).set(bytes.toString("latin1"), index);
  lookups.set(chunk, known);
  const byContent = (key: string): number => {
    if (!known.has(key) && !fresh.has(key)) fresh.set(key, values.length + fresh.size);
    return (known.get(key) ?? fresh.get(key)) as number;
  };
  return (bytes) => known.get(bytes) ?? byContent(bytes.toString("latin1"));
}

/**
 * Writes anew the pages that hold changed rows, and no others. A page that used the dictionary still does, since
 * readers take a categorical column's categories, and their order, from it. Where a required field `becomesOptional`,
 * every page is written anew, one level deeper.
 */
export function editChunk(
  chunk: Chunk,
  meta: Struct,
  changed: NewRows,
  added: readonly Slot[],
  becomesOptional: boolean,
): { splices: Splice[]; meta: Struct } {
  const { compression, blocks, dictionary } = chunk;
  const leaf = becomesOptional ? { ...chunk.leaf, level: chunk.leaf.level + 1 } : chunk.leaf;
  const touched = new Set(
    becomesOptional ? blocks : Array.from(changed.keys(), (row) => lastUpTo(blocks, row)),
  );
  if (added.length > 0) touched.add(blocks.at(-1) as Block);
  const splices: Splice[] = [];
  const fresh = new Map<string, number>();
  const used = new Set(meta.list<bigint>(META.encodings));
  let growth = 0;
  let storedGrowth = 0;
  const put = ({ start, end, size }: Range & { size: number }, page: Page): void => {
    splices.push({ start, end, bytes: page.bytes });
    growth += page.size - size;
    storedGrowth += page.bytes.length - (end - start);
  };
  const all = blocks.map((block) => {
    if (!touched.has(block)) {
      if (!summaries.has(block)) summaries.set(block, summaryOf(leaf, slotsIn(chunk, block)));
      return summaries.get(block) as Summary;
    }
    const given = slotsIn(chunk, block, changed).concat(block === blocks.at(-1) ? added : []);
    const slots = becomesOptional ? given.map(deeper) : given;
    const code = dictionary && byDictionary(block.encoding) ? coder(chunk, fresh) : undefined;
    const coded = code && {
      numbers: valuesOf(slots).map(code),
      encoding: block.encoding,
    };
    used.add(BigInt(encodings.rle)).add(BigInt(coded?.encoding ?? encodings.plain));
    put(
      block,
      slots.length > 0
        ? dataPage(leaf, compression, slots, coded)
        : { bytes: Buffer.alloc(0), size: 0 },
    );
    return summaryOf(leaf, slots);
  });
  if (dictionary && fresh.size > 0) {
    const values = chunk.dictionaryValues.concat(
      Array.from(fresh.keys(), (key) => Buffer.from(key, "latin1")),
    );
    put(dictionary, dictionaryPage(leaf, compression, values, dictionary.encoding));
  }
  const edited = meta
    .without(...META.summaries)
    .withList(META.encodings, [...used], types.i32)
    .adjusted(META.values, () => all.reduce((sum, { slots }) => sum + slots, 0))
    .adjusted(META.size, (size) => size + growth)
    .adjusted(META.storedSize, (size) => size + storedGrowth);
  const old = meta.struct(META.statistics);
  return {
    splices,
    meta: old ? edited.with(META.statistics, types.struct, statisticsOf(leaf, all, old)) : edited,
  };
}
