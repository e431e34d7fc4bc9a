import fc from "fast-check";
import { parquetReadObjects } from "hyparquet";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, it } from "vitest";
import { changeOf, expected, kinds } from "./model.mjs";
import { append, open, recordsOf, set } from "./support.js";

// test/integration/parquet.test.ts does the same with pyarrow, on every type.
const records = Array.from({ length: 12 }, (_, at) => ({
  name: `n${at}`,
  kind: at % 4 ? "ab"[at % 2] : null,
}));
const columnData = ["name", "kind"].map((name) => ({
  name,
  data: records.map((record) => record[name]),
  type: "STRING",
}));
const bytes = Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: 5 }));
const read = (file) => parquetReadObjects({ file: new Uint8Array(file).buffer });

it.each(kinds.filter((kind) => kind !== "unset"))("%s, as hyparquet reads it", async (kind) => {
  const { table, after } = await open("t.parquet", bytes);
  expect(recordsOf(table)).toEqual(records);
  const property = fc.asyncProperty(
    changeOf(kind, records, fc.option(fc.string())),
    async (change) => {
      expect(await read(after(change))).toEqual(expected(records, [change]));
    },
  );
  await fc.assert(property);
});

const typed = Buffer.from(
  parquetWriteBuffer({ columnData: [{ name: "n", data: [1, 2], type: "INT32", nullable: false }] }),
);

it("refuses by name what a column cannot hold", async () => {
  const { table } = await open("t.parquet", typed);
  expect(() => table.edits([set(1, "n", { text: "word" })])).toThrow(
    /"n" holds 32-bit integers, and "word" is not one/,
  );
  expect(() => table.edits([set(1, "n", { number: "1.5" })])).toThrow(/1.5 is not one/);
  expect(() => table.edits([set(1, "n", { json: null })])).toThrow(/declared required/);
  expect(table.edits([set(1, "n", { number: "1.0" })])).toEqual([]);
});

it("gives a record from a CSV file the column's type", async () => {
  const { after } = await open("t.parquet", typed, {}, { "u.csv": "x,n\na,7\n" });
  expect(await read(after(append(1, { from: "u.csv" })))).toEqual([{ n: 1 }, { n: 2 }, { n: 7 }]);
});

it("refuses a damaged file in words", async () => {
  await expect(open("t.parquet", bytes.subarray(0, -1))).rejects.toThrow(
    /does not end as a Parquet file does/,
  );
  const { table } = await open("t.parquet", Buffer.from(bytes).fill(0xff, 4, 30));
  expect(() => table.record(1)).toThrow(/t.parquet: this Parquet file cannot be read/);
});
