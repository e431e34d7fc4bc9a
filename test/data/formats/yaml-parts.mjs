// YAML that is read in parts must be read and edited as it is when read whole. The tests and the fuzzer share this.
import assert from "node:assert/strict";
import fc from "fast-check";
import yaml from "js-yaml";
import { applied, changeOf, kinds } from "./model.mjs";
import { samples, text } from "./samples.mjs";

const values = [
  ...[
    "1",
    "-0.5",
    "010",
    "0x1F",
    "1e3",
    "+1",
    ".nan",
    "-.inf",
    "~",
    "Null",
    "TRUE",
    "no",
    "2020-01-31",
    "",
    "# c",
  ],
  ...[
    "é😀 x",
    "a:b",
    "a#b",
    "x # c",
    "x  ",
    "-x",
    "'it''s'",
    '"a\\n\\"b"',
    '""',
    "[]",
    "{}",
    "[1, [a b], {k: v}]",
  ],
  ...[
    '{a: 1, "b":2}',
    "{a: x\n>y,\n>b: 2}",
    "[1,\n>2\n<]",
    "one\n>- two\n\n>three",
    "'one\n>- a: b\n\n># c'",
  ],
  ...[
    '"one\\\n>two"',
    '"one\n<- a: b"',
    "|\n>- a: 1\n\n> # x",
    ">-\n>one\n>two\n\n> three",
    "|+\n>x\n",
    "|\n>x\n>",
  ],
  ...[
    "|2\n> x",
    "|",
    "|\n>x\n# c",
    "\n>k: v\n>l:\n>- 1",
    "\n<- 1\n<-\n<- k: v",
    "\n>text",
    "x\n\n# c",
    "x\n># c",
  ],
];
const rare = ["&a x", "*a", "!!str 1", "&m {k: v}", "\n><<: *m", "a\tb"];
const value = fc.oneof(
  { arbitrary: fc.constantFrom(...values), weight: 20 },
  fc.constantFrom(...rare),
);
const record = fc.uniqueArray(fc.tuple(fc.constantFrom("id", "é", "'a b'", "1", "null"), value), {
  selector: ([key]) => key,
  minLength: 1,
  maxLength: 3,
});

/** In a value, a line that starts with ">" is indented past its key, and one with "<" as far as its key. */
const linesOf = (pairs, margin) =>
  pairs
    .map(([key, source]) =>
      `${key}: ${source}`.replace(/\n>/g, `\n${margin}  `).replace(/\n</g, `\n${margin}`),
    )
    .join(`\n${margin}`);

const byHand = fc
  .record({
    records: fc.array(record, { minLength: 1, maxLength: 4 }),
    head: fc.constantFrom(
      "",
      "",
      "---\n",
      "# c\n--- # c\n\n",
      "n: 1\ndata:\n",
      "data: # c\n\n",
      "%YAML 1.1\n---\n",
    ),
    margin: fc.constantFrom("", "  "),
    keyed: fc.boolean(),
    foot: fc.constantFrom("", "\n", "\n", "\n...\n", "\n# c\n", "\nz: 1\n"),
    lineEnd: fc.constantFrom("\n", "\n", "\r\n", "\r"),
  })
  .map(({ records, head, margin, keyed, foot, lineEnd }) => {
    const lead = (at) => margin + (keyed ? `k${at}:\n${margin}  ` : "- ");
    const body = records.map((pairs, at) => lead(at) + linesOf(pairs, `${margin}  `)).join("\n");
    return (head + body + foot).replaceAll("\n", lineEnd);
  });

const slip = fc.tuple(
  fc.nat(),
  fc.nat(2),
  fc.constantFrom(..."\n\n  -:#'\"[]{},|>?&!\t", "", "", "- ", ": ", "\n...\n"),
);
const slipped = (content, [place, length, token]) =>
  content.slice(0, place % content.length) +
  token +
  content.slice((place % content.length) + length);
const dumped = fc
  .array(fc.dictionary(text, text, { maxKeys: 3 }), { maxLength: 3 })
  .map((list) => yaml.dump(list));

export const yamlBytes = fc.oneof(
  byHand.map((content) => Buffer.from(content)),
  fc.tuple(fc.oneof(byHand, dumped), slip).map((parts) => Buffer.from(slipped(...parts))),
  samples.yaml.map(({ files }) => files["t.yaml"]),
);

function outcome(act) {
  try {
    return act();
  } catch (error) {
    const refusals = ["GatespikeError", "SettingError", "UnknownField", "ConflictingChanges"];
    if (!refusals.includes(error.constructor.name)) throw error;
    return error.message;
  }
}

const withoutUndefined = (value) => JSON.parse(JSON.stringify(value));

/** Says what was compared: "quick" if the quick parser took the text, "parts" if the records were read in parts. */
export function readsAlike(
  { TextFile, TreeTable, parseYaml, quickParse, wholeRecords, yamlRecords },
  bytes,
  seed,
) {
  const file = outcome(() => new TextFile("t.yaml", "t.yaml", bytes, {}));
  if (typeof file === "string") return [];
  const all = { start: file.start, end: file.units.length };
  const quick = quickParse(file, all);
  if (quick) assert.deepEqual(withoutUndefined(quick), withoutUndefined(parseYaml(file, all).root));
  const compared = quick ? ["quick"] : [];
  const whole = outcome(() => wholeRecords(file));
  const parts = outcome(() => yamlRecords(file, seed % 2 ? 0 : 40));
  if (/second YAML document/.test(whole) && /^---/m.test(file.slice(all.start, all.end)))
    return compared;
  if (typeof whole !== "object" || typeof parts !== "object") {
    assert.equal(typeof parts, typeof whole, `${whole}, but ${parts}`);
    return compared;
  }
  const format = { name: "yaml", lines: true, brackets: false };
  const tables = [whole, parts].map((records) => new TreeTable("t.yaml", format, [file], records));
  const alike = (ask) => assert.deepEqual(...tables.map((table) => outcome(() => ask(table))));
  const recordsOf = (table) =>
    Array.from({ length: table.rows }, (_, index) => table.record(index + 1));
  alike((table) => [
    recordsOf(table),
    table.fields(),
    recordsOf(table).map((_, index) => table.span(index + 1)),
  ]);
  const records = recordsOf(tables[0]).map((item) => Object(item));
  if (records.some((item) => Object.keys(item).length > 0)) {
    for (const kind of kinds) {
      const changes = fc.sample(changeOf(kind, records, text), {
        seed,
        numRuns: 1 + (seed % 3 === 0),
      });
      alike((table) =>
        applied({ "t.yaml": bytes }, table.edits(changes))["t.yaml"].toString("latin1"),
      );
    }
  }
  return parts.samples ? [...compared, "parts"] : compared;
}
