// A sound check of each corruptor's claim. A new corruptor needs one line here.
import { cities, statesOf } from "./sound-corpus.js";

// A pairing is `{ settings, accepts(records, context), only?, runs? }`, or a list of them.
// - `records` are the orders within the gate's `where`. A file that does not parse is rejected without asking.
// - `context` has `was` (those records as they were accepted), `keys` and `held` (the other tables), and `where`.
// - `settings` may be a function of the file's extension. `only` lists the kinds of file that can hold the defect.
// - `runs` is the number of corpora that it is tried on, where four are too few.

const text = ["csv", "quoted csv", "json"];
const values = (records, field) => records.map((record) => record[field]);
const isUnique = (list) => new Set(list).size === list.length;
const isDay = (value) =>
  /^\d{4}-\d\d-\d\d$/.test(value) && new Date(value).toISOString().startsWith(value);
const columnsOf = (record) => Object.keys(record).sort().join();

/** Every record's `field` must pass. As in SQL and pandera, a null passes. */
const each = (field, passes, settings = {}, only = undefined) => ({
  settings: { field, ...settings },
  accepts: (records, context) =>
    values(records, field).every((value) => value === null || passes(value, context)),
  only,
});
const present = (field, only = undefined) => ({
  settings: { field },
  accepts: (records) =>
    values(records, field).every((value) => value !== null && value !== undefined),
  only,
});
const among = (field, allowed) => each(field, (value) => allowed.includes(value));
const parses = (only) => ({ accepts: () => true, only });
const sameColumns = (settings) => ({
  settings,
  accepts: (records, { was }) => records.every((one) => columnsOf(one) === columnsOf(was[0])),
});
const sameCount = { accepts: (records, { was }) => records.length === was.length };

const country = among("country", ["MZ", "MY", "AN"]);
const city = among("city", cities);
const sku = (settings = {}) => each("sku", (value) => /^[A-Z]{2}-\d{3}$/.test(value), settings);
const state = each("status", (value, { where }) =>
  (where ? statesOf.live : Object.values(statesOf).flat()).includes(value),
);
const ranges = [
  each("score", (value) => value <= 1, { max: 1 }),
  each("score", (value) => value <= 0.1, { max: 0.1 }),
  each("score", (value) => value >= 0, { min: 0 }),
  each("views", (value) => value <= 1e8, { max: 1e8 }),
  each("placed", (value) => value <= "2024-12-31", { max: "2024-12-31" }),
];

/** A key as a check would compare it that casts both sides to one type. */
function cast(key) {
  const plain = String(key).trim().toLowerCase();
  if (/^\d{4}[-/]\d\d[-/]/.test(plain)) {
    const iso = plain.toUpperCase().replaceAll("/", "-").replace(" ", "T");
    return Date.parse(/T[\d:]+$/.test(iso) ? `${iso}Z` : iso);
  }
  return Number(plain) || plain.replace(/^c0+/, "c").replace(/[{}-]/g, "");
}

