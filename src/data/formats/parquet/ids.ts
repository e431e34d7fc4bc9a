// The numbers that parquet.thrift gives to fields and to the members of its enums.
export const FILE = {
  schema: 2,
  rows: 3,
  groups: 4,
  metadata: 5,
  writer: 6,
  columnOrders: 7,
  encryption: 8,
};
export const ELEMENT = { type: 1, repetition: 3, name: 4, children: 5, converted: 6, logical: 10 };
export const GROUP = {
  columns: 1,
  size: 2,
  rows: 3,
  sorting: 4,
  offset: 5,
  storedSize: 6,
  ordinal: 7,
};
export const CHUNK = { path: 1, offset: 2, meta: 3, pageIndexes: [4, 5, 6, 7] };
export const META = {
  type: 1,
  encodings: 2,
  path: 3,
  codec: 4,
  values: 5,
  size: 6,
  storedSize: 7,
  dataOffset: 9,
  indexOffset: 10,
  dictionaryOffset: 11,
  statistics: 12,
  bloomOffset: 14,
  /** Page counts, the Bloom filter, size and geospatial statistics: optional, and untrue once values change. */
  summaries: [13, 14, 15, 16, 17],
};
export const STATISTICS = { oldMax: 1, oldMin: 2, nulls: 3, max: 5, min: 6 };
export const PAGE = { type: 1, size: 2, storedSize: 3, data: 5, dictionary: 7, dataV2: 8 };
export const DATA = { values: 1, encoding: 2, definitionEncoding: 3, repetitionEncoding: 4 };
export const DATA_V2 = { encoding: 4, definitionBytes: 5, repetitionBytes: 6, compressed: 7 };
export const PAIR = { key: 1, value: 2 };

export const pageTypes = { data: 0, dictionary: 2, dataV2: 3 };
export const encodings = {
  plain: 0,
  oldDictionary: 2,
  rle: 3,
  delta: 5,
  deltaLengths: 6,
  deltaBytes: 7,
  dictionary: 8,
  split: 9,
};
