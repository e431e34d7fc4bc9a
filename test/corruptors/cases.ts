// What each corruptor promises, said of parsed records alone.
import fc from "fast-check";

const statuses = ["shipped", "placed", "returned"];
const cities = ["Zürich", "São Paulo", "Kraków"];
const day = (offset) => new Date(Date.UTC(2023, 11, 1 + offset)).toISOString().slice(0, 10);
const words = fc.array(
  fc.constantFrom("parcel", 'a "gift"', "left, then", "x: y", "café", "two\nlines", "#1", "it's;"),
  { minLength: 2, maxLength: 4 },
);

const drawn = fc.record({
  customer: fc.integer({ min: 1, max: 12 }),
  quantity: fc.integer({ min: 1, max: 9 }),
  cents: fc.integer({ min: 0, max: 4000 }),
  placed: fc.integer({ min: 0, max: 120 }),
  wait: fc.integer({ min: 0, max: 5 }),
  status: fc.constantFrom(...statuses),
  answer: fc.constantFrom("A", "B", "C"),
  hasSystem: fc.boolean(),
  words,
});

const turn = (role) => ({ role, content: `As the ${role}` });
const code = (number) => `C${String(number).padStart(3, "0")}`;

export const records = fc.array(drawn, { minLength: 8, maxLength: 11 }).map((rows) =>
  rows.map((row, at) => ({
    id: at + 1,
    sku: `AB-${100 + at}`,
    customer: at === 1 ? null : code(row.customer),
    quantity: row.quantity,
    price: (row.cents * 10 + 3) / 100,
    placed: day(row.placed),
    sent: day(row.placed + row.wait),
    status: statuses[at] ?? row.status,
    depot: `D${at % 3}`,
    city: cities[at % 3],
    answer: row.answer,
    A: "red",
    B: "green",
    C: "blue",
    choices: ["red", "green", "blue"],
    messages: [...(row.hasSystem ? [turn("system")] : []), turn("user"), turn("assistant")],
    note: `Order ${at} ${row.words.join(" ")}`,
  })),
);

export const customers = Array.from({ length: 12 }, (_, at) => ({
  code: code(at + 1),
  tier: "gold",
}));

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const values = (all, field) => all.map((record) => record[field]);
const isDay = (text) =>
  !Number.isNaN(Date.parse(text)) && new Date(text).toISOString().startsWith(text);
const without = (record, field) =>
  Object.fromEntries(Object.entries(record).filter(([key]) => key !== field));
const sorted = (text) => [...text].sort().join("");

/** One cell changes. `holds` gets its new and old value, the records as they were, and the row's index. */
const cell = (field, holds, settings = {}, more = {}) => ({
  settings: { field, ...settings },
  fields: [field],
  holds: (now, was, all, at, after) => holds(now[field], was[field], all, at, after),
  ...more,
});

const not = (...kinds) => ({ refuses: ({ kind }) => kinds.includes(kind) });
const only = (...kinds) => ({ refuses: ({ kind }) => !kinds.includes(kind) });
const anotherStatus = cell("status", (now, was) => now !== was && statuses.includes(now));
const isInAnother = (after, at, field, value) =>
  after.some((other, index) => index !== at && other[field] === value);

