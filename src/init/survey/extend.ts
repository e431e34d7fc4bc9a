// Adds entries to the text of a configuration as whole lines, so that each line of the user's stays as it is.
import { isDeepStrictEqual } from "node:util";
import { isCollection, isNode, isPair, parseDocument, type YAMLMap, type YAMLSeq } from "yaml";
import { SettingError } from "../../base/errors.js";
import { visible } from "../../base/text.js";
import type { Config } from "../../config/schema.js";
import { blockList, blockMap, entry, inline, yamlText } from "../yaml-nodes.js";
import type { Additions } from "./additions.js";
import { gateNode, namedEntries } from "./layout.js";

/** New entries of the mapping, or items of the list, at `path`. */
interface Addition {
  path: (string | number)[];
  values: Record<string, unknown> | unknown[];
  /** The same, for a collection without brackets. */
  block: YAMLMap | YAMLSeq;
  remedy: string;
}

interface Insertion {
  /** The start of a line, or the end of the text. */
  at: number;
  lines: string[];
}

const parse = (text: string) => parseDocument(text, { merge: true, keepSourceTokens: true });

function nextLine(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end + 1;
}

/** Where a node's own text ends. A collection's range may take in the comments below it. */
function endOf(node: unknown): number {
  if (isPair(node)) return Math.max(endOf(node.key), endOf(node.value));
  if (isCollection(node) && !node.flow) return endOf(node.items.at(-1));
  return isNode(node) ? (node.range?.[1] ?? 0) : 0;
}

function belowBlock(text: string, node: YAMLMap | YAMLSeq, { block }: Addition): Insertion {
  const indent = node.srcToken && "indent" in node.srcToken ? node.srcToken.indent : 0;
  let at = nextLine(text, endOf(node) - 1);
  // A comment that stands further in belongs to the last entry.
  const ownComment = new RegExp(`^ {${indent + 1},}#`);
  while (ownComment.test(text.slice(at))) at = nextLine(text, at);
  const lines = yamlText(block).trimEnd().split("\n");
  return { at, lines: lines.map((line) => " ".repeat(indent) + line) };
}

/** Between brackets, new lines go first, where no line of the user's needs another comma. They are JSON too. */
function insideBrackets(
  text: string,
  node: YAMLMap | YAMLSeq,
  { values }: Addition,
): Insertion | undefined {
  const start = node.range?.[0] ?? 0;
  const at = nextLine(text, start);
  if (!/^[[{]\s*(#.*\s*)?$/.test(text.slice(start, at))) return undefined;
  const indent = /^[ \t]*/.exec(text.slice(at))?.[0] ?? "";
  const items = Array.isArray(values)
    ? values.map((value) => JSON.stringify(value))
    : Object.entries(values).map(
        ([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`,
      );
  return { at, lines: items.map((item) => `${indent}${visible(item)},`) };
}

function withLines(text: string, { at, lines }: Insertion): string {
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? "\n";
  const added = lines.join(lineEnd);
  if (at === text.length && !text.endsWith("\n")) return text + lineEnd + added;
  return text.slice(0, at) + added + lineEnd + text.slice(at);
}

/** Whether the new text says what the old one did, and the addition. An alias could carry it to another place. */
function addsOnly(
  before: unknown,
  text: string,
  { path, values }: Addition,
  isFirst: boolean,
): boolean {
  const expected = JSON.parse(JSON.stringify(before));
  const target = path.reduce((value, key) => value[key], expected);
  if (Array.isArray(values)) target.splice(isFirst ? 0 : target.length, 0, ...values);
  else Object.assign(target, values);
  const after = parse(text);
  return (
    after.errors.length === 0 &&
    isDeepStrictEqual(JSON.parse(JSON.stringify(after.toJS())), expected)
  );
}

function withAddition(text: string, addition: Addition): string {
  const refusal = (reason: string) =>
    new SettingError(addition.path, `${reason}. ${addition.remedy}`);
  const document = parse(text);
  const node = document.getIn(addition.path, true);
  if (!isCollection(node)) throw refusal("comes from an alias, so no line can be added to it");
  const insertion = (node.flow ? insideBrackets : belowBlock)(text, node, addition);
  if (!insertion)
    throw refusal("is written between brackets, so adding to it would change a line of yours");
  const extended = withLines(text, insertion);
  if (!addsOnly(document.toJS(), extended, addition, node.flow === true))
    throw refusal("cannot take another line without changing the meaning of yours");
  return extended;
}

/** A gate may leave out its corpus or its validator only while there is one. */
function pairAdditions(config: Config, { corpora, validators }: Additions): Addition[] {
  const growing = [
    { key: "corpus", had: Object.keys(config.corpora).join(), added: corpora },
    { key: "validator", had: Object.keys(config.validators).join(), added: validators },
  ] as const;
  return config.gates.flatMap((gate, index) =>
    growing
      .filter(({ key, added }) => added.size > 0 && gate[key] === undefined)
      .map(({ key, had }) => ({
        path: ["gates", index],
        values: { [key]: had },
        block: blockMap([entry(key, inline(had))]),
        remedy: `There will be a second ${key}, so add \`${key}: ${had}\` to each gate.`,
      })),
  );
}

/** So may a validator that derives its gates. */
function derivedAdditions(config: Config, { corpora }: Additions): Addition[] {
  const had = Object.keys(config.corpora).join();
  return Object.entries(config.validators)
    .filter(([, one]) => corpora.size > 0 && "preset" in one && one.derive && !one.corpus)
    .map(([id]) => ({
      path: ["validators", id],
      values: { corpus: had },
      block: blockMap([entry("corpus", inline(had))]),
      remedy: `There will be a second corpus, so add \`corpus: ${had}\` to this validator.`,
    }));
}

/** The text of `config` with the additions. Where that cannot be done, a SettingError names the key. */
export function extendedText(text: string, config: Config, additions: Additions): string {
  const remedy = "Write it out, with each entry on a line of its own.";
  const named = (["corpora", "validators"] as const)
    .filter((key) => additions[key].size > 0)
    .map((key) => ({
      path: [key],
      values: Object.fromEntries(additions[key]),
      block: blockMap(namedEntries(additions[key])),
      remedy,
    }));
  const values = additions.gates.map(({ settings }) => settings);
  const block = blockList(additions.gates.map(gateNode));
  const gates = parse(text).has("gates")
    ? { path: ["gates"], values, block, remedy }
    : { path: [], values: { gates: values }, block: blockMap([entry("gates", block)]), remedy };
  let extended = text;
  // From the last gate up, since a gate that merges an earlier one would take its new key too.
  for (const addition of [
    ...derivedAdditions(config, additions),
    ...named,
    ...pairAdditions(config, additions).reverse(),
    gates,
  ])
    extended = withAddition(extended, addition);
  return extended;
}