/** These must reject every defect. */
export const soundChecks = {
  "missing-value": [present("sku"), present("quantity"), present("note")],
  "absent-key": present("status", ["json"]),
  "whitespace-only": each("note", (value) => value.trim() !== ""),
  "disguised-null": {
    settings: { field: "sku" },
    accepts: (records) =>
      values(records, "sku").every((one) => ![null, "NA", "N/A", "null"].includes(one)),
  },
  "padded-value": each("note", (value) => value === value.trim()),
  "changed-case": [city, country],
  typo: [city, country],
  mojibake: city,
  "truncated-value": [city, sku()],
  "too-long": each("sku", (value) => value.length <= 8, { max: 8 }),
  "too-short": each("sku", (value) => value.length >= 5, { min: 5 }),
  "pattern-mismatch": sku({ pattern: "^[A-Z]{2}-\\d{3}$" }),
  "trailing-junk": sku(),
  "unknown-category": [state, country],
  "dangling-reference": {
    ...each("key", (value, { keys }) => values(keys, "key").map(cast).includes(cast(value))),
    settings: (extension) => ({
      field: "key",
      references: { file: `keys.${extension}`, field: "key" },
    }),
    runs: 15,
  },
  "wrong-type": [each("quantity", Number.isInteger, {}, text), each("placed", isDay)],
  "out-of-range": ranges,
  "not-a-number": each("score", Number.isFinite, {}, ["csv", "quoted csv", "parquet"]),
  "fractional-integer": each("views", Number.isInteger),
  "unit-shift": each("quantity", (value) => value < 10),
  "invalid-date": each("placed", isDay),
  "date-respelled": each("placed", isDay),
  "set-value": each("status", (value) => value !== "lost", { value: "lost" }),
  "repeated-item": each("messages", (turns) => isUnique(values(turns, "role")), {}, ["json"]),
  "too-few-items": each("messages", (turns) => turns.length >= 2, { min: 2 }, ["json"]),
  "too-many-items": each("messages", (turns) => turns.length <= 3, { max: 3 }, ["json"]),
  "duplicate-key": [
    { settings: { field: "id" }, accepts: (records) => isUnique(values(records, "id")) },
    {
      settings: { field: ["depot", "sku"] },
      accepts: (records) => isUnique(records.map(({ depot, sku }) => depot + sku)),
    },
  ],
  "padded-duplicate-key": {
    settings: { field: "sku" },
    accepts: (records) => isUnique(records.map(({ sku }) => sku.trim())),
  },
  "duplicate-record": { accepts: (records) => isUnique(records.map((one) => JSON.stringify(one))) },
  "sparse-record": { ...sameCount, settings: { values: { id: 99 } }, only: text },
  "dropped-record": sameCount,
  "dropped-group": {
    settings: { field: "depot" },
    accepts: (records, { was }) =>
      values(was, "depot").every((depot) => values(records, "depot").includes(depot)),
  },
  "swapped-fields": { ...city, settings: { fields: ["status", "city"] } },
  "broken-order": [
    {
      settings: { start: "placed", end: "sent" },
      accepts: (records) => records.every(({ placed, sent }) => placed <= sent),
    },
    {
      settings: { start: "score", end: "limit" },
      accepts: (records) => records.every(({ score, limit }) => score <= limit),
    },
  ],
  "broken-dependency": {
    settings: { key: "depot", field: "city" },
    accepts: (records) =>
      records.every((one) =>
        records.every(({ depot, city }) => depot !== one.depot || city === one.city),
      ),
  },
  "ragged-row": parses(["csv", "quoted csv"]),
  "unclosed-quote": parses(["csv", "quoted csv"]),
  "malformed-line": parses(text),
  "dropped-column": sameColumns({ field: "status" }),
  "extra-column": sameColumns({}),
  "renamed-column": sameColumns({ field: "status" }),
  "retyped-column": each("views", (value) => typeof value === "number", {}, ["json"]),
  "header-only": { accepts: (records) => records.length > 0 },
  "truncated-file": sameCount,
  "missing-file": parses(undefined),
  "invalid-encoding": parses(text),
  "label-flip": {
    accepts: (records) => records.every(({ id, label }) => (label === "gift") === (id % 3 === 1)),
  },
  "split-leak": {
    settings: (extension) => ({ from: `held.${extension}` }),
    accepts: (records, { held }) =>
      !records.some(({ note }) => values(held, "note").includes(note)),
  },
  "near-duplicate": {
    accepts: (records) => isUnique(records.map(({ note }) => note.replace(/\s+/g, " "))),
  },
  "planted-pii": each("note", (value) => !/\S+@\S+\.\w+/.test(value)),
  "role-order": each("messages", ([first]) => first.role === "user", {}, ["json"]),
  "answer-not-in-choices": each("answer", (value) => ["A", "B", "C"].includes(value), {
    choices: ["A", "B", "C"],
  }),
};

/** These must accept every decoy. */
export const soundChecksOfDecoys = {
  "quoted-value": { ...city, only: ["csv"] },
  "swapped-records": sameCount,
  "boundary-value": ranges,
  "other-category": state,
  "line-ends": { ...sameCount, only: text },
};
