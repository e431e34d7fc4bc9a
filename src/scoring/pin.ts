// Writes a fixture's digests into its file.
import { isUtf8 } from "node:buffer";
import {
  accessSync,
  constants,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isMap, isScalar, parseDocument } from "yaml";
import { GatespikeError } from "../base/errors.js";
import { shown } from "../config/document.js";
import { hashOf, openCorpus, readFixture } from "./load.js";
import type { Fixture } from "./schema.js";

interface TextEdit {
  start: number;
  end: number;
  text: string;
}

/** Writes the digest and the hash into a fixture. No other byte of the file changes. `before` is what it held. */
export function pin(file: string): { before: Fixture; hash: string } {
  const before = readFixture(file);
  const { digest } = openCorpus(before, file);
  const hash = hashOf(before, digest);
  if (before.hash === hash && before.corpus.digest === digest) return { before, hash };

  const refusal = (message: string) =>
    new GatespikeError("invalid-fixture", `${shown(resolve(file))}: ${message}`);
  const real = realpathSync(file);
  const bytes = readFileSync(real);
  if (!isUtf8(bytes)) throw refusal("is not UTF-8. Save it as UTF-8, and pin it again.");
  let text = bytes.toString("utf8");
  const document = parseDocument(text);
  const edits = [
    setting(text, document.contents, "hash", hash, "id"),
    setting(text, document.get("corpus", true), "digest", digest, "path"),
  ].flat();
  for (const edit of edits.sort((a, b) => b.start - a.start)) {
    text = text.slice(0, edit.start) + edit.text + text.slice(edit.end);
  }

  accessSync(real, constants.W_OK);
  const draft = `${real}.${process.pid}.draft`;
  try {
    writeFileSync(draft, text, { mode: statSync(real).mode });
    if (!readsAs(draft, { ...before, hash, corpus: { ...before.corpus, digest } })) {
      throw refusal(
        `its layout cannot be edited safely. Write \`hash: "${hash}"\`, and under corpus \`digest: "${digest}"\`.`,
      );
    }
    renameSync(draft, real);
  } finally {
    rmSync(draft, { force: true });
  }
  return { before, hash };
}

function readsAs(file: string, expected: Fixture): boolean {
  try {
    return isDeepStrictEqual(readFixture(file), expected);
  } catch {
    return false;
  }
}

/** The edit that gives `key` its value: in place, or else after the key `after`. None for an alias or a merge. */
function setting(
  text: string,
  map: unknown,
  key: string,
  value: string,
  after: string,
): TextEdit[] {
  if (!isMap(map)) return [];
  const scalars = (name: string) => {
    const pair = map.items.find((item) => isScalar(item.key) && item.key.value === name);
    if (!isScalar(pair?.key) || !isScalar(pair.value) || !pair.key.range || !pair.value.range)
      return undefined;
    return { keyAt: pair.key.range[0], start: pair.value.range[0], end: pair.value.range[1] };
  };
  const present = scalars(key);
  if (present) {
    const { start, end } = present;
    const spaceBefore = text[start - 1] === ":" ? " " : "";
    const spaceAfter = text[end] === "#" ? " " : "";
    return [{ start, end, text: `${spaceBefore}"${value}"${spaceAfter}` }];
  }
  const anchor = scalars(after);
  if (!anchor) return [];
  const lead = text
    .slice(text.lastIndexOf("\n", anchor.keyAt) + 1, anchor.keyAt)
    .replace("\ufeff", "");
  const newLine = (text.includes("\r\n") ? "\r\n" : "\n") + lead;
  const entry = `${text[anchor.keyAt] === '"' ? `"${key}"` : key}: "${value}"`;
  if (map.flow)
    return [
      { start: anchor.end, end: anchor.end, text: `,${lead.trim() ? " " : newLine}${entry}` },
    ];
  const lineEnd = anchor.end - 1 + text.slice(anchor.end - 1).search(/\r?\n|$/);
  return [{ start: lineEnd, end: lineEnd, text: newLine + entry }];
}
