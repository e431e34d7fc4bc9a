// Random TOML files, with each table written in any of the ways that TOML allows.
import fc from "fast-check";
import { parse } from "smol-toml";

const isTable = (value) => value?.constructor === Object;

/** As TOML can hold it: a key that was null is gone. */
function withoutNulls(value) {
  if (Array.isArray(value)) return value.filter((item) => item !== null).map(withoutNulls);
  if (!isTable(value)) return value;
  const members = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(members.map(([name, item]) => [name, withoutNulls(item)]));
}

const key = (name) => (/^[\w-]+$/.test(name) ? name : JSON.stringify(name));
const path = (names) => names.map(key).join(".");

/** `pick(n)` chooses among n ways to write the same thing. */
function writer(pick) {
  function inline(value) {
    if (Array.isArray(value)) {
      const items = value.map(inline);
      return pick(2)
        ? `[${items.join(", ")}]`
        : `[\n${items.map((item) => `  ${item}, # é, item\n`).join("")}]`;
    }
    if (isTable(value)) return `{ ${pairs(Object.entries(value)).join(", ")} }`;
    if (typeof value !== "string") return String(value);
    const plain = /^[^'\p{Cc}]*$/u.test(value);
    return [JSON.stringify(value), `""${JSON.stringify(value)}""`, `'${value}'`][
      pick(plain ? 3 : 2)
    ];
  }

  function pairs(members, above = []) {
    return members.flatMap(([name, value]) =>
      isTable(value) && Object.keys(value).length > 0 && pick(2)
        ? pairs(Object.entries(value), [...above, name])
        : `${path([...above, name])} = ${inline(value)}`,
    );
  }

  /** The members of one table are all sections or all pairs where they are alike, so that their order stays. */
  function lines(table, above = []) {
    const spreads = pick(3) > 0;
    const isSection = ([, value]) =>
      spreads &&
      (isTable(value) || (value?.length > 0 && Array.isArray(value) && value.every(isTable)));
    const members = Object.entries(table);
    const own = pairs(members.filter((member) => !isSection(member)));
    const sections = members.filter(isSection).flatMap(([name, value]) => {
      const names = [...above, name];
      if (Array.isArray(value))
        return value.flatMap((item) => ["# An item.", `[[${path(names)}]]`, ...lines(item, names)]);
      const body = lines(value, names);
      const isImplied = /^(\[|# An item)/.test(body[0] ?? "") && pick(2);
      return isImplied ? body : [`[${path(names)}] # A table.`, ...body];
    });
    return [...own.map((pair) => (pick(4) ? pair : `  ${pair} # Why.`)), ...sections];
  }
  return lines;
}

const style = fc.record({
  picks: fc.array(fc.nat(11), { minLength: 7, maxLength: 13 }),
  lineEnd: fc.constantFrom("\n", "\r\n"),
  ended: fc.boolean(),
});

function written(table, { picks, lineEnd, ended }) {
  let at = 0;
  const lines = writer((ways) => picks[at++ % picks.length] % ways)(table);
  return Buffer.from((lines.join("\n") + (ended ? "\n" : "")).replaceAll("\n", lineEnd));
}

const layouts = [
  { wrap: (items) => ({ items }), unwrap: ({ items }) => items },
  {
    wrap: (items) => ({ note: "x", data: { items }, n: 1 }),
    unwrap: ({ note, data, n }) => note === "x" && n === 1 && data.items,
  },
  {
    wrap: (list) => ({ all: Object.fromEntries(list.map((item, at) => [`k${at}`, item])) }),
    unwrap: ({ all }) => Object.values(all),
  },
  {
    wrap: (list) => Object.fromEntries(list.map((item, at) => [`k ${at}`, item])),
    unwrap: Object.values,
  },
];

/** JSON gives plain objects, whatever the parser makes. */
const parsed = (bytes) => JSON.parse(JSON.stringify(parse(bytes.toString())));

/** Each sample's `read` may be given another parser of a file's bytes. */
export function tomlSamples(records, values) {
  const shared = { reading: {}, values: values.map(withoutNulls), stored: withoutNulls };
  const lists = records.map((list) => list.map((record) => ({ id: 1, ...withoutNulls(record) })));
  return {
    toml: fc.tuple(lists, style, fc.constantFrom(...layouts)).map(([list, how, layout]) => ({
      ...shared,
      name: "t.toml",
      files: { "t.toml": written(layout.wrap(list), how) },
      read: (now, parser = parsed) => layout.unwrap(parser(now["t.toml"])),
    })),
    "TOML documents": fc.tuple(lists, style).map(([list, how]) => ({
      ...shared,
      name: "docs/*.toml",
      files: Object.fromEntries(list.map((item, at) => [`docs/d${at}.toml`, written(item, how)])),
      read: (now, parser = parsed) =>
        Object.keys(now)
          .sort()
          .map((name) => parser(now[name])),
    })),
  };
}
