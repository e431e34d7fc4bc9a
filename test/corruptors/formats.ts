// Writers and readers that share no code with gatespike's own.
import { parse } from "csv-parse/sync";
import { parquetReadObjects } from "hyparquet";
import { parquetWriteBuffer } from "hyparquet-writer";
import yaml from "js-yaml";

const text = (bytes, encoding = "utf-8") =>
  new TextDecoder(encoding, { fatal: true }).decode(bytes);
const dump = (value) => yaml.dump(value, { lineWidth: -1, schema: yaml.CORE_SCHEMA });
const load = (source) => yaml.load(source, { schema: yaml.CORE_SCHEMA });
const nested = ["messages", "choices"];
const flat = (record) =>
  Object.fromEntries(Object.entries(record).filter(([key]) => !nested.includes(key)));

function oneFile(extension, write, read, more = {}) {
  const name = (table) => `${table}.${extension}`;
  return {
    name,
    write: (table, records) => ({ [name(table)]: Buffer.from(write(records)) }),
    read: async (files, table) => read(files[name(table)]),
    ...more,
  };
}

function delimited(delimiter, lineEnd, mark, encoding) {
  const cell = (value) => {
    const spelled = typeof value === "number" ? String(value).replace(".", mark) : (value ?? "");
    return /["\n]/.test(spelled) || spelled.includes(delimiter)
      ? `"${spelled.replaceAll('"', '""')}"`
      : spelled;
  };
  const write = (records) => {
    const rows = [
      Object.keys(flat(records[0])),
      ...records.map((record) => Object.values(flat(record))),
    ];
    const content = rows.map((row) => row.map(cell).join(delimiter) + lineEnd).join("");
    return encoding === "utf-8" ? content : Buffer.from(`\ufeff${content}`, encoding);
  };
  const number = new RegExp(`^(-?\\d+([${mark}]\\d+)?|NaN)$`);
  const cast = (value) => (number.test(value) ? Number(value.replace(mark, ".")) : value || null);
  // The parser's own `cast` option is several times slower.
  const read = (bytes) =>
    parse(text(bytes, encoding), { delimiter, columns: true }).map((record) =>
      Object.fromEntries(Object.entries(record).map(([key, value]) => [key, cast(value)])),
    );
  return oneFile("csv", write, read, { kind: "csv", reading: { decimal: mark } });
}

function documents(extension, write, read, kind) {
  const file = (table, at) => `${table}/${String(at).padStart(3, "0")}.${extension}`;
  const inOrder = (files, table) => {
    const names = Object.keys(files).filter((name) => name.startsWith(`${table}/`));
    // A document that is added goes last, whatever it is called.
    const isAdded = (name) => Number(!/\/\d{3}\.\w+$/.test(name));
    return names.sort().sort((a, b) => isAdded(a) - isAdded(b));
  };
  return {
    kind,
    documents: true,
    name: (table) => `${table}/*.${extension}`,
    write: (table, records) =>
      Object.fromEntries(records.map((one, at) => [file(table, at), Buffer.from(write(one))])),
    read: async (files, table) => inOrder(files, table).map((name) => read(text(files[name]))),
  };
}

const parquetTypes = { id: "INT32", quantity: "INT32", price: "DOUBLE" };

const leaf = (name) => ({
  name,
  repetition_type: "OPTIONAL",
  ...(parquetTypes[name]
    ? { type: parquetTypes[name] }
    : { type: "BYTE_ARRAY", converted_type: "UTF8" }),
});
const list = (name, ...element) => [
  { name, repetition_type: "OPTIONAL", converted_type: "LIST", num_children: 1 },
  { name: "list", repetition_type: "REPEATED", num_children: 1 },
  ...element,
];
const turn = [
  { name: "element", repetition_type: "OPTIONAL", num_children: 2 },
  leaf("role"),
  leaf("content"),
];
const parquetLists = {
  choices: list("choices", leaf("element")),
  messages: list("messages", ...turn),
};

function writeParquet(records) {
  const names = Object.keys(records[0]);
  const schema = [
    { name: "root", num_children: names.length },
    ...names.flatMap((name) => parquetLists[name] ?? leaf(name)),
  ];
  const columnData = names.map((name) => ({ name, data: records.map((record) => record[name]) }));
  return parquetWriteBuffer({ columnData, schema, rowGroupSize: 5 });
}

export const formats = {
  csv: delimited(",", "\n", ".", "utf-8"),
  spreadsheet: delimited(";", "\r\n", ",", "utf-16le"),
  jsonl: oneFile(
    "jsonl",
    (records) => records.map((record) => `${JSON.stringify(record)}\n`).join(""),
    (bytes) =>
      text(bytes)
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
    { kind: "json" },
  ),
  json: oneFile(
    "json",
    (data) => `${JSON.stringify({ data }, null, 2)}\n`,
    (bytes) => JSON.parse(text(bytes)).data,
    { kind: "json" },
  ),
  yaml: oneFile("yaml", dump, (bytes) => load(text(bytes)), { kind: "yaml" }),
  parquet: oneFile(
    "parquet",
    writeParquet,
    (bytes) => parquetReadObjects({ file: Uint8Array.from(bytes).buffer }),
    {
      kind: "parquet",
    },
  ),
  "json documents": documents(
    "json",
    (record) => `${JSON.stringify(record, null, 1)}\n`,
    JSON.parse,
    "json",
  ),
  markdown: documents(
    "md",
    (record) => `---\n${dump(record)}---\nNotes.\n`,
    (source) => load(source.split(/^---\r?$/m)[1]),
    "yaml",
  ),
};
