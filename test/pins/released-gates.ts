// One gate for each released corruptor on each format that it supports. Gate ids and settings feed the draw: keep them.

/** Each format's folder in recorded/inputs, and how a table is named in it. A spreadsheet is UTF-16 CSV with ";". */
const suffixes = {
  csv: ".csv",
  spreadsheet: ".csv",
  tsv: ".tsv",
  jsonl: ".jsonl",
  json: ".json",
  yaml: ".yaml",
  parquet: ".parquet",
  markdown: "/*.md",
  "json-documents": "/*.json",
  "yaml-documents": "/*.yaml",
};
const formats = Object.keys(suffixes);
const delimited = ["csv", "spreadsheet", "tsv"];
const documents = ["markdown", "json-documents", "yaml-documents"];
const notDelimited = formats.filter((format) => !delimited.includes(format));

const fileOf = (format: string, table: string) => table + suffixes[format];

const settingsOn = (format: string) => ({
  "missing-value": { field: "customer" },
  "absent-key": { field: "status" },
  "whitespace-only": { field: "customer" },
  "disguised-null": { field: "customer" },
  "padded-value": { field: "note" },
  "changed-case": { field: "city" },
  typo: { field: "status" },
  mojibake: { field: "city" },
  "truncated-value": { field: "note" },
  "too-long": { field: "sku", max: 8 },
  "too-short": { field: "sku", min: 5 },
  "pattern-mismatch": { field: "sku", pattern: "[A-Z]{2}-\\d+" },
  "trailing-junk": { field: "sku" },
  "unknown-category": { field: "status" },
  "dangling-reference": { field: "customer", references: { file: fileOf(format, "customers"), field: "code" } },
  "wrong-type": { field: "quantity" },
  "out-of-range": { field: "price", max: 500 },
  "not-a-number": { field: "price" },
  "fractional-integer": { field: "quantity" },
  "unit-shift": { field: "price", factor: 100 },
  "invalid-date": { field: "placed" },
  "date-respelled": { field: "placed" },
  "set-value": { field: "status", value: "placed" },
  "duplicate-key": { field: "id" },
  "padded-duplicate-key": { field: "sku" },
  "duplicate-record": {},
  "dropped-record": {},
  "dropped-group": { field: "depot" },
  "swapped-fields": { fields: ["status", "city"] },
  "broken-order": { start: "placed", end: "sent" },
  "broken-dependency": { field: "city", key: "depot" },
  "ragged-row": {},
  "malformed-line": {},
  "dropped-column": { field: "status" },
  "extra-column": {},
  "renamed-column": { field: "status", to: "state" },
  "header-only": {},
  "truncated-file": {},
  "missing-file": {},
  "invalid-encoding": {},
  "label-flip": { field: "status" },
  "split-leak": { from: fileOf(format, "held") },
  "near-duplicate": {},
  "planted-pii": {},
  "role-order": { field: "messages" },
  "answer-not-in-choices": delimited.includes(format) ? { choices: ["A", "B", "C"] } : {},
  "quoted-value": {},
  "swapped-records": {},
  "boundary-value": { field: "price", max: 500 },
  "other-category": { field: "status" },
  "line-ends": {},
});

const unsupported = {
  "absent-key": [...delimited, "parquet"],
  "wrong-type": ["parquet"],
  "not-a-number": ["jsonl", "json", "json-documents"],
  "fractional-integer": ["parquet"],
  "ragged-row": notDelimited,
  "malformed-line": ["parquet"],
  "invalid-encoding": ["parquet"],
  "role-order": delimited,
  "quoted-value": notDelimited,
  "swapped-records": documents,
  "line-ends": ["parquet"],
};

/** These have few sites, and need a higher density for a dose of two. */
const densities = { "dropped-group": [0.7], "split-leak": [0.5] };
const decoys = ["quoted-value", "swapped-records", "boundary-value", "other-category", "line-ends"];
const ruleCorruptors = [
  "unreadable-citation",
  "contradicting-rules",
  "past-horizon",
  "dangling-supersession",
  "unattested-assertion",
];

function gatesOn(format: string) {
  const supported = Object.entries(settingsOn(format))
    .filter(([use]) => !unsupported[use]?.includes(format))
    .map(([use, settings]) => ({ use, ...settings }));
  const isDecoy = ({ use }) => decoys.includes(use);
  const target = { file: fileOf(format, "orders"), expect: "NEVER" };
  const gates = supported
    .filter((corruptor) => !isDecoy(corruptor))
    .map((corruptor) => ({
      id: `${corruptor.use}.${format}`,
      corpus: format,
      densities: densities[corruptor.use],
      corruptor: { ...corruptor, ...target },
    }));
  // A decoy cannot be a gate, and a plan does not list decoys by instance. So three gates carry them, one for each seed.
  const carriers = [0, 1, 2].map((seed) => ({
    id: `decoys.${format}.${seed}`,
    corpus: format,
    instances: 1,
    corruptor: { use: "missing-file", ...target },
    decoys: supported.filter(isDecoy),
  }));
  return [...gates, ...carriers];
}

export const configuration = {
  version: 1,
  seed: "released",
  densities: [0.3],
  // Each instance has a seed of its own, and one run of three costs far less than three runs.
  instances: 3,
  corpora: {
    ...Object.fromEntries(formats.map((format) => [format, { path: format }])),
    spreadsheet: { path: "spreadsheet", decimal: "," },
    rules: { path: "rules" },
  },
  validators: { digest: { module: "./digest.mjs" } },
  gates: [
    ...formats.flatMap(gatesOn),
    ...ruleCorruptors.map((use) => ({ id: `${use}.rules`, corpus: "rules", densities: [0.1], corruptor: { use } })),
  ],
};
