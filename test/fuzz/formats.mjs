// Fuzzes the corpus formats: node test/fuzz/formats.mjs [SECONDS] [SEED] [PARQUET FILE]...   (after npm run build)
// Well-formed files must be read and edited as an independent parser has it. Damaged ones must be refused in words,
// or read as that parser reads them. The seed of each find repeats it. ONLY='toml|xlsx' picks formats.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inspect, isDeepStrictEqual } from "node:util";
import { parentPort, Worker } from "node:worker_threads";
import fc from "fast-check";
import { unzipSync, zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import { GatespikeError } from "../../dist/src/base/errors.js";
import { openTable } from "../../dist/src/data/formats/open.js";
import { TextFile } from "../../dist/src/data/formats/text-file.js";
import { TreeTable } from "../../dist/src/data/formats/tree/table.js";
import { parseYaml } from "../../dist/src/data/formats/yaml/parse.js";
import { quickParse } from "../../dist/src/data/formats/yaml/quick.js";
import { wholeRecords, yamlRecords } from "../../dist/src/data/formats/yaml/records.js";
import { applied, holds, kinds, sourceOf, trials } from "../data/formats/model.mjs";
import { gzipSamples, partsSamples } from "../data/formats/parts-samples.mjs";
import { samples } from "../data/formats/samples.mjs";
import { readsAlike, yamlBytes } from "../data/formats/yaml-parts.mjs";

const [seconds = "60", firstSeed = "1", ...parquetFiles] = process.argv.slice(2);
const only = new RegExp(process.env.ONLY ?? "", "i");
const hangMicroseconds = 10e6;

const columnData = [
  { name: "id", data: [1n, 2n, null, 4n] },
  { name: "kind", data: ["a", "a", "b", "a"] },
  { name: "ok", data: [true, false, true, null] },
];
const parquet = [
  Buffer.from(parquetWriteBuffer({ columnData })),
  ...parquetFiles.map((file) => readFileSync(file)),
];
const parquetSample = fc
  .constantFrom(...parquet)
  .map((bytes) => ({ name: "t.parquet", files: { "t.parquet": bytes }, reading: {} }));

const workbook = readFileSync(new URL("../fixtures/workbooks/libreoffice.xlsx", import.meta.url));
const workbookSample = { name: "t.xlsx", files: { "t.xlsx": workbook }, reading: {} };
const workbookParts = unzipSync(workbook);

const tokens = [
  ..."=.</0A",
  "[[a]]\n",
  '"""',
  "//",
  "/*",
  ..."\"',;\t\r\n{}[]:\\#&*!|>-? ",
  "",
  "",
  "\0",
  "\xff",
  "\r\n",
  "---\n",
  "&a ",
  "*a",
  "<<: ",
  "\\u",
  " # c",
  "[".repeat(300),
];
const damage = fc.array(
  fc.tuple(
    fc.nat(),
    fc.constantFrom(0, 0, 1, 4),
    fc.oneof(
      fc.constantFrom(...tokens),
      fc.nat(255).map((byte) => String.fromCharCode(byte)),
    ),
  ),
  { minLength: 1, maxLength: 3 },
);

function damaged(bytes, cuts, inPlace) {
  return cuts.reduce((now, [place, length, token]) => {
    const at = place % now.length || 0;
    const added = Buffer.from(token, "latin1");
    return Buffer.concat([
      now.subarray(0, at),
      added,
      now.subarray(at + (inPlace ? added.length : length)),
    ]);
  }, bytes);
}

/** A cell that is set reads back, and no other record changes. */
async function checkEdit(table, { name, files, reading }, row, field, records) {
  const column = table.column(field);
  const value = { copyOf: { row: table.rows + 1 - row, field } };
  if (!column.hasValue(value.copyOf.row) || column.cannotHold(row, value)) return;
  const now = applied(files, table.edits([{ kind: "set", row, field, value }]));
  // What was detected must stay so, though an edit may take away the evidence.
  const { encoding, delimiter } = table.form ?? {};
  const settled = { ...reading, ...(!table.documents && { encoding, delimiter }) };
  const after = await openTable(sourceOf(now), name, settled).catch((error) =>
    assert.match(error.message, /set `/i),
  );
  if (!after || (table.format === "csv" && after.fields().join() !== table.fields().join())) return;
  if (column.preview(row, value).trim() === "" && table.format === "csv") return;
  assert.equal(after.column(field).text(row), column.preview(row, value));
  for (const [index, record] of records.entries())
    if (index + 1 !== row) assert.deepEqual(after.record(index + 1), record);
}

/** Where damage left a file that the independent parser reads as we do, it is one more well-formed file. */
async function checkIfStillWhole(sample, records) {
  const theirs = await Promise.resolve(sample.files)
    .then(sample.read)
    .catch(() => undefined);
  const [field] = Object.keys(records[0] ?? {});
  const isRecord = (record) => record?.constructor === Object;
  if (
    sample.flat ||
    field === undefined ||
    !records.every(isRecord) ||
    !isDeepStrictEqual(theirs, records)
  )
    return;
  const changes = [
    { kind: "drop-record", row: 1 },
    { kind: "drop-record", row: records.length },
    { kind: "append-record", row: 1, set: {} },
    { kind: "swap-records", row: 1, other: records.length },
    { kind: "drop-column", field },
    { kind: "add-column", field: "new one", value: { json: "x" } },
  ];
  // Where damage gave one part a field of its own, a copy stays in that part.
  const fits = ({ kind }) => !sample.inParts || kind !== "append-record";
  for (const change of changes.filter(fits)) await holds(openTable, sample, [change]);
}

async function survives(sample, cuts) {
  const [first] = Object.keys(sample.files);
  const files = { ...sample.files, [first]: damaged(sample.files[first], cuts, !sample.read) };

  try {
    const table = await openTable(sourceOf(files), sample.name, sample.reading);
    const records = Array.from({ length: Math.min(table.rows, 50) }, (_, index) =>
      table.record(index + 1),
    );
    await checkIfStillWhole({ ...sample, files }, records);
    for (const field of table.rows > 0 ? table.fields().slice(0, 8) : []) {
      table.column(field).number(1);
      await checkEdit(table, { ...sample, files }, 1, field, records);
    }
    if (table.rows > 0)
      applied(
        files,
        table.edits([
          { kind: "drop-record", row: 1 },
          { kind: "append-record", row: 1 },
        ]),
      );
  } catch (error) {
    if (!(error instanceof GatespikeError)) throw error;
  }
}

/** A gzipped file is read as the file inside is. Once damaged, it is refused in words, or still unpacks to those records. */
async function survivesGzipped({ name, files, reading, unpack }, cuts) {
  const recordsOf = async (source, file) => {
    const table = await openTable(sourceOf(source), file, reading);
    return Array.from({ length: table.rows }, (_, index) => table.record(index + 1));
  };
  const plain = unpack(files[name]);
  const records = await recordsOf(plain.files, plain.name).catch(() => undefined);
  if (records) assert.deepEqual(await recordsOf(files, name), records);
  const bytes = damaged(files[name], cuts, false);
  try {
    const read = await recordsOf({ [name]: bytes }, name);
    // A declared format reads a file that has lost its gzip mark as plain text.
    if (reading.format && bytes.readUInt16BE() !== 0x1f8b) return;
    const inside = unpack(bytes);
    assert.deepEqual(read, await recordsOf(inside.files, inside.name));
  } catch (error) {
    if (!(error instanceof GatespikeError)) throw error;
  }
}

/** Damage to an archive seldom gets past its unpacking, so this damages the XML inside. */
function survivesInside({ files: _, ...sample }, part, cuts) {
  const parts = {
    ...workbookParts,
    [part]: damaged(Buffer.from(workbookParts[part]), cuts, false),
  };
  return survives(
    { ...sample, files: { [sample.name]: Buffer.from(zipSync(parts, { level: 0 })) } },
    [],
  );
}

const yamlCode = { TextFile, TreeTable, parseYaml, quickParse, wholeRecords, yamlRecords };
const yamlSample = yamlBytes.map((bytes) => ({ files: { "t.yaml": bytes } }));

const properties = [
  [
    "yaml, in parts",
    1000,
    fc.tuple(yamlSample, fc.nat()),
    ({ files }, seed) => readsAlike(yamlCode, files["t.yaml"], seed),
  ],
  ...Object.entries({ ...samples, ...partsSamples }).flatMap(([format, sample]) => [
    ...kinds.map((kind) => [
      `${format}, ${kind}`,
      20,
      trials(sample, kind),
      (...trial) => holds(openTable, ...trial),
    ]),
    [`${format}, damaged`, 200, fc.tuple(sample, damage), survives],
  ]),
  ["gzip, damaged", 200, fc.tuple(fc.oneof(...gzipSamples), damage), survivesGzipped],
  ["parquet, damaged", 200, fc.tuple(parquetSample, damage), survives],
  ["xlsx, damaged", 100, fc.tuple(fc.constant(workbookSample), damage), survives],
  [
    "xlsx, damaged inside",
    300,
    fc.tuple(
      fc.constant(workbookSample),
      fc.oneof(
        fc.constant("xl/worksheets/sheet1.xml"),
        fc.constantFrom(...Object.keys(workbookParts)),
      ),
      damage,
    ),
    survivesInside,
  ],
];

function described([{ files }, ...rest]) {
  const contents = Object.values(files).map((bytes) => bytes.toString("latin1").slice(0, 400));
  return `${JSON.stringify(contents)}\n${JSON.stringify(rest)}`;
}

async function fuzz() {
  const end = Date.now() + Number(seconds) * 1000;
  const failed = new Set();
  let runs = 0;
  for (let seed = Number(firstSeed); Date.now() < end; seed++) {
    for (const [title, numRuns, cases, check] of properties) {
      if (!only.test(title) || failed.has(title) || Date.now() > end) continue;
      const show = (trial) => `${title}, seed ${seed}\n${described(trial)}`;
      const property = fc.asyncProperty(cases, async (trial) => {
        parentPort.postMessage({ current: show(trial) });
        await check(...trial);
      });
      const result = await fc.check(property, { seed, numRuns, interruptAfterTimeLimit: 30_000 });
      runs += result.numRuns;
      if (!result.counterexample) continue;
      failed.add(title);
      const error = inspect(result.errorInstance).split("\n").slice(0, 16).join("\n");
      parentPort.postMessage({ report: `${show(result.counterexample[0])}\n${error}\n` });
    }
  }
  parentPort.postMessage({ report: `${runs} cases, ${failed.size} finds` });
  process.exitCode = Number(failed.size > 0);
}

/** The cases run in a thread, so that this one can name a case that hangs. It counts CPU time: a busy machine is no find. */
function watch() {
  const worker = new Worker(new URL(import.meta.url), { argv: process.argv.slice(2) });
  let running = "";
  let since = process.cpuUsage();
  const giveUp = (problem) => {
    console.log(`${running}\n${problem}`);
    process.exit(1);
  };
  worker.on("message", ({ current, report }) => {
    if (report) console.log(report);
    else [running, since] = [current, process.cpuUsage()];
  });
  worker.on("error", giveUp).on("exit", (code) => process.exit(code));
  setInterval(() => process.cpuUsage(since).user > hangMicroseconds && giveUp("It hangs."), 1000);
}

if (parentPort) await fuzz();
else watch();
