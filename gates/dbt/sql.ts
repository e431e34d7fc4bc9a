// Follows a column through a model's SQL. It knows only the forms that keep every record and its value, and gives up
// on any other: a defect that might not reach the test would make a sound test look blind.

/** Where a model's column comes from. */
export interface Origin {
  file: string;
  field: string;
  isCast: boolean;
}

/** The origin of each column, or why it has none. */
export type Relation = (column: string) => Origin | string;

/**
 * Asks a relation for its records, where they are a file's one for one. The origin's field is then one that the model
 * keeps, or this again if it keeps all.
 */
export const records = "";

/** A word, or a bracket with what is inside it. */
type Token = string | Token[];

const noise = [
  /\{#.*?#\}/gs,
  /\{\{-?\s*config\s*\(.*?\)\s*-?\}\}/gs,
  /\{%-?\s*set\s[^%]*=.*?%\}/gs,
  // Each replay starts from an empty database.
  /\{%-?\s*if is_incremental\(\)\s*-?%\}(?:(?!\{%).)*\{%-?\s*endif\s*-?%\}/gs,
];
const words =
  /--[^\n]*|\/\*.*?\*\/|\{\{.*?\}\}|\{%.*?%\}|'(?:[^']|'')*'|"[^"]*"|[\p{L}\p{N}_]+|::|\S/gsu;
const changesRecords =
  /^(where|group|having|qualify|union|except|intersect|limit|offset|distinct|sample|tablesample|unpivot|pivot|,|\{%.*)$/s;

function tokensOf(sql: string): Token[] {
  const open: Token[][] = [[]];
  const code = noise.reduce((rest, pattern) => rest.replace(pattern, " "), sql);
  for (const word of code.match(words) ?? []) {
    if (/^(--|\/\*|;)/.test(word)) continue;
    if (word === "(") {
      const inner: Token[] = [];
      open.at(-1)?.push(inner);
      open.push(inner);
    } else if (word === ")" && open.length > 1) open.pop();
    else open.at(-1)?.push(/^['{]/.test(word) ? word : word.toLowerCase());
  }
  return open[0] ?? [];
}

function nameOf(token: Token | undefined): string | undefined {
  return typeof token === "string"
    ? /^(?:"([^"]+)"|([\p{L}_][\p{L}\p{N}_]*))$/u.exec(token)?.slice(1).join("")
    : undefined;
}

function split(tokens: readonly Token[]): Token[][] {
  const items: Token[][] = [[]];
  for (const token of tokens) {
    if (token === ",") items.push([]);
    else items.at(-1)?.push(token);
  }
  return items;
}

/** The column of the first table that an expression is, through any cast. */
function plainColumn(
  tokens: readonly Token[],
  table: string | undefined,
): { name: string; isCast: boolean } | undefined {
  const [first, second] = tokens;
  const cast =
    first === "cast" && Array.isArray(second) && tokens.length === 2
      ? second.slice(0, second.indexOf("as"))
      : undefined;
  const at = tokens.indexOf("::");
  const isTypeAfter =
    at > 0 && tokens.slice(at + 1).every((token) => Array.isArray(token) || nameOf(token));
  const inner = cast ?? (isTypeAfter && tokens.length <= at + 3 ? tokens.slice(0, at) : tokens);
  const own =
    inner.length === 3 && inner[1] === "." && nameOf(inner[0]) === table ? inner.slice(2) : inner;
  const name = own.length !== 1 ? undefined : own[0] === "*" ? "*" : nameOf(own[0]);
  return name === undefined ? undefined : { name, isCast: inner !== tokens };
}

function selected(
  items: readonly Token[][],
  table: string | undefined,
  from: Relation,
  model: string,
): Relation {
  const columns = items.map((item) => {
    const hasAs = item.at(-2) === "as";
    const isBare = !hasAs && item.length > 1 && ![".", "::"].includes(item.at(-2) as string);
    const alias = hasAs || isBare ? nameOf(item.at(-1)) : undefined;
    const source = plainColumn(alias === undefined ? item : item.slice(0, hasAs ? -2 : -1), table);
    return { name: alias ?? source?.name ?? nameOf(item.at(-1)), source };
  });
  return (column) => {
    if (column === records) {
      const whole = from(records);
      const plain = columns.flatMap(({ source }) => (source && !source.isCast ? source.name : []));
      if (typeof whole === "string" || plain.includes("*")) return whole;
      // Without a plain column, it may be a count or a sum.
      return plain[0] === undefined ? `${model} computes all of its columns` : from(plain[0]);
    }
    const named = columns.find(({ name }) => name === column.toLowerCase());
    if (!named && columns.some(({ name }) => name === "*")) return from(column);
    if (!named?.source) return `${model} computes ${column}, or takes it from a joined table`;
    const origin = from(named.source.name);
    return typeof origin === "string"
      ? origin
      : { ...origin, isCast: origin.isCast || named.source.isCast };
  };
}

/** The name that the words after a table give it. */
function aliasIn([first, second]: readonly Token[]): Token | undefined {
  if (first === "as") return second;
  return first === "left" || first === "order" ? undefined : first;
}

function query(
  tokens: readonly Token[],
  model: string,
  outer: (name: string) => Relation | undefined,
): Relation {
  const notPlain: Relation = () =>
    `${model} filters, groups or joins its records, so a defect may never reach the test`;
  const start = tokens.indexOf("select");
  let find = outer;
  for (const [name, , ...rest] of tokens[0] === "with" ? split(tokens.slice(1, start)) : []) {
    const body = rest.at(-1);
    const before = find;
    const relation = Array.isArray(body) ? query(body, model, before) : notPlain;
    find = (wanted) => (wanted === nameOf(name) ? relation : before(wanted));
  }
  const from = tokens.findIndex((token, at) => token === "from" && tokens[at - 1] !== "distinct");
  if (
    start < 0 ||
    from < start ||
    (start > 0 && tokens[0] !== "with") ||
    tokens[start + 1] === "distinct"
  )
    return notPlain;
  const [table = "", ...tail] = tokens.slice(from + 1);
  // A left join keeps every record of the first table.
  const isOtherJoin = (token: Token, at: number) =>
    token === "join" && tail[tail[at - 1] === "outer" ? at - 2 : at - 1] !== "left";
  const isOrdering = (at: number) => tail.slice(0, at).includes("order");
  const changes = (token: Token, at: number) =>
    typeof token === "string" && changesRecords.test(token) && !(token === "," && isOrdering(at));
  if (tail.some(isOtherJoin) || tail.some(changes)) return notPlain;
  const source = Array.isArray(table) ? query(table, model, find) : find(nameOf(table) ?? table);
  if (!source) return () => `${model} does not select from a seed, a file source or a model of one`;
  const alias = aliasIn(tail) ?? table;
  const relation = selected(split(tokens.slice(start + 1, from)), nameOf(alias), source, model);
  // Even a left join may repeat a record.
  return (column) => (column === records && tail.includes("join") ? notPlain : relation)(column);
}

/** `find` is given each `{{ ref(…) }}` or `{{ source(…) }}` that the model selects from. */
export function relationOf(
  sql: string,
  model: string,
  find: (reference: string) => Relation | undefined,
): Relation {
  return query(tokensOf(sql), model, (name) => (name.startsWith("{{") ? find(name) : undefined));
}