/** `fields` and `holds`: those change in place. `gives`: the records afterwards. `adds`: one goes last. `breaks`: no parse. */
export const cases = {
  "missing-value": cell("customer", (now, was) => now === null && was !== null),
  "absent-key": cell("status", (now) => now === undefined, {}, not("csv", "parquet")),
  "whitespace-only": cell("customer", (now) => /^ +$/.test(now)),
  "disguised-null": cell("customer", (now) => ["NA", "null", "N/A"].includes(now)),
  "padded-value": cell("note", (now, was) => now === `${was} `),
  "changed-case": cell(
    "city",
    (now, was) => now !== was && now.toLowerCase() === was.toLowerCase(),
  ),
  typo: cell("status", (now, was) => !statuses.includes(now) && sorted(now) === sorted(was)),
  mojibake: cell(
    "city",
    (now, was) => now !== was && Buffer.from(now, "latin1").toString() === was,
  ),
  "truncated-value": cell("note", (now, was) => now !== "" && now !== was && was.startsWith(now)),
  "too-long": cell("sku", (now, was) => now.length === 9 && now.startsWith(was), { max: 8 }),
  "too-short": cell("sku", (now, was) => now.length === 4 && was.startsWith(now), { min: 5 }),
  "pattern-mismatch": cell("sku", (now) => !/[A-Z]{2}-\d+/.test(now), { pattern: "[A-Z]{2}-\\d+" }),
  "trailing-junk": cell("sku", (now) => /^[A-Z]{2}-\d+/.test(now) && !/^[A-Z]{2}-\d+$/.test(now)),
  "unknown-category": cell("status", (now) => /^[a-z]+$/.test(now) && !statuses.includes(now)),
  "dangling-reference": {
    ...cell("customer", (now) => /^C\d{3}$/.test(now) && !values(customers, "code").includes(now)),
    settings: ({ name }) => ({
      field: "customer",
      references: { file: name("customers"), field: "code" },
    }),
  },
  "wrong-type": cell(
    "quantity",
    (now) => typeof now === "string" && Number.isNaN(Number(now)),
    {},
    not("parquet"),
  ),
  "out-of-range": cell("price", (now) => now === 500.01, { max: 500 }),
  "not-a-number": cell("price", (now) => Number.isNaN(now), {}, not("json")),
  "fractional-integer": cell(
    "quantity",
    (now, was) => Math.abs(now - was) === 0.5 && now > 1,
    {},
    not("parquet"),
  ),
  "unit-shift": cell("price", (now, was) => now === Math.round(was * 100), { factor: 100 }),
  "invalid-date": cell("placed", (now, was) => now === `${was.slice(0, 4)}-02-30` && !isDay(now)),
  "date-respelled": cell("placed", (now, was) => now === was.split("-").reverse().join("/")),
  "set-value": cell("status", (now, was) => now === "placed" && was !== now, { value: "placed" }),
  "repeated-item": cell(
    "choices",
    (now, was) =>
      new Set(now).size === 2 &&
      now.filter((one, at) => one !== was[at]).length === 1 &&
      now.length === 3,
    {},
    not("csv"),
  ),
  "too-few-items": cell(
    "messages",
    (now, was) => same(now, was.slice(0, 1)),
    { min: 2 },
    not("csv"),
  ),
  "too-many-items": cell(
    "messages",
    (now, was) =>
      now.length === 5 && same(now.slice(0, was.length), was) && now.every(({ role }) => role),
    { max: 4 },
    not("csv"),
  ),
  "duplicate-key": cell("id", (now, _was, _all, at, after) => isInAnother(after, at, "id", now)),
  "padded-duplicate-key": cell(
    "sku",
    (now, _was, _all, at, after) =>
      isInAnother(after, at, "sku", now.trimEnd()) && !isInAnother(after, at, "sku", now),
  ),
  "duplicate-record": { adds: same },
  "sparse-record": {
    settings: { values: { id: 99 } },
    gives: (all) => [
      ...all,
      { ...Object.fromEntries(Object.keys(all[0]).map((key) => [key, null])), id: 99 },
    ],
  },
  "dropped-record": { gives: (all, rows) => all.filter((_, at) => !rows.includes(at)) },
  "dropped-group": {
    settings: { field: "depot" },
    gives: (all, rows) => all.filter(({ depot }) => !rows.some((at) => all[at].depot === depot)),
  },
  "swapped-fields": {
    settings: { fields: ["status", "city"] },
    fields: ["status", "city"],
    holds: (now, was) => now.status === was.city && now.city === was.status,
  },
  "broken-order": {
    settings: { start: "placed", end: "sent" },
    fields: ["placed"],
    holds: (now) => isDay(now.placed) && now.placed > now.sent,
  },
  "broken-dependency": cell(
    "city",
    (now, _was, all, at, after) =>
      cities.includes(now) &&
      after.some(({ depot, city }) => depot === all[at].depot && city !== now),
    { key: "depot" },
    { mayRefuseDose: true },
  ),
  "ragged-row": { breaks: /Invalid Record Length/, ...only("csv") },
  "malformed-line": {
    breaks: /Closing Quote|JSON|mapping entry|end of the stream/,
    ...not("parquet"),
  },
  "unclosed-quote": {
    breaks: /Quote Not Closed|Closing Quote/,
    mayRefuseDose: true,
    ...only("csv"),
  },
  "dropped-column": {
    settings: { field: "status" },
    gives: (all) => all.map((record) => without(record, "status")),
  },
  "extra-column": { gives: (all) => all.map((record) => ({ ...record, unexpected: "x" })) },
  "renamed-column": {
    settings: { field: "status", to: "state" },
    gives: (all) => all.map((record) => ({ ...without(record, "status"), state: record.status })),
  },
  "retyped-column": {
    settings: { field: "quantity" },
    gives: (all) => all.map((record) => ({ ...record, quantity: String(record.quantity) })),
    ...not("csv", "parquet"),
  },
  "header-only": { gives: () => [] },
  "truncated-file": {
    bytes: (now, was) => now.length < was.length && was.subarray(0, now.length).equals(now),
  },
  "missing-file": { bytes: (now) => now === undefined },
  "invalid-encoding": { breaks: /encoded data was not valid/, ...not("parquet") },
  "label-flip": anotherStatus,
  "split-leak": { settings: ({ name }) => ({ from: name("held") }), source: "held", adds: same },
  "near-duplicate": {
    adds: (now, was, all) =>
      now.note !== was.note &&
      !values(all, "id").includes(now.id) &&
      same({ ...now, id: was.id, note: now.note.replace("  ", " ") }, was),
  },
  "planted-pii": {
    ...cell("note", (now, was) => now.startsWith(was) && /\S+@example\.com$/.test(now)),
    settings: {},
  },
  "role-order": {
    ...cell(
      "messages",
      (now, was) =>
        same(values(now, "role").slice(-2), ["assistant", "user"]) &&
        same(values(now, "content"), values(was, "content")),
    ),
    ...not("csv"),
  },
  "answer-not-in-choices": {
    ...cell("answer", (now) => now === "D"),
    settings: ({ kind }) => (kind === "csv" ? { choices: ["A", "B", "C"] } : {}),
  },
  "quoted-value": { gives: (all) => all, ...only("csv") },
  "swapped-records": {
    gives: (all, rows) =>
      all.map((record, at) =>
        rows.includes(at) ? all[at + 1] : rows.includes(at - 1) ? all[at - 1] : record,
      ),
    refuses: ({ documents }) => documents,
  },
  "boundary-value": cell("price", (now) => now === 500, { max: 500 }),
  "other-category": anotherStatus,
  "line-ends": { gives: (all) => all, ...not("parquet") },
};
