import { parquetReadObjects } from "hyparquet";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, it } from "vitest";
import { aim } from "./harness.js";

const file = Buffer.from(
  parquetWriteBuffer({
    columnData: [
      { name: "id", type: "INT64", data: [2n ** 60n] },
      { name: "share", type: "FLOAT", data: [0.123456789] },
      { name: "start", type: "TIMESTAMP", data: [new Date("2020-03-04T10:00:00Z")] },
      { name: "end", type: "TIMESTAMP", data: [new Date("2020-03-05T11:00:00Z")] },
      { name: "paid", type: "BOOLEAN", data: [true] },
    ],
  }),
);

async function after(settings) {
  const { draw, alone } = await aim({ "t.parquet": file }, { file: "t.parquet", ...settings });
  const [record] = await parquetReadObjects({
    file: Uint8Array.from(alone(draw()[0])["t.parquet"]).buffer,
  });
  return record;
}

it.each([
  [{ use: "out-of-range", field: "share", max: 1 }, { share: 1 + 2 ** -23 }],
  [
    { use: "out-of-range", field: "start", max: "2020-12-31" },
    { start: new Date("2021-01-01T00:00:00Z") },
  ],
  [
    { use: "broken-order", start: "start", end: "end" },
    { start: new Date("2020-03-06T11:00:00Z") },
  ],
  [
    { use: "dangling-reference", field: "id", references: { field: "id" } },
    { id: 2n ** 60n + 256n },
  ],
  [{ use: "unknown-category", field: "paid" }, { paid: false }],
])("%j survives the column's type", async (settings, expected) => {
  expect(await after(settings)).toMatchObject(expected);
});

it.each([
  { use: "invalid-date", field: "start" },
  { use: "date-respelled", field: "start" },
  { use: "whitespace-only", field: "id" },
  { use: "not-a-number", field: "id" },
  { use: "swapped-fields", fields: ["id", "paid"] },
])("%j is refused", async (settings) => {
  await expect(after(settings)).rejects.toThrow("t.parquet cannot hold this defect");
});
