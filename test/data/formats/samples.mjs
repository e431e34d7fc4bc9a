// Random files in each text format, with an independent parser for each. The tests and the fuzzer share them.
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import yaml from "js-yaml";
import { tomlSamples } from "./toml-samples.mjs";

const awkward = [
  "",
  " ",
  "no",
  "null",
  "010",
  "1e3",
  "1:30",
  "2020-01-31",
  "- a",
  "a: b",
  "a #b",
  "~",
  "<<",
  "x\n",
  "\nx",
];
const pieces = [..."ab ,;|\t\"'\\:#{}[]&*-é€1", "\n", "\r\n", "word"];
export const text = fc.oneof(
  fc.constantFrom(...awkward),
  fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => parts.join("")),
);
const wideText = fc.oneof(text, fc.constantFrom("😀", "\u2028", "\x85", "\0", "日本", "\ufeff"));
export const names = ["id", "naïve", "a.b", "__proto__", "two words"];

const scalar = fc.oneof(wideText, fc.integer(), fc.constantFrom(1.5, -0.25, true, false, null));
const json = fc.oneof(
  scalar,
  scalar,
  fc.array(scalar, { maxLength: 2 }),
  scalar.map((inner) => ({ inner })),
);
const record = fc
  .uniqueArray(fc.tuple(fc.constantFrom(...names), json), { selector: ([key]) => key })
  .map((pairs) => Object.fromEntries([["id", 1], ...pairs]));
const records = fc.array(record, { minLength: 2, maxLength: 5 });

function encoded(content, encoding, mark) {
  if (encoding === "windows-1252") return Buffer.from(content.replaceAll("€", "\x80"), "latin1");
  const marked = (mark || encoding !== "utf-8" ? "\ufeff" : "") + content;
  return encoding === "utf-16be"
    ? Buffer.from(marked, "utf16le").swap16()
    : Buffer.from(marked, encoding);
}

function decoded(bytes, encoding) {
  if (encoding === "windows-1252") return bytes.toString("latin1").replaceAll("\x80", "€");
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}

const saving = (...encodings) =>
  fc.record({
    encoding: fc.constantFrom("utf-8", "utf-8", "utf-16le", "utf-16be", ...encodings),
    mark: fc.boolean(),
    lineEnd: fc.constantFrom("\n", "\r\n"),
    ended: fc.boolean(),
  });

function oneFile(name, content, saved, read, reading = {}) {
  const files = {
    [name]: encoded(content + (saved.ended ? saved.lineEnd : ""), saved.encoding, saved.mark),
  };
  return {
    name,
    files,
    reading,
    values: json,
    read: (now) => read(decoded(now[name], saved.encoding)),
  };
}

export function readCsv(content, delimiter, escaper = '"') {
  const [header, ...rows] = parse(content, {
    delimiter,
    escape: escaper,
    record_delimiter: ["\r\n", "\n", "\r"],
    skip_empty_lines: true,
    relax_quotes: delimiter === "\t",
  });
  return rows.map((cells) => Object.fromEntries(header.map((name, index) => [name, cells[index]])));
}

const csv = fc
  .record({
    header: fc.shuffledSubarray(names, { minLength: 1 }),
    rows: fc.array(fc.array(text, { minLength: 5, maxLength: 5 }), { minLength: 1, maxLength: 5 }),
    delimiter: fc.constantFrom(",", ";", "\t", "|"),
    quoteAll: fc.boolean(),
    gaps: fc.boolean(),
    saved: saving("windows-1252"),
  })
  .map(({ header, rows, delimiter, quoteAll, gaps, saved }) => {
    const cell = (value) =>
      quoteAll || /["\r\n,;|\t]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value;
    const lines = [
      header,
      ...rows.map(([first, ...rest]) => [`r${first}`, ...rest].slice(0, header.length)),
    ];
    const content = lines
      .map((cells) => cells.map(cell).join(delimiter))
      .join(saved.lineEnd + (gaps ? "\n" : ""));
    const reading = {
      ...(header.length === 1 && { delimiter }),
      ...(saved.encoding === "windows-1252" && { encoding: saved.encoding }),
    };
    return {
      ...oneFile("t.csv", content, saved, (now) => readCsv(now, delimiter), reading),
      values: text,
      flat: true,
    };
  });

const ascii = (content) =>
  content.replace(
    /[^\0-\x7f]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
const readLines = (content) =>
  content
    .split(/\r?\n/)
    .filter(Boolean)
    .map((line) => JSON.parse(line));

const jsonl = fc
  .tuple(records, saving(), fc.boolean(), fc.boolean())
  .map(([list, saved, escaped, gaps]) => {
    const content = list
      .map((item) => JSON.stringify(item))
      .join(saved.lineEnd.repeat(gaps ? 2 : 1));
    return oneFile("t.jsonl", escaped ? ascii(content) : content, saved, readLines);
  });

const layouts = [
  { wrap: (list) => list, unwrap: (whole) => whole },
  {
    wrap: (list) => ({ note: "x", data: { items: list }, n: 1 }),
    unwrap: ({ note, data, n }) => note === "x" && n === 1 && data.items,
  },
  {
    wrap: (list) => Object.fromEntries(list.map((item, at) => [`k${at}`, item])),
    unwrap: Object.values,
  },
];

const jsonFile = fc
  .tuple(records, saving(), fc.constantFrom(...layouts), fc.constantFrom(0, 2, "\t"))
  .map(([list, saved, { wrap, unwrap }, indent]) => {
    const content = JSON.stringify(wrap(list), null, indent).replaceAll("\n", saved.lineEnd);
    return oneFile("t.json", content, saved, (now) => unwrap(JSON.parse(now)));
  });

/** Strings are matched too, so that what looks like a comment inside one stays. */
const readJsonc = (content) =>
  JSON.parse(
    content
      .replace(/("(?:[^"\\]|\\.)*")|\/\/[^\r\n]*|\/\*[\s\S]*?\*\//g, (_, string) => string ?? " ")
      .replace(/("(?:[^"\\]|\\.)*")|(?<![[{,]\s*),(?=\s*[\]}])/g, (_, string) => string ?? ""),
  );

const remarks = ["", "", ' // a, "é', " /* ], */", "\n// {"];
const jsonc = fc
  .tuple(
    records,
    saving(),
    fc.constantFrom(...layouts),
    fc.nat(99),
    fc.constantFrom("t.json", "t.jsonc"),
  )
  .map(([list, saved, { wrap, unwrap }, pick, name]) => {
    const lines = JSON.stringify(wrap(list), null, 2).split("\n");
    const commented = lines.map((line, at) => {
      const comma = pick % 2 && /^\s*[\]}]/.test(lines[at + 1] ?? "") ? "," : "";
      return line + comma + remarks[(at * pick) % remarks.length];
    });
    const content = commented.join("\n").replaceAll("\n", saved.lineEnd);
    return oneFile(name, content, saved, (now) => unwrap(readJsonc(now)));
  });

