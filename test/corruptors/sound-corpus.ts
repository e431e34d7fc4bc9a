// Orders with the awkward columns of real data, in the files that hold them, and a reader that shares no code with ours.
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { parquetReadObjects } from "hyparquet";
import { parquetWriteBuffer } from "hyparquet-writer";

const day = (offset) => new Date(Date.UTC(2024, 0, 25 + offset)).toISOString().slice(0, 10);
const uuid = (number) => `9b2e${number}a10-44c1-4f0e-b7aa-0c5de1f3a0b${number}`;
const turn = (role) => ({ role, content: `As the ${role}` });

/** For each kind of key: how an order spells it, and the ways in which the other table may. */
export const keyKinds = {
  day: [
    day,
    (n) => `${day(n)} 00:00:00`,
    (n) => `${day(n)}T00:00:00Z`,
    (n) => day(n).replaceAll("-", "/"),
  ],
  instant: [
    (n) => `${day(n)}T10:00:00Z`,
    (n) => `${day(n)} 12:00:00+02:00`,
    (n) => `${day(n)}T10:00:00.000Z`,
  ],
  number: [(n) => n, (n) => `${n}.0`, (n) => `00${n}`, (n) => ` ${n} `],
  code: [(n) => `C${n}`, (n) => `c${n} `, (n) => `C00${n}`],
  uuid: [uuid, (n) => uuid(n).toUpperCase(), (n) => `{${uuid(n).replaceAll("-", "")}}`],
};

export const statesOf = { live: ["placed", "shipped"], archived: ["closed", "void"] };
export const cities = ["Zürich", "São Paulo", "Kraków", "Malmö"];

const row = fc.record({
  isLive: fc.boolean(),
  key: fc.integer({ min: 1, max: 5 }),
  depot: fc.nat(3),
  quantity: fc.integer({ min: 1, max: 9 }),
  share: fc.integer({ min: 1, max: 99_999 }),
  placed: fc.nat(60),
  wait: fc.nat(3),
});

/** The first four are live and archived in turn, so that every corruptor has a site within `where`. */
export const orders = fc.array(row, { minLength: 8, maxLength: 11 }).map((rows) =>
  rows.map((one, at) => {
    const stage = (at < 4 ? at % 2 === 1 : one.isLive) ? "live" : "archived";
    const depot = at < 4 ? 0 : one.depot;
    return {
      id: at + 1,
      stage,
      sku: `AB-${100 + at}`,
      key: one.key,
      country: ["MZ", "MY", "AN"][at % 3],
      status: statesOf[stage][(at >> 1) % 2],
      label: at % 3 === 0 ? "gift" : "plain",
      quantity: one.quantity,
      views: at % 3 === 0 ? 2 ** 24 + 2 * one.share : one.quantity,
      score: one.share / 3_000_017,
      limit: 0.1,
      placed: day(one.placed),
      sent: day(one.placed + one.wait),
      depot: `D${depot}`,
      city: cities[depot],
      answer: "ABC"[at % 3],
      A: "red",
      B: "green",
      C: "blue",
      note: `Order ${at} was left, then "signed" for`,
      messages: [turn("user"), turn("assistant")],
    };
  }),
);

const text = (bytes) => new TextDecoder("utf-8", { fatal: true }).decode(bytes);
const emptyText = "(empty)";
const numeric = /^(-?\d+(\.\d+)?|NaN)$/;

/** As pandas 2 does, it takes NA for no value and keeps 17 digits. As polars does, it takes "" for text. */
function cast(cell) {
  if (cell === emptyText) return "";
  if (["", "NA", "N/A", "null"].includes(cell)) return null;
  return numeric.test(cell) ? Number(cell.slice(0, cell.startsWith("-") ? 19 : 18)) : cell;
}

function csv(quotesAll) {
  const cell = (value) =>
    quotesAll || /[",]/.test(value) ? `"${String(value).replaceAll('"', '""')}"` : value;
  const flat = ({ messages: _, ...rest }) => rest;
  return {
    kind: quotesAll ? "quoted csv" : "csv",
    extension: "csv",
    write: (records) =>
      [Object.keys(flat(records[0])), ...records.map((record) => Object.values(flat(record)))]
        .map((cells) => `${cells.map(cell).join(",")}\n`)
        .join(""),
    // The parser's own `cast` would tell "" from nothing, but is many times slower.
    read(bytes) {
      const [names, ...rows] = parse(text(bytes).replace(/(?<=^|,)""(?=,|$)/gm, emptyText));
      return rows.map((cells) =>
        Object.fromEntries(cells.map((one, at) => [names[at], cast(one)])),
      );
    },
  };
}

const jsonl = {
  kind: "json",
  extension: "jsonl",
  write: (records) => records.map((record) => `${JSON.stringify(record)}\n`).join(""),
  // As pandas does, it keeps 15 decimals.
  read: (bytes) =>
    text(bytes)
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line.replace(/(?<=":-?\d+\.\d{15})\d+/g, ""))),
};

const floats = ["views", "score", "limit"];
const parquet = {
  kind: "parquet",
  extension: "parquet",
  write(records) {
    const typeOf = (name) => {
      if (floats.includes(name)) return "FLOAT";
      return typeof records[0][name] === "number" ? "INT32" : "STRING";
    };
    const columnData = Object.keys(records[0])
      .filter((name) => name !== "messages")
      .map((name) => ({ name, type: typeOf(name), data: records.map((record) => record[name]) }));
    return Buffer.from(parquetWriteBuffer({ columnData }));
  },
  read: (bytes) => parquetReadObjects({ file: Uint8Array.from(bytes).buffer }),
};

export const stores = { csv: csv(false), "quoted csv": csv(true), jsonl, parquet };