const escapedCsv = fc
  .tuple(fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 5 }), saving())
  .map(([rows, saved]) => {
    const cell = (value) =>
      /["\\\r\n,]/.test(value) ? `"${value.replace(/["\\]/g, "\\$&")}"` : value;
    const lines = rows.flatMap(([id, word]) => ['# "a, b', `${cell(`r${id}`)},${cell(word)},x`]);
    const content = ["# x,y,z", "id,naïve,kept", ...lines].join(saved.lineEnd);
    const reading = { comment: "#", escape: "\\", delimiter: "," };
    const read = (now) =>
      readCsv(
        now.replace(/("(?:[^"\\]|\\[\s\S])*")|^#.*/gm, (_, cell) => cell ?? ""),
        ",",
        "\\",
      );
    return { ...oneFile("t.csv", content, saved, read, reading), values: text, flat: true };
  });

const dumping = fc.record({
  flowLevel: fc.constantFrom(-1, -1, 0, 1, 2),
  indent: fc.constantFrom(2, 4),
  noArrayIndent: fc.boolean(),
  quotingType: fc.constantFrom("'", '"'),
  lineWidth: fc.constantFrom(80, 20),
  noRefs: fc.constant(true),
});
const dump = (value, options) => yaml.dump(value, options).replace(/(?<!\n)\n$/, "");

const yamlFile = fc
  .tuple(records, saving(), fc.constantFrom(...layouts), dumping)
  .map(([list, saved, { wrap, unwrap }, options]) => {
    const content = `# A comment.\n${dump(wrap(list), options)}`.replaceAll("\n", saved.lineEnd);
    return oneFile(
      "t.yaml",
      content,
      { ...saved, ended: saved.ended || /[|>]/.test(content) },
      (now) => unwrap(yaml.load(now)),
    );
  });

const yamlStream = fc
  .tuple(records, saving(), dumping, fc.boolean())
  .map(([list, saved, options, marked]) => {
    const parts = list.map((item) => dump(item, options));
    const content = `${marked ? "---\n" : ""}${parts.join("\n---\n")}`.replaceAll(
      "\n",
      saved.lineEnd,
    );
    const read = (now) => yaml.loadAll(now).filter(Boolean);
    return oneFile(
      "t.yaml",
      content,
      { ...saved, ended: saved.ended || /[|>]/.test(content) },
      read,
    );
  });

const documents = (extension, write, read) =>
  fc.tuple(records, dumping).map(([list, options]) => ({
    name: `docs/*.${extension}`,
    files: Object.fromEntries(
      list.map((item, at) => [`docs/d${at}.${extension}`, Buffer.from(write(item, options))]),
    ),
    reading: {},
    values: json,
    read: (now) =>
      Object.keys(now)
        .sort()
        .map((name) => read(now[name].toString())),
  }));

export const samples = {
  csv,
  "CSV with comments and escapes": escapedCsv,
  jsonl,
  json: jsonFile,
  jsonc,
  yaml: yamlFile,
  "YAML stream": yamlStream,
  "JSON documents": documents(
    "json",
    (item, { indent }) => JSON.stringify(item, null, indent),
    JSON.parse,
  ),
  ...tomlSamples(records, json),
  "YAML documents": documents("yml", yaml.dump, yaml.load),
  "front matter": documents(
    "md",
    (item, options) => `---\n${yaml.dump(item, options)}---\n# Body\n`,
    (content) => yaml.load(/^---\n(.*\n)---\n# Body\n$/s.exec(content)[1]),
  ),
};
